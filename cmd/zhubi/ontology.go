package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/ontology/rdf"
)

func newOntologyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "ontology",
		Short: "Draft, check, try or convert a subject's ontology",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newOntologyCheckCommand(), newOntologyDraftCommand(), newOntologyTryCommand(), newOntologyTriplesCommand())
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
