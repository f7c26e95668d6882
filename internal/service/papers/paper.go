package papers

import (
	"context"
	"maps"
	"slices"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const cachedPaperBytes = 32 << 20

// Paper is a stored paper, and never changes. A draft has Settings; a pinned one has Versions and Examples.
type Paper struct {
	ID string
	// ExamID is empty in papers from before there was a second marker, whose verdicts it finds.
	ExamID    string
	Questions []grading.Question
	Settings  grading.Settings
	Versions  grading.Versions
	// Examples are the marks learnt from, by question. Explanations refer to them by position, so a deleted student
	// leaves an empty one.
	Examples map[string][]grader.Mark
}

// Get reads a paper through the cache. The result is shared, and must not be changed. Others may wait for this read
// while they hold connections, so it needs a transaction that has one already.
func (s *Service) Get(tx *store.Tx, id string) (*Paper, error) {
	load := func() (*Paper, int, error) {
		p := &Paper{}
		schoolID, err := tx.Paper(id, p)
		p.Versions.School = schoolID
		weight := grading.TextBytes(p.Questions) + 1024
		for _, marks := range p.Examples {
			for _, mark := range marks {
				weight += len(mark.Text) + 64
			}
		}
		return p, weight, err
	}
	if p, err := s.cache.Get(context.Background(), id, load); err == nil {
		return p, nil
	}
	// The failure may be that of another caller's transaction.
	p, _, err := load()
	return p, err
}

// Both reads an exam's draft and its pinned paper.
func (s *Service) Both(tx *store.Tx, e store.Exam) (draft, pinned *Paper, err error) {
	if draft, err = s.Get(tx, e.DraftID); err == nil {
		pinned, err = s.Get(tx, e.PinnedID)
	}
	return draft, pinned, err
}

// Add stores a new paper.
func (p *Paper) Add(tx *store.Tx, examID string) (err error) {
	var used []dictionaries.Dictionary
	if p.Versions.Grader != "" {
		if used, err = p.Versions.Dictionaries(tx); err != nil {
			return err
		}
	}
	p.ExamID = examID
	return tx.AddPaper(examID, p.ID, p, used)
}

// Successor returns a copy under a new id, whose lists can be replaced.
func (p *Paper) Successor() *Paper {
	next := &Paper{ids.New(), p.ExamID, slices.Clone(p.Questions), p.Settings, p.Versions, map[string][]grader.Mark{}}
	maps.Copy(next.Examples, p.Examples)
	return next
}

// Position is negative for a question that the paper lacks.
func (p *Paper) Position(questionID string) int {
	return slices.IndexFunc(p.Questions, func(q grading.Question) bool { return q.ID == questionID })
}

func (p *Paper) Question(id string) (grading.Question, error) {
	if i := p.Position(id); i >= 0 {
		return p.Questions[i], nil
	}
	return grading.Question{}, noQuestion.With(id)
}

// AsAnswers dresses marks as the marked answers that [exam.Paper.WithMarks] takes.
func AsAnswers(questionID string, marks []grader.Mark) []exam.Answer {
	var answers []exam.Answer
	for _, mark := range marks {
		if mark.ID != "" {
			answers = append(answers, exam.Answer{Student: exam.Student{ID: mark.ID}, QuestionID: questionID, Text: mark.Text, TeacherScore: &mark.Score, Ticks: mark.Ticks})
		}
	}
	return answers
}

// marked returns all the examples.
func (p *Paper) marked() (answers []exam.Answer) {
	for _, q := range p.Questions {
		answers = append(answers, AsAnswers(q.ID, p.Examples[q.ID])...)
	}
	return answers
}

// ByWords returns the paper without its models, for what needs its questions but gives no score.
func (p Paper) ByWords() *Paper {
	p.Versions.Meaning = ""
	return p.Unseconded()
}

// Unseconded returns the paper without its second marker.
func (p Paper) Unseconded() *Paper {
	p.Versions.Second = nil
	return &p
}

// Compile returns a pinned paper ready to grade. It must not be called inside a transaction.
func (s *Service) Compile(ctx context.Context, pinned *Paper) (*exam.Paper, error) {
	kit, err := s.grading.Toolkit(ctx, pinned.Versions)
	if err != nil {
		return nil, err
	}
	key, err := s.lessonKey(ctx, pinned)
	if err != nil {
		return nil, err
	}
	learn := modelhost.Manner{InJob: modelhost.MannerOf(ctx).InJob}.In(s.life)
	c, err := kit.Compiled.Await(ctx, s.grading.Patience(ctx, kit), key, func() (grading.Compiled, int, error) {
		c, err := s.CompileUnmarked(learn, pinned)
		marked := pinned.marked()
		if err == nil && marked != nil {
			c.Paper, err = c.WithMarks(learn, marked)
		}
		return c, grading.TextBytes(pinned.Questions) + 256*len(marked), err
	})
	return c.Paper, err
}

// CompileUnmarked is Compile without the marked examples, and so never waits for the model.
func (s *Service) CompileUnmarked(ctx context.Context, pinned *Paper) (grading.Compiled, error) {
	kit, err := s.grading.Toolkit(ctx, pinned.Versions)
	if err != nil {
		return grading.Compiled{}, err
	}
	c, err := kit.Compile(ctx, pinned.Questions)
	if second := pinned.Versions.Second; err == nil && second != nil {
		c.Paper, err = c.WithSecondMarker(ctx, s.record(pinned), second.SecondSettings)
	}
	return c, err
}

// Repin replaces an exam's pinned paper, which ends any regrade that started from the old one.
func (s *Service) Repin(tx *store.Tx, e *store.Exam, pinned *Paper) error {
	if err := pinned.Add(tx, e.ID); err != nil {
		return err
	}
	if err := s.jobs.CancelAll(tx, e.ID, jobs.RegradeJob, jobs.Superseded); err != nil {
		return err
	}
	e.PinnedID = pinned.ID
	if err := tx.SaveExam(*e); err != nil {
		return err
	}
	return tx.DeleteUnusedPapers(*e)
}

// CheckMark refuses a mark that the question cannot have, or a note that is too long.
func (pinned *Paper) CheckMark(cell store.Cell, score *float64, note string) error {
	q, err := pinned.Question(cell.QuestionID)
	switch {
	case err != nil:
		return err
	case score != nil && !(*score >= 0 && *score <= q.MaxScore):
		return badMark.With(cell.QuestionID, exam.FormatMarks(q.MaxScore))
	case utf8.RuneCountInString(note) > limits.MaxNoteLength:
		return refusal.TooLong.With("note", limits.MaxNoteLength)
	}
	return nil
}

// LearntFrom reports whether an answer is among the marked examples.
func (pinned *Paper) LearntFrom(cell store.Cell) bool {
	return slices.ContainsFunc(pinned.Examples[cell.QuestionID], func(m grader.Mark) bool { return m.ID == cell.StudentID })
}

// ReadPinned is [access.ReadExam] with the paper that is behind the scores.
func ReadPinned[T any](ctx context.Context, s *Service, a access.Actor, examID string, read func(*store.Tx, store.Exam, *Paper) (T, error)) (T, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (result T, err error) {
		pinned, err := s.Get(tx, e.PinnedID)
		if err != nil {
			return result, err
		}
		return read(tx, e, pinned)
	})
}

var noQuestion = refusal.New(refusal.NotFound, "question_not_found", "the exam has no question %q", "本场考试没有第 %s 题")

var badMark = refusal.New(refusal.Invalid, "mark_out_of_range", "question %q: the mark must be from 0 to %s", "第 %s 题：评分必须在 0 到 %s 之间")
