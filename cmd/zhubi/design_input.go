package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/matrixsheet"
	"zhubi/internal/sheet/questionid"
	"zhubi/nlp"
	"zhubi/ontology"
)

// designFlags name a syllabus and, for some commands, a paper.
type designFlags struct {
	paper          examFlags
	hierarchy      string
	qmatrix, items string
	points         []string
	model          string
	out            output
}

func (f *designFlags) register(command *cobra.Command) {
	f.paper.resourceFlags.register(command)
	f.out.register(command)
	command.Flags().StringVar(&f.hierarchy, "hierarchy", "", "CSV or XLSX `file` of prerequisite, knowledge_point; it replaces an ontology's links")
	command.Flags().StringArrayVar(&f.points, "points", nil, "the knowledge points to diagnose, as `A,B,C` (default: all of the hierarchy)")
	_ = command.Flags().MarkHidden("cilin") // fails only for an unknown flag
}

func (f *designFlags) registerPaper(command *cobra.Command) {
	f.register(command)
	command.Flags().StringVar(&f.paper.questions, "questions", "", "CSV or XLSX `file` of questions with their knowledge points")
	command.Flags().StringVar(&f.qmatrix, "qmatrix", "", "`file` of each item's knowledge points, instead of --questions")
	command.Flags().StringVar(&f.items, "items", "", "`file` of each --qmatrix item's type and full marks (default: right or wrong)")
	for _, other := range []string{"qmatrix", "items"} {
		command.MarkFlagsMutuallyExclusive("questions", other)
	}
}

func (f *designFlags) registerModel(command *cobra.Command) {
	command.Flags().StringVar(&f.model, "model", design.Models()[0], "the model that will diagnose: "+strings.Join(design.Models(), ", "))
}

// designInput is what the flags named. Without a paper it has no questions.
type designInput struct {
	questions []exam.Question
	syllabus  design.Syllabus
	notes     []problem.Note
}

func (f *designFlags) load(command *cobra.Command) (in designInput, err error) {
	if err := f.out.spare(append([]string{f.hierarchy, f.paper.questions, f.qmatrix, f.items}, f.paper.ontologies...)...); err != nil {
		return in, err
	}
	names := exam.SplitPoints(strings.Join(f.points, ","))
	switch {
	case f.paper.questions != "":
		in, err = f.loadPaper(command, names)
	case f.qmatrix != "":
		in, err = f.loadQMatrix(command, names)
	case f.items != "":
		err = errors.New("--items needs --qmatrix")
	case f.hierarchy != "":
	case len(f.paper.ontologies) > 0:
		var loaded resources
		if loaded, err = f.paper.resourceFlags.load(); err == nil {
			in.syllabus, in.notes, err = design.OntologySyllabus(loaded.ontology, names)
		}
	case len(names) > 0:
		in.syllabus.Points = names
	default:
		err = errors.New("name the knowledge points with --hierarchy, --ontology or --points")
	}
	if err == nil && f.hierarchy != "" {
		in.syllabus, err = readSyllabus(command, f.hierarchy)
		if err == nil && len(names) > 0 {
			in.syllabus, err = in.syllabus.Among(names, in.questions...)
		}
	}
	if problem, ok := errors.AsType[problem.Problem](err); ok && problem.Code == "too_many_states" && len(names) == 0 {
		err = errors.New(problem.Error() + " with --points")
	}
	return in, err
}

// loadPaper compiles the questions, which settles their types and steps.
func (f *designFlags) loadPaper(command *cobra.Command, names []string) (in designInput, err error) {
	f.paper.method = string(grader.ByPaper) // the quicker to compile, and nothing is graded
	e, err := f.paper.load(command)
	if err != nil {
		return in, err
	}
	defer e.close()
	warn(command, e.warnings)
	if in.questions = e.paper.Questions(); !knowledge.NamedBy(in.questions) {
		segmenter, err := nlp.NewSegmenter()
		if err != nil {
			return in, err
		}
		in.questions, _, in.notes = design.WithKnowledge(in.questions, e.ontology, segmenter)
	}
	return in.withSyllabus(names, e.ontology), nil
}

// withSyllabus takes the named points and the paper's own, with the ontology's links among them.
func (in designInput) withSyllabus(names []string, o *ontology.Ontology) designInput {
	questions, syllabus, notes := design.WithKnowledge(append([]exam.Question{{KnowledgePoints: names}}, in.questions...), o, nil)
	if in.questions, in.syllabus = questions[1:], syllabus; in.notes == nil {
		in.notes = notes
	}
	return in
}

func (f *designFlags) loadQMatrix(command *cobra.Command, names []string) (in designInput, err error) {
	var points []string
	var labelled, listed []cdm.Item
	err = readSheet(command, f.qmatrix, func(r io.Reader) (warnings []problem.Problem, err error) {
		points, labelled, warnings, err = matrixsheet.ReadQMatrix(f.qmatrix, r)
		return warnings, err
	})
	if err == nil && f.items != "" {
		err = readSheet(command, f.items, func(r io.Reader) (warnings []problem.Problem, err error) {
			listed, warnings, err = matrixsheet.ReadItems(f.items, r)
			return warnings, err
		})
	}
	if err != nil {
		return in, err
	}
	for _, item := range labelled {
		in.questions = append(in.questions, design.QuestionOfItem(item, points))
	}
	index, described := questionid.NewIndex(in.questions), make([]bool, len(labelled))
	for _, item := range listed {
		if j := index.Find(item.ID); j >= 0 {
			item.ID, item.Points = labelled[j].ID, labelled[j].Points
			in.questions[j], described[j] = design.QuestionOfItem(item, points), true
		}
	}
	if j := slices.Index(described, false); j >= 0 && f.items != "" {
		return in, fmt.Errorf("%s: item %q is not listed; add its full marks", f.items, labelled[j].ID)
	}
	loaded, err := f.paper.resourceFlags.load()
	return in.withSyllabus(append(names, points...), loaded.ontology), err
}

func readSyllabus(command *cobra.Command, path string) (s design.Syllabus, err error) {
	err = readSheet(command, path, func(r io.Reader) (warnings []problem.Problem, err error) {
		s.Points, s.Links, warnings, err = matrixsheet.ReadHierarchy(path, r)
		return warnings, err
	})
	return s, err
}

func readSheet(command *cobra.Command, path string, read func(io.Reader) ([]problem.Problem, error)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	warnings, err := read(file)
	if err == nil {
		warn(command, warnings)
	}
	return err
}

func printNotes(command *cobra.Command, notes ...problem.Note) {
	for _, note := range notes {
		command.PrintErrln(printable(note.English))
	}
}
