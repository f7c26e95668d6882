package main

import (
	"context"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/modelstore"
	"zhubi/internal/paper"
	"zhubi/internal/paper/reading"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
	"zhubi/internal/sheet/answersheet"
	"zhubi/nlp"
	"zhubi/ontology"
)

// examFlags are the flags of every command that reads a paper.
type examFlags struct {
	resourceFlags
	questions, answers string
	marks, method      string
	meaning            meaningFlag
	second             secondFlags
	without            grader.Ablation
	sheet, attempt     string
	columns            []string
	out                output
}

const questionsUsage = "`file` of questions and references: .docx, .txt, .xlsx, .csv, Moodle XML, GIFT or Aiken"

func (f *examFlags) registerPaper(command *cobra.Command) {
	f.resourceFlags.register(command)
	f.registerQuestions(command)
	f.method = string(grader.ByPoints)
}

func (f *examFlags) registerQuestions(command *cobra.Command) {
	command.Flags().StringVar(&f.questions, "questions", "", questionsUsage)
	_ = command.MarkFlagRequired("questions") // fails only for an unknown flag
}

func (f *examFlags) register(command *cobra.Command) {
	f.registerPaper(command)
	f.registerAnswers(command)
	f.meaning.register(command)
	f.second.register(command)
	command.Flags().StringVar(&f.marks, "marks", "", "`file` of a teacher's marks on some of the answers, as pick writes it")
	command.Flags().StringVar(&f.method, "method", f.method, "points, or paper to compare whole answers")
}

func (f *examFlags) registerAnswers(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.answers, "answers", "", "CSV or XLSX `file` of answers: a row an answer, or a row a student")
	flags.StringVar(&f.sheet, "sheet", "", "`name` of the workbook's sheet that holds the answers")
	flags.StringVar(&f.attempt, "attempt", "", "which of a student's repeated rows counts: first or last")
	flags.StringArrayVar(&f.columns, "column", nil, "read a column as `HEADER=QUESTION`, or HEADER=ignore; may be repeated")
	_ = command.MarkFlagRequired("answers")
}

// loadedExam is what the flags named, ready to grade. It must be closed.
type loadedExam struct {
	resources
	segmenter *nlp.Segmenter
	method    string
	judge     *judge
	// second is nil without a language model.
	second *secondMarker
	// byWords is the paper without the meaning model.
	paper, byWords *exam.Paper
	answers        []exam.Answer
	warnings       []problem.Problem
	// read is the paper as its file gave it.
	read reading.Paper
}

