package students

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Merger names the student who remains.
type Merger struct {
	Into string `json:"into" doc:"The student who remains."`
	Keep string `json:"keep,omitempty" doc:"The id of whichever of the two has the answers that count where theirs differ. The others go into the history."`
}

// Clash is a question that two students have answered or been marked differently on.
type Clash struct {
	QuestionID string
	Own, Other scores.State
}

// rivals are two students' answers to one question.
type rivals struct{ own, other store.Answer }

// winner returns the answer that holds all that the other does, or nil.
func (r rivals) winner() *store.Answer {
	covers := func(a, b store.Answer) bool {
		same := scores.SameText(a.Text, b.Text) && a.Scan.SamePictures(b.Scan)
		if b.Mark != nil {
			return same && store.SameScore(a.Mark, b.Mark)
		}
		return b.Absent || !a.Absent && (same || scores.SameText(b.Text, ""))
	}
	switch {
	case covers(r.other, r.own):
		return &r.other
	case covers(r.own, r.other):
		return &r.own
	}
	return nil
}

func rivalsOf(tx *store.Tx, examID, own, other string) (all []rivals, err error) {
	answers, err := tx.AnswersOf(examID, []string{own, other})
	others := map[string]store.Answer{}
	for _, answer := range answers {
		if answer.StudentID == other {
			others[answer.QuestionID] = answer
		}
	}
	for _, answer := range answers {
		if rival, exists := others[answer.QuestionID]; exists && answer.StudentID != other {
			all = append(all, rivals{answer, rival})
		}
	}
	slices.SortFunc(all, func(a, b rivals) int { return strings.Compare(a.own.QuestionID, b.own.QuestionID) })
	return all, err
}

func clashesAmong(all []rivals) (clashes []Clash) {
	for _, r := range all {
		if r.winner() == nil {
			clashes = append(clashes, Clash{r.own.QuestionID, scores.StateOf(r.own), scores.StateOf(r.other)})
		}
	}
	return clashes
}

// Clashes lists where merging two students needs a choice.
func (s *Service) Clashes(ctx context.Context, a access.Actor, examID, studentID, otherID string) ([]Clash, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, papers.AnyQuestion, func(tx *store.Tx, e store.Exam, _ *papers.Paper) ([]Clash, error) {
		all, err := rivalsOf(tx, e.ID, studentID, otherID)
		return clashesAmong(all), err
	})
}

// Merge makes one student of two, with the answers, marks and history of both.
func (s *Service) Merge(ctx context.Context, a access.Actor, examID, studentID string, m Merger) (Student, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Student, error) {
		from, err := get(tx, e.ID, studentID)
		into, intoErr := get(tx, e.ID, m.Into)
		all, rivalsErr := rivalsOf(tx, e.ID, from.ID, into.ID)
		switch err, clashes := cmp.Or(err, intoErr, rivalsErr, jobs.CheckIdle(tx, e.ID)), clashesAmong(all); {
		case err != nil:
			return Student{}, err
		case from.ID == into.ID:
			return Student{}, mergedWithSelf.With()
		case m.Keep != "" && m.Keep != from.ID && m.Keep != into.ID:
			return Student{}, refusal.BadChoice.With("keep", from.ID+", "+into.ID)
		case m.Keep == "" && clashes != nil:
			return Student{}, answersDiffer.With(strings.Join(lists.Map(clashes, func(c Clash) string { return c.QuestionID }), ", "))
		}
		if err := s.displace(tx, e, all, m.Keep); err != nil {
			return Student{}, err
		}
		into.Name, into.Class = cmp.Or(into.Name, from.Name), cmp.Or(into.Class, from.Class)
		return s.moveByHand(tx, e, store.Move{From: from.Student(), To: into.Student()})
	})
}

// displace leaves one of each two answers.
func (s *Service) displace(tx *store.Tx, e *store.Exam, all []rivals, keep string) error {
	if len(all) == 0 {
		return nil
	}
	for _, r := range all {
		winner, loser := r.other, r.own
		if plain := r.winner(); plain == nil && keep == loser.StudentID || plain != nil && plain.Cell == loser.Cell {
			winner, loser = loser, winner
		}
		if err := tx.Displace(*e, loser, winner); err != nil {
			return err
		}
	}
	return cmp.Or(s.dropStrayExamples(tx, e), discardSample(tx, e.ID))
}

var (
	mergedWithSelf = refusal.New(refusal.Invalid, "same_student", "a student cannot be merged with themselves", "不能与自己合并，请选择另一名学生")
	answersDiffer  = refusal.New(refusal.Conflict, "answers_differ", "the two have different answers or marks on these questions: %s; say whose to keep",
		"两人在第 %s 题上的作答或评分不同，请选择以谁的为准")
)
