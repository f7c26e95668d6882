package service

import (
	"context"
	"maps"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// paper is a stored paper, and never changes. A draft has Settings; a pinned one has Versions and Examples.
type paper struct {
	ID        string
	Questions []Question
	Settings  Settings
	Versions  Versions
	// Examples are the marks learnt from, by question. Explanations refer to them by position, so a deleted student
	// leaves an empty one.
	Examples map[string][]grader.Mark
}

// paper reads a paper through the cache. The result is shared, and must not be changed. Others may wait for this read
// while they hold connections, so it needs a transaction that has one already.
func (s *Service) paper(tx *store.Tx, id string) (*paper, error) {
	load := func() (*paper, int, error) {
		p := &paper{}
		err := tx.Paper(id, p)
		weight := textBytes(p.Questions) + 1024
		for _, marks := range p.Examples {
			for _, mark := range marks {
				weight += len(mark.Text) + 64
			}
		}
		return p, weight, err
	}
	if p, err := s.papers.get(id, load); err == nil {
		return p, nil
	}
	// The failure may be that of another caller's transaction.
	p, _, err := load()
	return p, err
}

// papersOf reads an exam's draft and its pinned paper.
func (s *Service) papersOf(tx *store.Tx, e store.Exam) (draft, pinned *paper, err error) {
	if draft, err = s.paper(tx, e.DraftID); err == nil {
		pinned, err = s.paper(tx, e.PinnedID)
	}
	return draft, pinned, err
}

// add stores a new paper.
func (p *paper) add(tx *store.Tx, examID string) error {
	var used []Dictionary
	if p.Versions.Grader != "" {
		used = p.Versions.dictionaries()
	}
	return tx.AddPaper(examID, p.ID, p, used)
}

// successor returns a copy under a new id, whose lists can be replaced.
func (p *paper) successor() *paper {
	next := &paper{newID(), slices.Clone(p.Questions), p.Settings, p.Versions, map[string][]grader.Mark{}}
	maps.Copy(next.Examples, p.Examples)
	return next
}

func (p *paper) position(questionID string) int {
	return slices.IndexFunc(p.Questions, func(q Question) bool { return q.ID == questionID })
}

func (p *paper) question(id string) (Question, error) {
	if i := p.position(id); i >= 0 {
		return p.Questions[i], nil
	}
	return Question{}, noQuestion.with(id)
}

// asAnswers dresses marks as the marked answers that [exam.Paper.WithMarks] takes.
func asAnswers(questionID string, marks []grader.Mark) []exam.Answer {
	var answers []exam.Answer
	for _, mark := range marks {
		if mark.ID != "" {
			answers = append(answers, exam.Answer{Student: exam.Student{ID: mark.ID}, QuestionID: questionID, Text: mark.Text, TeacherScore: &mark.Score})
		}
	}
	return answers
}

// marked returns all the examples.
func (p *paper) marked() (answers []exam.Answer) {
	for _, q := range p.Questions {
		answers = append(answers, asAnswers(q.ID, p.Examples[q.ID])...)
	}
	return answers
}

// byWords returns the paper without its model, for what needs its questions but gives no score.
func (p paper) byWords() *paper {
	p.Versions.Meaning = ""
	return &p
}

// compile returns a pinned paper ready to grade. It must not be called inside a transaction.
func (s *Service) compile(ctx context.Context, pinned *paper) (*exam.Paper, error) {
	kit, err := s.toolkit(ctx, pinned.Versions)
	if err != nil {
		return nil, err
	}
	learn := manner{inJob: mannerOf(ctx).inJob}.in(s.life)
	c, err := kit.compiled.await(ctx, s.patience(ctx, kit), pinned.ID, func() (compiled, int, error) {
		c, err := kit.compile(learn, pinned.Questions)
		marked := pinned.marked()
		if err == nil && marked != nil {
			c.Paper, err = c.WithMarks(learn, marked)
		}
		return c, textBytes(pinned.Questions) + 256*len(marked), err
	})
	return c.Paper, err
}

// compileUnmarked is compile without the marked examples, and so never waits for the model.
func (s *Service) compileUnmarked(ctx context.Context, pinned *paper) (compiled, error) {
	kit, err := s.toolkit(ctx, pinned.Versions)
	if err != nil {
		return compiled{}, err
	}
	return kit.compile(ctx, pinned.Questions)
}

// patience is how long a caller waits while marks are learnt. Learning by words is always waited for.
func (s *Service) patience(ctx context.Context, kit *toolkit) time.Duration {
	switch {
	case kit.versions.Meaning == "":
		return 0
	case mannerOf(ctx).inJob:
		return stepTime
	}
	return s.config.ReadingLimit
}

// repin replaces an exam's pinned paper, which ends any regrade that started from the old one.
func (s *Service) repin(tx *store.Tx, e *store.Exam, pinned *paper) error {
	if err := pinned.add(tx, e.ID); err != nil {
		return err
	}
	if err := s.cancelJobs(tx, e.ID, RegradeJob, superseded); err != nil {
		return err
	}
	e.PinnedID = pinned.ID
	if err := tx.SaveExam(*e); err != nil {
		return err
	}
	return tx.DeleteUnusedPapers(*e)
}

// saveDraft stores an edited paper, and pins as much of it as can change no stored score.
func (s *Service) saveDraft(tx *store.Tx, e *store.Exam, draft, old *paper) error {
	tallies, err := tx.Tallies(e.ID)
	if err != nil {
		return err
	}
	pinned := old.successor()
	versions, err := s.resolve(tx, draft.Settings)
	if err := firstError(err, checkSize(draft.Questions)); err != nil {
		return err
	}
	if len(tallies) == 0 {
		pinned.Versions = versions
	}
	pinned.Questions = slices.Clone(draft.Questions)
	for _, was := range old.Questions {
		i, answered := draft.position(was.ID), tallies[was.ID].Answers > 0
		switch {
		case i < 0 && answered:
			return questionHasAnswers.with(was.ID)
		case i >= 0 && draft.Questions[i].scoring() == was.scoring():
		case answered:
			was.KnowledgePoints = draft.Questions[i].KnowledgePoints
			pinned.Questions[i] = was
			if err := checkMarksFit(tx, e.ID, draft.Questions[i]); err != nil {
				return err
			}
		default:
			delete(pinned.Examples, was.ID)
		}
	}
	e.DraftID = draft.ID
	if err := draft.add(tx, e.ID); err != nil {
		return err
	}
	return s.repin(tx, e, pinned)
}

func checkMarksFit(tx *store.Tx, examID string, q Question) error {
	highest, err := tx.HighestMark(examID, q.ID)
	if err == nil && highest > q.MaxScore {
		err = markAboveFull.with(q.ID, exam.FormatMarks(highest))
	}
	return err
}

// Pending says what a regrade would take into account.
type Pending struct {
	Edited   []string `json:"edited" doc:"Questions that have been edited."`
	Marked   []string `json:"marked" doc:"Questions with marks that have not been learnt from."`
	Versions bool     `json:"versions" doc:"The settings have changed, or there is another dictionary, grader or meaning model."`
}

// Any reports whether there is anything to regrade for.
func (p Pending) Any() bool { return len(p.Edited)+len(p.Marked) > 0 || p.Versions }

func (s *Service) pending(tx *store.Tx, draft, pinned *paper, tallies map[string]Tally) (Pending, error) {
	p := Pending{Edited: []string{}, Marked: []string{}}
	for i, q := range pinned.Questions {
		if draft.Questions[i].Version != q.Version && draft.Questions[i].scoring() != q.scoring() {
			p.Edited = append(p.Edited, q.ID)
		}
		var learnt int64
		for _, mark := range pinned.Examples[q.ID] {
			if mark.ID != "" {
				learnt += store.MarkHash(mark.ID, mark.Text, mark.Score)
			}
		}
		if learnt != tallies[q.ID].MarkHashes {
			p.Marked = append(p.Marked, q.ID)
		}
	}
	latest, err := s.resolve(tx, draft.Settings)
	p.Versions = fingerprint(latest) != fingerprint(pinned.Versions)
	if err != nil && Explain(err).Class == NotFound {
		// A dictionary that was chosen but not yet pinned has been deleted, as a regrade will say.
		err = nil
	}
	return p, err
}

var (
	noQuestion         = refusal{NotFound, "question_not_found", "the exam has no question %q", "本场考试没有第 %s 题"}
	questionHasAnswers = refusal{Conflict, "question_has_answers", "question %q has answers, so it cannot be removed", "第 %s 题已有作答，不能删除"}
	markAboveFull      = refusal{Conflict, "mark_above_full", "question %q has a mark of %s, above its new full marks; change that mark first", "第 %s 题有一份教师评分为 %s 分，高于新的满分，请先修改该评分"}
)