func (f *examFlags) load(command *cobra.Command) (_ *loadedExam, err error) {
	if err := f.out.spare(append([]string{f.questions, f.answers, f.marks, f.cilin}, f.ontologies...)...); err != nil {
		return nil, err
	}
	// The segmenter and the model are the slowest things to load, so the files are read meanwhile.
	loadSegmenter := sync.OnceValues(nlp.NewSegmenter)
	go loadSegmenter() //nolint:errcheck // its result is taken below
	e := &loadedExam{method: f.method}
	if e.judge, err = f.meaning.start(command, f.data, f.method == string(grader.ByPoints)); err != nil {
		return nil, err
	}
	questions, err := f.readSheets(command.Context(), e)
	if err == nil && f.method == string(grader.ByPoints) {
		e.second, err = f.second.open(command, f.data)
	}
	if err == nil {
		e.resources, err = f.resourceFlags.load()
	}
	if err == nil {
		e.segmenter, err = loadSegmenter()
	}
	if err == nil {
		err = f.compile(command.Context(), e, questions)
	}
	if err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

// compile reads the paper by words first, so that nothing is fetched for a paper that is refused or needs no model.
func (f *examFlags) compile(ctx context.Context, e *loadedExam, questions []exam.Question) error {
	if err := f.compileWith(ctx, e, questions, nil); err != nil {
		return err
	}
	e.byWords = e.paper
	judge, err := e.judge.settle(e.paper, e.answers)
	if judge == nil {
		return err
	}
	return f.compileWith(ctx, e, questions, judge)
}

func (f *examFlags) compileWith(ctx context.Context, e *loadedExam, questions []exam.Question, judge entail.Judge) error {
	g, err := grader.New(grader.Config{Segmenter: e.segmenter, Thesaurus: e.thesaurus, Ontology: e.ontology, Meaning: judge, Method: grader.Method(f.method), Without: f.without})
	if err != nil {
		return err
	}
	if e.paper, err = exam.NewPaper(ctx, g, questions); err != nil {
		return fmt.Errorf("%s: %w", f.questions, err)
	}
	return nil
}

func (e *loadedExam) close() {
	if e.judge.close(); e.second != nil {
		e.second.file.Close()
	}
}

// readAhead has the meaning model and then the language model read some answers.
func (e *loadedExam) readAhead(ctx context.Context, answers []exam.Answer) error {
	if err := e.judge.readAhead(e.paper, answers); err != nil || e.second == nil {
		return err
	}
	paper, err := e.second.join(ctx, e.paper, answers)
	if err == nil {
		e.paper = paper
	}
	return err
}

// calibrate teaches the paper the marks among the answers, and has the models read those that will be graded.
func (e *loadedExam) calibrate(ctx context.Context, graded []exam.Answer) (err error) {
	if err := e.readAhead(ctx, graded); err != nil {
		return err
	}
	unmarked := e.paper
	if e.paper, err = unmarked.WithMarks(ctx, e.answers); err != nil {
		return err
	}
	e.warnings = append(e.warnings, e.paper.Warnings()...)
	// A question with no reference has only now something to read its answers against.
	return e.judge.readAhead(e.paper, slices.DeleteFunc(slices.Clone(graded), func(a exam.Answer) bool { return unmarked.Marker(a.QuestionID).CanScore() }))
}

func (f *examFlags) readSheets(ctx context.Context, e *loadedExam) ([]exam.Question, error) {
	read, err := readPaper(ctx, f.questions)
	questions, warnings := read.Questions, read.Problems()
	e.read = read
	if e.warnings = warnings; err != nil || f.answers == "" {
		return questions, err
	}
	options := answersheet.Options{Sheet: f.sheet, Attempt: answersheet.Attempt(f.attempt), Columns: map[string]string{}}
	if options.Attempt != "" && options.Attempt != answersheet.FirstAttempt && options.Attempt != answersheet.LastAttempt {
		return nil, fmt.Errorf("--attempt must be first or last, not %q", f.attempt)
	}
	for _, column := range f.columns {
		at := strings.LastIndex(column, "=")
		if at < 1 {
			return nil, fmt.Errorf("--column %q must be HEADER=QUESTION", column)
		}
		options.Columns[column[:at]] = column[at+1:]
	}
	e.answers, warnings, err = readAnswers(f.answers, questions, options)
	if e.warnings = append(e.warnings, warnings...); err != nil || f.marks == "" {
		return questions, err
	}
	// A file of marks leaves out most answers on purpose, so its warnings say nothing.
	marks, _, err := readAnswers(f.marks, questions, answersheet.Options{})
	if err != nil {
		return nil, err
	}
	return questions, exam.AddMarks(e.answers, marks, problem.Place{File: f.marks})
}

func readPaper(ctx context.Context, path string) (reading.Paper, error) {
	file, err := os.Open(path)
	if err != nil {
		return reading.Paper{}, err
	}
	defer file.Close()
	return paper.Read(ctx, path, file)
}

func readAnswers(path string, questions []exam.Question, options answersheet.Options) ([]exam.Answer, []problem.Problem, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	return answersheet.Read(path, file, questions, options)
}

// scores grades every answer, and names any that the grader fails on.
func (e *loadedExam) scores(command *cobra.Command) (scores iter.Seq[exam.Score], failure func() error) {
	graded, failure := e.paper.Scores(command.Context(), e.answers)
	return func(yield func(exam.Score) bool) {
		for score := range graded {
			if score.Crash != "" {
				command.PrintErrf("warning: the grader failed on student %q, question %q, which a person must mark\n", score.Answer.Student.ID, score.Answer.QuestionID)
			}
			if !yield(score) {
				return
			}
		}
	}, failure
}

// report says how the exam's scores are made.
func (e *loadedExam) report() export.Report {
	thesaurus := ontology.PackInfo{Name: e.thesaurus.Name(), Version: e.thesaurus.Version()}
	sources := analysis.SourcesOf(grader.Method(e.method), thesaurus, e.ontology.Packs(), e.judge.version())
	if e.paper.IsSeconded() {
		sources.SecondMarker = e.second.Client.Model()
	}
	return export.Report{Questions: e.paper.Questions(), Warnings: e.warnings, Sources: sources}
}

// String names what marks the answers, for a command's last line.
func (e *loadedExam) String() string {
	basis := e.report().MarkedBy(problem.English)
	switch {
	case e.method == string(grader.ByPaper), e.judge.model != nil, e.second != nil:
	case !e.paper.CanUseMeaning():
		basis = "key"
	case e.judge.mode == modelstore.Off:
		basis += " (--meaning on uses it)"
	default:
		basis += ` ("zhubi meaning install" fetches it)`
	}
	return fmt.Sprintf("marked by %s; %s", basis, e.resources)
}
