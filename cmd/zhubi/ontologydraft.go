package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/nlp"
	"zhubi/ontology"
	"zhubi/ontology/draft"
)

func newOntologyDraftCommand() *cobra.Command {
	var questions string
	var limit int
	var out output
	command := &cobra.Command{
		Use:   "draft --questions FILE",
		Short: "Propose a starter ontology from a paper, as a spreadsheet or in Turtle",
		Long: "Propose a starter ontology from a paper, as a spreadsheet or in Turtle. " +
			"Terms that are rare in general text, and that many references use, come first.",
		Example: "  zhubi ontology draft --questions questions.csv --out course.xlsx\n  zhubi ontology draft --questions questions.csv --limit 50 --out course.ttl",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			write, err := draftWriter(out.path)
			if err != nil {
				return err
			}
			if limit < 0 {
				return errors.New("--limit cannot be negative")
			}
			// The file there may hold an expert's corrections.
			if _, err := os.Stat(out.path); err == nil && out.path != "-" {
				return fmt.Errorf("%s exists already; choose another name", out.path)
			}
			paper, err := readPaperTerms(command.Context(), questions, nil)
			if err != nil {
				return err
			}
			concepts := paper.Concepts(limit)
			if len(concepts) == 0 {
				return fmt.Errorf("%s: no likely terms were found in the questions and references", questions)
			}
			if all := len(paper.Terms(0)); limit > 0 && all > limit {
				command.PrintErrf("kept the first %d of %d likely terms; --limit 0 keeps all\n", limit, all)
			}
			return out.write(command, func(w io.Writer) error { return write(w, concepts) })
		},
	}
	command.Flags().StringVar(&questions, "questions", "", questionsUsage)
	command.Flags().IntVar(&limit, "limit", draft.DefaultLimit, "keep the first `N` terms, and those that the paper links them to; 0 keeps all")
	command.Flags().StringVar(&out.path, "out", "", "write to this new .xlsx, .csv or .ttl `file` (default: Turtle on standard output)")
	_ = command.MarkFlagRequired("questions") // fails only for an unknown flag
	return command
}

func draftWriter(path string) (func(io.Writer, []draft.Concept) error, error) {
	switch extension := strings.ToLower(filepath.Ext(path)); extension {
	case "", ".ttl":
		return draft.WriteTurtle, nil
	case ".xlsx", ".csv":
		return func(w io.Writer, concepts []draft.Concept) error {
			header, rows := draft.Table(concepts)
			return sheet.WriteTable(w, sheet.Format(extension[1:]), header, rows)
		}, nil
	default:
		return nil, fmt.Errorf("name a draft .xlsx, .csv or .ttl, not %s", extension)
	}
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
	return exam.PaperTerms(segmenter, known, read.Questions)
}
