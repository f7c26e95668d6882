package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/models"
	"zhubi/internal/report"
	"zhubi/internal/report/export"
)

type reportFlags struct {
	examFlags
	target, title string
	model         string
	bank          bankFlags
	studentPages  bool
}

func newReportCommand() *cobra.Command {
	var flags reportFlags
	command := &cobra.Command{
		Use:   "report --questions FILE --answers FILE",
		Short: "Grade, diagnose and recommend, into a web page and a workbook",
		Long: "Grade the answers, describe the results overall and by class, diagnose what each student has mastered, and\n" +
			"recommend practice. It writes report.html and report.xlsx into a new folder named after the answers.",
		Example: "  zhubi report --questions questions.csv --answers answers.csv --ontology power-systems\n" +
			"  zhubi report --questions questions.xlsx --answers answers.xlsx --title 期中考试 --student-pages --out midterm",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return runReport(command, &flags) },
	}
	flags.register(command)
	command.Flags().StringVar(&flags.target, "out", "", "`folder` to write into, or one .html, .xlsx or .json file")
	command.Flags().StringVar(&flags.title, "title", "", "`name` of the exam in the report")
	command.Flags().StringVar(&flags.model, "model", models.Default, "`name` of the diagnosis model, as for diagnose")
	flags.bank.register(command)
	command.Flags().BoolVar(&flags.studentPages, "student-pages", false, "also write each student's page as a file of its own, to hand out")
	return command
}

// paths lists the files that --out asks for, bar the students' pages.
func (f *reportFlags) paths() ([]string, error) {
	switch extension := strings.ToLower(filepath.Ext(f.target)); {
	case f.target == "-" || slices.Contains([]string{".csv", ".xls", ".pdf", ".docx"}, extension):
		return nil, fmt.Errorf("a report cannot be written to %q; give --out a folder, or an .html, .xlsx or .json file", f.target)
	case slices.Contains([]string{".html", ".htm", ".xlsx", ".json"}, extension):
		if f.studentPages {
			return nil, errors.New("--student-pages writes several files, so --out must be a folder")
		}
		return []string{f.target}, nil
	}
	folder := cmp.Or(f.target, numbered(stem(f.answers)+"-report", exists))
	// The workbook comes first, since writing it takes the scores past the analyser.
	return []string{filepath.Join(folder, "report.xlsx"), filepath.Join(folder, "report.html")}, nil
}

func runReport(command *cobra.Command, flags *reportFlags) error {
	// A report keeps most of what it reads, so room for as much garbage again would double its memory.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40)
	}
	paths, err := flags.paths()
	if err != nil {
		return err
	}
	inputs := append([]string{flags.questions, flags.answers, flags.bank.labels, flags.bank.scores, flags.bank.items, flags.cilin}, flags.ontologies...)
	for _, path := range paths {
		if err := (&output{path: path}).spare(inputs...); err != nil {
			return err
		}
	}
	e, err := flags.load(command)
	if err != nil {
		return err
	}
	defer e.close()
	run, err := newReportRun(command, flags, e)
	if err != nil {
		return err
	}
	var files []plannedFile
	for _, path := range paths {
		files = append(files, plannedFile{path, run.writer(path)})
	}
	if flags.studentPages {
		folder := filepath.Join(filepath.Dir(paths[0]), "students")
		files, paths = append(files, run.studentPages(folder)...), append(paths, folder)
	}
	if err := writeFiles(files); err != nil {
		return err
	}
	return run.summarise(paths)
}

// reportRun grades once for the analysis and the workbook, and keeps no explanation: a student's page grades theirs again.
type reportRun struct {
	*loadedExam
	command  *cobra.Command
	title    string
	sources  export.Report
	answered int
	// scores feeds the analyser, and analysis reads them if nothing else has.
	scores   iter.Seq[exam.Score]
	analysis func() (*analysis.Analysis, error)
	// answersOf gives positions in answers, by student. Only the students' pages need them.
	answersOf func() map[string][]int
}

