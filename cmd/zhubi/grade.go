package main

import (
	"io"
	"iter"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
)

func newGradeCommand() *cobra.Command {
	var flags examFlags
	var by division
	command := &cobra.Command{
		Use:   "grade --questions FILE --answers FILE",
		Short: "Score answers and explain each score",
		Long:  "Score answers and explain each score. A filled teacher_score is kept, and calibrates its question.",
		Example: "  zhubi grade --questions questions.csv --answers answers.xlsx --out scores.xlsx\n" +
			"  zhubi grade --questions questions.csv --answers answers.csv --ontology power-systems",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return grade(command, &flags, by) },
	}
	flags.register(command)
	flags.out.register(command)
	by.register(command, "give each %s a score of its own, as items for diagnose")
	return command
}

// tuneCollector trades memory for speed on ordinary sheets, and the other way on those of about a million answers.
func tuneCollector() {
	if os.Getenv("GOMEMLIMIT") == "" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
		debug.SetMemoryLimit(700 << 20)
	}
}

func grade(command *cobra.Command, flags *examFlags, by division) error {
	tuneCollector()
	e, err := flags.load(command)
	if err != nil {
		return err
	}
	defer e.close()
	if err := e.calibrate(command.Context(), e.answers); err != nil {
		return err
	}
	var tally tally
	scores, failure := e.scores(command)
	scores = tally.watch(scores, len(e.answers), flags.out.path != "-")
	report := e.report()
	scores, report.Questions = by.scores(e.paper, scores), by.questions(report.Questions)
	err = flags.out.write(command, func(w io.Writer) (err error) {
		if flags.out.path == "" {
			err = writeAligned(w, scoreLines(scores))
		} else {
			err = export.WriteScores(w, flags.out.format, report, scores)
		}
		if err != nil {
			return err
		}
		return failure()
	})
	if err != nil {
		return err
	}
	warn(command, e.warnings)
	command.PrintErrf("%d answers, %d to review, %d unscored; %s\n", len(e.answers), tally.review, tally.unscored, e)
	return nil
}

// longRun is the number of answers from which a terminal shows a progress bar.
const longRun = 5000

type tally struct{ review, unscored int }

// watch counts scores as they pass.
func (t *tally) watch(scores iter.Seq[exam.Score], total int, progress bool) iter.Seq[exam.Score] {
	return func(yield func(exam.Score) bool) {
		var bar *progressbar.ProgressBar
		if progress && total >= longRun && isTerminal(os.Stderr) {
			bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("grading"),
				progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		for score := range scores {
			if score.NeedsReview {
				t.review++
			}
			if score.Status == exam.Unscored {
				t.unscored++
			}
			if bar != nil {
				_ = bar.Add(1) // a bar that cannot be drawn must not stop the grading
			}
			if !yield(score) {
				return
			}
		}
	}
}

// scoreLines lays scores out for reading.
func scoreLines(scores iter.Seq[exam.Score]) [][]string {
	lines := [][]string{{"student", "question", "score", "status", "why"}}
	for s := range scores {
		mark, status := "-", string(s.Status)
		if s.HasScore() {
			mark = exam.FormatMarks(s.Score)
		}
		if s.NeedsReview {
			status += ", review"
		}
		student := strings.TrimSpace(s.Answer.Student.ID + " " + s.Answer.Student.Name)
		lines = append(lines, []string{student, s.Answer.QuestionID, mark + "/" + exam.FormatMarks(s.MaxScore), status, s.Explain(problem.English)})
	}
	return lines
}
