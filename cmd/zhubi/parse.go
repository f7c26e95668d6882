package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/nlp"
	"zhubi/nlp/conllu"
	"zhubi/nlp/parser"
)

func newParseCommand() *cobra.Command {
	var path string
	var pairs bool
	command := &cobra.Command{
		Use:     "parse TEXT | --conllu FILE",
		Short:   "Tag and parse Chinese text, and print CoNLL-U",
		Example: "  zhubi parse --pairs 叶绿体把光能转化为化学能",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			sentences, err := sentencesToParse(args, path)
			if err != nil {
				return err
			}
			p, err := parser.Default()
			if err != nil {
				return err
			}
			trees := make([]parser.Tree, len(sentences))
			for i, words := range sentences {
				trees[i] = p.Parse(words)
			}
			if pairs {
				return printPairs(command.OutOrStdout(), trees)
			}
			return printTrees(command.OutOrStdout(), trees)
		},
	}
	command.Flags().StringVar(&path, "conllu", "", "parse the words of this CoNLL-U file, ignoring its other columns")
	command.Flags().BoolVar(&pairs, "pairs", false, "print collocation pairs (head, relation, dependent) instead of trees")
	return command
}

func sentencesToParse(args []string, path string) ([][]string, error) {
	if (len(args) == 1) == (path != "") {
		return nil, errors.New("give either a text or --conllu FILE")
	}
	if path == "" {
		return cutSentences(args[0])
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	treebank, err := conllu.Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(treebank) == 0 {
		return nil, fmt.Errorf("%s has no words", path)
	}
	sentences := make([][]string, len(treebank))
	for i, sentence := range treebank {
		sentences[i] = sentence.Forms()
	}
	return sentences, nil
}

// cutSentences segments a text, and keeps each word as it was typed.
func cutSentences(original string) ([][]string, error) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return nil, err
	}
	text := nlp.Normalise(original)
	var sentences [][]string
	ended := true
	for _, token := range segmenter.Tokens(text, nil) {
		if token.Text == "\n" {
			ended = true
			continue
		}
		closing := slices.Contains([]string{"。", "!", "?"}, token.Text)
		_, _, word := text.Span(token.Start, token.End)
		if len(sentences) == 0 || ended && !closing && !slices.Contains([]string{"”", "’", "」", "）", ")"}, word) {
			sentences, ended = append(sentences, nil), false
		}
		last := &sentences[len(sentences)-1]
		*last, ended = append(*last, strings.Join(strings.Fields(word), " ")), ended || closing
	}
	if len(sentences) == 0 {
		return nil, errors.New("the text has no words")
	}
	return sentences, nil
}

func printTrees(w io.Writer, trees []parser.Tree) error {
	sentences := make([]conllu.Sentence, len(trees))
	for i, tree := range trees {
		for _, node := range tree {
			sentences[i] = append(sentences[i], conllu.Token{Form: node.Word, UPOS: node.Tag, Head: node.Head, Relation: node.Relation})
		}
	}
	return conllu.Write(w, sentences)
}

func printPairs(w io.Writer, trees []parser.Tree) error {
	out := bufio.NewWriter(w)
	for _, tree := range trees {
		for _, pair := range tree.Pairs() {
			fmt.Fprintf(out, "%s\t%s\t%s", tree[pair.Head].Word, pair.Relation, tree[pair.Dependent].Word)
			if pair.Negated {
				fmt.Fprint(out, "\tnegated")
			}
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}
