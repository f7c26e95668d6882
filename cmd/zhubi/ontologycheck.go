package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/ontology"
	"zhubi/ontology/draft"
)

func newOntologyCheckCommand() *cobra.Command {
	var mapping mappingFlag
	var questions string
	var asJSON bool
	command := &cobra.Command{
		Use:     "check FILE|FOLDER|PACK",
		Short:   "Say what was understood of an ontology, and what to mend",
		Example: "  zhubi ontology check course.owl --map 先学=requires --questions questions.csv",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, sources []string) error {
			pack, err := readPack(sources[0], mapping.predicates)
			if err != nil {
				return err
			}
			report := pack.Check()
			if questions != "" {
				paper, err := readPaperTerms(command.Context(), questions, ontology.New(pack))
				if err != nil {
					return err
				}
				report.Missing = paper.Terms(draft.DefaultLimit)
			}
			if asJSON {
				return writeCheckJSON(command.OutOrStdout(), report)
			}
			return writeCheck(command.OutOrStdout(), report)
		},
	}
	mapping.register(command)
	command.Flags().StringVar(&questions, "questions", "", "also list the terms of this paper's `file` that the ontology lacks")
	command.Flags().BoolVar(&asJSON, "json", false, "print the whole report as JSON")
	return command
}

func writeCheckJSON(w io.Writer, report ontology.Report) error {
	type problem struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	problems := []problem{}
	for _, p := range exam.OntologyProblems(report) {
		problems = append(problems, problem{p.Code, p.Error()})
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		ontology.Report
		Problems []problem `json:"problems"`
	}{report, problems})
}

func writeCheck(w io.Writer, report ontology.Report) error {
	const listed = 20
	out := bufio.NewWriter(w)
	line := func(format string, arguments ...any) { fmt.Fprintln(out, printable(fmt.Sprintf(format, arguments...))) }
	line("%s (%s)", report.Name, report.Version)
	line("%s", exam.OntologySummary(report, problem.English))
	for _, use := range report.Mapped {
		line("  %s = %s (uses: %d, such as %s)", use.Name, use.Meaning.Word(), use.Uses, use.Example)
	}
	problems := exam.OntologyProblems(report)
	line("problems: %d", len(problems))
	counts := map[string]int{}
	for i, problem := range problems {
		counts[problem.Code]++
		if count := counts[problem.Code]; count <= listed {
			line("- %v", problem)
		} else if i+1 == len(problems) || problems[i+1].Code != problem.Code {
			line("- and %d more of this kind, which --json lists", count-listed)
		}
	}
	if len(report.Unmapped)+len(report.Equivalences) > 0 {
		line("Map with --map NAME=MEANING, or in a pack folder's predicates.txt. The meanings: %s.", ontology.RelationWords())
	}
	return out.Flush()
}
