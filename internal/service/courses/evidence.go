package courses

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/course"
	"zhubi/internal/problem"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// state is all that a course's estimates rest on, or a version of it, as read at one moment.
type state struct {
	course   store.Course
	syllabus course.Syllabus
	roster   []exam.Student
	exams    []store.CourseExam
	// key changes whenever an estimate could.
	key string
}

func stateOf(tx *store.Tx, c store.Course) (state, error) {
	syllabus, err := syllabusOf(tx, c.ID)
	roster, rosterErr := tx.CourseRoster(c.ID)
	listed, examsErr := tx.CourseExams(c.ID, "")
	versions := []string{c.ID, ids.Fingerprint(syllabus, roster, listed)}
	for _, e := range listed {
		// An answer to a quiz leaves its exam's clock as it is.
		attempts, attemptsErr := tx.DigestAttempts(e.ExamID)
		versions, err = append(versions, strconv.FormatInt(e.Clock, 10), attempts), cmp.Or(err, attemptsErr)
	}
	return state{c, syllabus, roster, listed, ids.Hash(versions...)}, cmp.Or(err, rosterErr, examsErr)
}

// term works a course's estimates out, unless nothing has changed since it last did.
func (s *Service) term(ctx context.Context, st state) (*course.Term, error) {
	return s.terms.Get(ctx, st.key, func() (*course.Term, int, error) {
		release, err := s.heavy.Take(ctx)
		if err != nil {
			return nil, 0, err
		}
		defer release()
		sittings, notes, err := s.sittingsOf(ctx, st.exams)
		if errors.Is(err, store.ErrNotFound) {
			err = refusal.ErrBusy() // an exam has just been deleted
		}
		if err != nil {
			return nil, 0, err
		}
		term, err := course.Follow(ctx, st.syllabus, st.roster, sittings)
		if err != nil {
			return nil, 0, err
		}
		term.Notes = append(notes, term.Notes...)
		return term, len(term.Students) * len(term.Points) * len(term.Sittings), nil
	})
}

// sittingsOf gathers exams and their quizzes by date, and within a day by the time of making or of answering.
func (s *Service) sittingsOf(ctx context.Context, listed []store.CourseExam) (sittings []course.Sitting, notes []problem.Note, _ error) {
	type timed struct {
		course.Sitting
		at time.Time
	}
	var all []timed
	var withheld, large, unreviewed []string
	for _, e := range listed {
		if !e.Counted {
			withheld = append(withheld, e.Title)
			continue
		}
		evidence, err := s.sittings.Get(ctx, e.ExamID+" "+strconv.FormatInt(e.Clock, 10), func() (examEvidence, int, error) { return s.readExam(ctx, e.ExamID) })
		if err != nil {
			return nil, nil, err
		}
		if evidence.tooLarge {
			large = append(large, e.Title)
			continue
		}
		if evidence.unreviewed {
			unreviewed = append(unreviewed, e.Title)
		}
		evidence.Occasion = course.Occasion{Kind: course.Exam, ExamID: e.ExamID, Title: e.Title, HeldOn: e.HeldOn}
		all = append(all, timed{evidence.Sitting, e.CreatedAt})
		err = s.db.Read(ctx, func(tx *store.Tx) error {
			taken, err := s.quizzes.Evidence(tx, e.ExamID)
			for _, quiz := range taken {
				quiz.HeldOn = dateOf(quiz.At)
				all = append(all, timed{quiz.Sitting, quiz.At})
			}
			return err
		})
		if err != nil {
			return nil, nil, err
		}
	}
	slices.SortStableFunc(all, func(a, b timed) int { return cmp.Or(cmp.Compare(a.HeldOn, b.HeldOn), a.at.Compare(b.at)) })
	for _, t := range all {
		sittings = append(sittings, t.Sitting)
	}
	notes = problem.NoteOnNames(problem.NoteOnNames(nil, examsWithheld, withheld), examsTooLarge, large)
	return sittings, problem.NoteOnNames(notes, examsUnreviewed, unreviewed), nil
}

// examEvidence is what one version of an exam shows.
type examEvidence struct {
	course.Sitting
	tooLarge, unreviewed bool
}

func (s *Service) readExam(ctx context.Context, examID string) (e examEvidence, weight int, err error) {
	err = s.scores.WithSitting(ctx, examID, func(st *scores.Sitting) error {
		bank, err := banks.Of(st.Tx, examID)
		if err != nil {
			return err
		}
		e = examEvidence{Sitting: course.Sitting{Practised: practisedIn(bank)}, unreviewed: st.Tally.ToReview > 0 && st.Exam.FinalisedAt.IsZero()}
		questions := st.Compiled.Questions()
		analyser := analysis.NewAnalyser(questions, analysis.Options{Ontology: st.Kit.Ontology, Segmenter: st.Kit.Segmenter()})
		texts := map[string]string{}
		for _, q := range questions {
			texts[q.ID] = exam.PlainText(q.Text)
		}
		for score := range st.Scores {
			if analyser.Add(score); analyser.Students() > MaxStudents {
				e = examEvidence{tooLarge: true}
				return nil
			}
			if id := score.Answer.Student.ID; score.Status != exam.Absent {
				e.Practised[id] = append(e.Practised[id], texts[score.Answer.QuestionID])
			}
		}
		e.Evidence, err = analyser.Evidence()
		return err
	})
	return e, len(e.Practised) * len(e.Data.Items), err
}

// practisedIn lists, by student, the texts of what they have done of an exam's own bank.
func practisedIn(bank banks.Stored) map[string][]string {
	practised := map[string][]string{}
	for i, id := range bank.Students {
		for itemID := range bank.Scores[i] {
			practised[id] = append(practised[id], bank.Texts[itemID])
		}
	}
	return practised
}

var (
	examsWithheld = problem.NewKind("exams_withheld",
		"these exams are left out, since their owners have no access to the course; share it with them: %s", "以下考试的所有者不在本课程中，没有计入。把课程共享给他们即可：%s")
	examsTooLarge = problem.NewKind("exams_too_large",
		"these exams are left out, since they have over "+strconv.Itoa(MaxStudents)+" students: %s", "以下考试超过 "+strconv.Itoa(MaxStudents)+" 人，没有计入：%s")
	examsUnreviewed = problem.NewKind("exams_unreviewed",
		"these exams have answers that wait for a teacher, so the estimates may still change: %s", "以下考试还有作答待复核，复核后结果可能改变：%s")
)
