package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/nlp"
	"zhubi/ontology"
	"zhubi/ontology/draft"
	"zhubi/ontology/rdf"
)

func newOntologyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ontology",
		Short: "Check, convert or draft a subject's ontology",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newOntologyCheckCommand(), newOntologyDraftCommand(), newOntologyTriplesCommand())
	return command
}

func newOntologyTriplesCommand() *cobra.Command {
	var syntax, base string
	command := &cobra.Command{
		Use:     "triples FILE",
		Short:   "Print an RDF file as N-Triples",
		Example: "  zhubi ontology triples physics.owl",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, files []string) error {
			text, err := readResource(files[0], rdf.ReadText)
			if err != nil {
				return err
			}
			detected, _ := rdf.Detect(text)
			chosen := cmp.Or(rdf.Syntax(syntax), detected, rdf.Turtle)
			if base == "" {
				path, _ := filepath.Abs(files[0]) // without it, relative IRIs hang from the root
				base = (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
			}
			// A first pass finds any fault before a line is printed, without keeping the triples.
			skipped, err := chosen.Parse(text, base, func(rdf.Triple) {})
			if err != nil {
				return fmt.Errorf("%s: %w", files[0], err)
			}
			out := bufio.NewWriter(command.OutOrStdout())
			_, err = chosen.Parse(text, base, func(t rdf.Triple) {
				if fmt.Fprintln(out, t); t.Predicate.Value == rdf.OWL+"imports" {
					skipped = append(skipped, rdf.Skipped{Kind: rdf.Import, Target: t.Object.Value})
				}
			})
			warn(command, exam.SkippedProblems(skipped))
			return errors.Join(err, out.Flush())
		},
	}
	command.Flags().StringVar(&syntax, "syntax", "", "turtle, ntriples, rdfxml, owlxml or jsonld (default: told by content)")
	command.Flags().StringVar(&base, "base", "", "`IRI` that relative ones resolve against (default: the file's)")
	return command
}

func newOntologyDraftCommand() *cobra.Command {
	var questions string
	var out output
	command := &cobra.Command{
		Use:     "draft --questions FILE",
		Short:   "Propose a starter ontology in Turtle from a paper's questions and references",
		Example: "  zhubi ontology draft --questions questions.csv --out course.ttl",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			// The file there may hold an expert's corrections.
			if extension := filepath.Ext(out.path); extension != "" && !strings.EqualFold(extension, ".ttl") {
				return fmt.Errorf("a draft is written in Turtle: name it .ttl, not %s", extension)
			}
			if _, err := os.Stat(out.path); err == nil && out.path != "-" {
				return fmt.Errorf("%s exists already; choose another name", out.path)
			}
			paper, err := readPaperTerms(command.Context(), questions, nil)
			if err != nil {
				return err
			}
			concepts := paper.Concepts()
			if len(concepts) == 0 {
				return fmt.Errorf("%s: no likely terms were found in the questions and references", questions)
			}
			return out.write(command, func(w io.Writer) error { return draft.WriteTurtle(w, concepts) })
		},
	}
	command.Flags().StringVar(&questions, "questions", "", questionsUsage)
	command.Flags().StringVar(&out.path, "out", "", "write to this new `file` (default: standard output)")
	_ = command.MarkFlagRequired("questions") // fails only for an unknown flag
	return command
}

func readPaperTerms(ctx context.Context, path string, known *ontology.Ontology) (*draft.Paper, error) {
	read, err := readPaper(ctx, path)
	if err != nil {
		return nil, err
	}
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return nil, err
	}
	return exam.PaperTerms(segmenter, known, read.Questions), nil
}