func newReportRun(command *cobra.Command, flags *reportFlags, e *loadedExam) (*reportRun, error) {
	bank, warnings, err := flags.bank.loadWithTexts(e.paper.Questions())
	if err == nil {
		err = e.calibrate(command.Context(), e.answers)
	}
	if err != nil {
		return nil, err
	}
	e.warnings = append(e.warnings, warnings...)
	run := &reportRun{loadedExam: e, command: command, title: cmp.Or(flags.title, "成绩与学情分析"), sources: e.report(), answered: len(e.answers)}
	run.answersOf = sync.OnceValue(func() map[string][]int {
		positions := map[string][]int{}
		for i, answer := range e.answers {
			positions[answer.Student.ID] = append(positions[answer.Student.ID], i)
		}
		return positions
	})
	options := analysis.Options{
		Sources:  run.sources.Sources,
		Warnings: e.warnings, Ontology: e.ontology, Segmenter: e.segmenter, Model: flags.model, Bank: bank,
	}
	analyser := analysis.NewAnalyser(e.paper.Questions(), options)
	var failure func() error
	run.scores = func(yield func(exam.Score) bool) {
		var scores iter.Seq[exam.Score]
		scores, failure = e.scores(command)
		for score := range new(tally).watch(scores, len(e.answers), true) {
			if analyser.Add(score); !yield(score) {
				return
			}
		}
	}
	run.analysis = sync.OnceValues(func() (*analysis.Analysis, error) {
		if failure == nil {
			run.scores(func(exam.Score) bool { return true })
		}
		if err := failure(); err != nil {
			return nil, err
		}
		if !flags.studentPages && analyser.Students() > report.MaxFileStudents {
			e.answers = nil // no page will show them, and the diagnosis needs the room
		}
		return analyser.Finish(command.Context())
	})
	return run, nil
}

// writer returns what writes a file of the path's kind.
func (r *reportRun) writer(path string) func(io.Writer) error {
	extension := strings.ToLower(filepath.Ext(path))
	return func(w io.Writer) error {
		if extension == ".xlsx" {
			return export.WriteAnalysis(w, r.sources, r.scores, r.analysis)
		}
		analysis, err := r.analysis()
		if err != nil {
			return err
		}
		if extension == ".json" {
			return json.NewEncoder(w).Encode(analysis)
		}
		return report.WriteReport(w, r.title, analysis, r.scoresOf)
	}
}

func (r *reportRun) scoresOf(studentID string) ([]exam.Score, error) {
	var answers []exam.Answer
	for _, i := range r.answersOf()[studentID] {
		answers = append(answers, r.answers[i])
	}
	return r.paper.Grade(r.command.Context(), answers)
}

// studentPages plans a file for each student, in the order of their first answers, which is the analysis's.
func (r *reportRun) studentPages(folder string) (files []plannedFile) {
	names := pageNames{}
	for i, answer := range r.answers {
		if r.answersOf()[answer.Student.ID][0] != i {
			continue
		}
		position := len(files)
		files = append(files, plannedFile{filepath.Join(folder, names.next(answer.Student)), func(w io.Writer) error {
			analysis, err := r.analysis()
			if err != nil {
				return err
			}
			view := report.StudentView{Title: r.title, Summary: &analysis.Summary, Student: &analysis.Students[position]}
			if view.Scores, err = r.scoresOf(view.Student.Student.ID); err != nil {
				return err
			}
			return report.WriteStudentFile(w, view)
		}})
	}
	return files
}

func (r *reportRun) summarise(paths []string) error {
	analysis, err := r.analysis()
	if err != nil {
		return err
	}
	warn(r.command, r.warnings)
	for _, note := range analysis.Notes[len(r.warnings):] {
		r.command.PrintErrln("warning:", printable(note.English))
	}
	if analysis.NoDiagnosis != nil {
		r.command.PrintErrln("warning: no diagnosis:", printable(analysis.NoDiagnosis.English))
	} else if analysis.Knowledge.Suggested {
		r.command.PrintErrln("warning: no question names its knowledge_points, so they were suggested from the ontology; check them in the report")
	}
	stats := analysis.Overall
	r.command.PrintErrf("%d students, %d answers, %d to review, %d unscored; %s\n", stats.Students, r.answered, stats.Unreviewed, stats.Unscored, r.loadedExam)
	_, err = fmt.Fprintln(r.command.OutOrStdout(), "wrote", strings.Join(paths, ", "))
	return err
}
