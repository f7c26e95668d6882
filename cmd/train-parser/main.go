// Command train-parser trains the tagger and dependency parser on CoNLL-U treebanks, and scores a model.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/go-ego/gse"
	"github.com/spf13/cobra"

	"zhubi/nlp"
	"zhubi/nlp/conllu"
	"zhubi/nlp/parser"
	"zhubi/nlp/parser/train"
)

type options struct {
	treebanks, others, score []string
	model                    string
	runs                     int
}

func main() {
	var o options
	command := &cobra.Command{
		Use:          "train-parser --model F [--train F]... [--also F]... [--score F]...",
		Short:        "Train the tagger and dependency parser, or score a model",
		Args:         cobra.NoArgs,
		SilenceUsage: true,
		RunE:         func(*cobra.Command, []string) error { return run(o) },
	}
	flags := command.Flags()
	flags.StringVar(&o.model, "model", "dictionaries/parser.model", "the model to write or, without --train, to read")
	flags.StringArrayVar(&o.treebanks, "train", nil, "a treebank in GSDSimp's conventions")
	flags.StringArrayVar(&o.others, "also", nil, "a treebank in other conventions, whose relations are not learnt")
	flags.StringArrayVar(&o.score, "score", nil, "a held-out treebank to report accuracy on")
	flags.IntVar(&o.runs, "runs", 6, "the number of training runs to average")
	if command.Execute() != nil {
		os.Exit(1)
	}
}

func run(o options) error {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return err
	}
	segment := func(text string) (words []string) {
		for _, token := range segmenter.Tokens(nlp.Normalise(text), nil) {
			words = append(words, nlp.Fold(token.Text))
		}
		return words
	}
	if len(o.treebanks) > 0 {
		if err := writeModel(o, segment); err != nil {
			return err
		}
	}
	model, err := os.ReadFile(o.model)
	if err != nil {
		return err
	}
	p, err := parser.Load(model)
	if err != nil {
		return fmt.Errorf("%s: %w", o.model, err)
	}
	for _, path := range o.score {
		gold, err := readTreebanks(path)
		if err != nil {
			return err
		}
		fmt.Printf("%s\n  treebank's words:  %v\n  segmenter's words: %v\n", path, train.Score(p, gold), train.Score(p, train.Recut(gold, segment)))
	}
	return nil
}

func writeModel(o options, segment func(string) []string) (err error) {
	data := train.Data{Segment: segment}
	if data.Treebank, err = readTreebanks(o.treebanks...); err != nil {
		return err
	}
	if data.Others, err = readTreebanks(o.others...); err != nil {
		return err
	}
	if data.Dictionary, err = readDictionary(); err != nil {
		return err
	}
	model, err := train.Train(data, o.runs)
	if err != nil {
		return err
	}
	return os.WriteFile(o.model, model, 0o644)
}

func readTreebanks(paths ...string) ([]conllu.Sentence, error) {
	var all []conllu.Sentence
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sentences, err := conllu.Read(bytes.NewReader(text))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, sentences...)
	}
	return all, nil
}

// readDictionary lists gse's whole dictionary, including the rare words that the segmenter leaves out.
func readDictionary() ([]train.Entry, error) {
	segmenter := gse.Segmenter{NotLoadHMM: true, SkipLog: true}
	if err := segmenter.LoadDictEmbed("zh_s"); err != nil {
		return nil, err
	}
	var entries []train.Entry
	for _, token := range segmenter.Dict.Tokens {
		entries = append(entries, train.Entry{Word: nlp.Fold(token.Text()), Tag: token.Pos(), Count: int(token.Freq())})
	}
	// Of the spellings that fold to one word, keep the commonest.
	slices.SortStableFunc(entries, func(a, b train.Entry) int { return cmp.Or(cmp.Compare(a.Word, b.Word), b.Count-a.Count) })
	return slices.CompactFunc(entries, func(a, b train.Entry) bool { return a.Word == b.Word }), nil
}
