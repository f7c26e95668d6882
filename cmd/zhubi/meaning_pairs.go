package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/modelstore"
	"zhubi/nlp/meaning"
	"zhubi/nlp/plaintext"
)

// maxTextPairsBytes is some hours of the model's work.
const maxTextPairsBytes = 64 << 20

func judgePairs(command *cobra.Command, store *modelstore.Store, arguments []string) error {
	pairs, err := readResource(arguments[0], readTextPairs)
	if err != nil {
		return err
	}
	model, err := store.Published().Open(command.Context(), meaning.Options{})
	if err != nil {
		return err
	}
	defer model.Close()
	chances, err := model.Judge(command.Context(), pairs)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(command.OutOrStdout())
	for _, c := range chances {
		fmt.Fprintf(out, "%.4f\t%.4f\t%.4f\n", c.Entailment, c.Neutral, c.Contradiction)
	}
	return out.Flush()
}

// readTextPairs refuses a blank line between pairs, since skipping it would put the output out of step with the input.
func readTextPairs(r io.Reader) ([]meaning.Pair, error) {
	text, err := plaintext.Read(r, maxTextPairsBytes)
	if err != nil {
		return nil, err
	}
	var pairs []meaning.Pair
	for line := range strings.Lines(strings.TrimRight(text, "\n \u3000")) {
		premise, hypothesis, found := strings.Cut(line, "\t")
		if hypothesis = strings.TrimRight(hypothesis, "\t\n"); !found || strings.Contains(hypothesis, "\t") {
			return nil, fmt.Errorf("line %d: expected a premise, one tab and a hypothesis", len(pairs)+1)
		}
		pairs = append(pairs, meaning.Pair{Premise: premise, Hypothesis: hypothesis})
	}
	if len(pairs) == 0 {
		return nil, errors.New("the file has no pairs")
	}
	return pairs, nil
}
