package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"zhubi/nlp/plaintext"
	"zhubi/ontology"
)

const maxPairsBytes = 64 << 20

func newSimilarityCommand() *cobra.Command {
	var flags resourceFlags
	var pairsFile string
	command := &cobra.Command{
		Use:   "similarity WORD WORD | --pairs FILE",
		Short: "Measure how similar two words are, from 0 to 1",
		Long: "Measure how similar two words are, from 0 to 1: in the ontology if it has both, and otherwise in the thesaurus.\n" +
			"This is the measure before any veto that grading applies, so opposites can score high.",
		Example: "  zhubi similarity 升高 提高\n  zhubi similarity --ontology power-systems 有功功率 无功功率",
		RunE: func(command *cobra.Command, words []string) error {
			pairs, err := wordPairs(words, pairsFile)
			if err != nil {
				return err
			}
			loaded, err := flags.load()
			if err != nil {
				return err
			}
			fmt.Fprintln(command.ErrOrStderr(), loaded)
			if pairsFile == "" {
				explainSimilarity(command.ErrOrStderr(), loaded, words[0], words[1])
			}
			out := bufio.NewWriter(command.OutOrStdout())
			for _, pair := range pairs {
				fmt.Fprintf(out, "%s\t%s\t%.4f\n", pair[0], pair[1], ontology.WordSimilarity(loaded.ontology, loaded.thesaurus, pair[0], pair[1]))
			}
			return out.Flush()
		},
	}
	flags.register(command)
	command.Flags().StringVar(&pairsFile, "pairs", "", "`file` of two words a line, separated by a tab")
	return command
}

func wordPairs(words []string, pairsFile string) ([][2]string, error) {
	switch {
	case pairsFile != "" && len(words) == 0:
		return readResource(pairsFile, readWordPairs)
	case pairsFile == "" && len(words) == 2 && strings.TrimSpace(words[0]) != "" && strings.TrimSpace(words[1]) != "":
		return [][2]string{{words[0], words[1]}}, nil
	}
	return nil, errors.New("give either two words or --pairs FILE")
}

func readWordPairs(r io.Reader) ([][2]string, error) {
	text, err := plaintext.Read(r, maxPairsBytes)
	if err != nil {
		return nil, err
	}
	var pairs [][2]string
	number := 0
	for line := range strings.Lines(text) {
		number++
		switch words := splitWordPair(line); {
		case len(words) == 0:
		// Further columns, such as ratings, are left out, unless the first could be a row number.
		case len(words) == 2, len(words) > 2 && strings.Contains(line, "\t") && strings.Trim(words[0], "0123456789") != "":
			pairs = append(pairs, [2]string(words))
		default:
			return nil, fmt.Errorf("line %d: expected two words separated by a tab, found %d", number, len(words))
		}
	}
	if len(pairs) == 0 {
		return nil, errors.New("the file has no pairs of words")
	}
	return pairs, nil
}

// splitWordPair splits at the surest separator that the line has, since a term may hold a comma or a space.
func splitWordPair(line string) (words []string) {
	for _, separators := range []string{"\t", ",;|，；、", " \u3000"} {
		if strings.ContainsAny(line, separators) {
			line = strings.Map(func(r rune) rune {
				if strings.ContainsRune(separators, r) {
					return '\t'
				}
				return r
			}, line)
			break
		}
	}
	for cell := range strings.SplitSeq(line, "\t") {
		if word := strings.TrimFunc(cell, func(r rune) bool { return r == '"' || unicode.IsSpace(r) }); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// explainSimilarity gives the parts and the path of a term similarity, or the reason for a thesaurus's 0.
func explainSimilarity(out io.Writer, loaded resources, a, b string) {
	source := loaded.ontology.From(a)
	comparison, bothTerms := source.Compare(b)
	if !bothTerms {
		for _, word := range []string{a, b} {
			if !loaded.thesaurus.Has(word) {
				fmt.Fprintf(out, "%s is not in the thesaurus\n", word)
			}
		}
		return
	}
	fmt.Fprintf(out, "node distance %.4f, node information %.4f\n", comparison.NodeDistance, comparison.NodeInformation)
	for _, step := range source.Path(b) {
		fmt.Fprintln(out, " ", loaded.ontology.Name(step.From), step.Relation, loaded.ontology.Name(step.To))
	}
}
