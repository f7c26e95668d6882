package service

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/models"
	"zhubi/internal/store"
)

// A diagnosis grows with the number of classes, so a small document beside it holds its key in the cache.
const (
	diagnosisName    = "diagnosis"
	diagnosisKeyName = "diagnosis-key"
)

// Diagnosis is the part of an exam's latest analysis that does not grow with the number of students.
type Diagnosis struct {
	analysis.Summary
	Model  string    `json:"model"`
	MadeAt time.Time `json:"made_at"`
	Stale  bool      `json:"stale" doc:"The exam has changed since; diagnose again."`
	Clock  int64     `json:"version"`
}

// Diagnose starts describing the scores as they stand, diagnosing each student and recommending practice.
// Model is one of [models.Names], or empty for the first. If the same diagnosis is running already, it returns that job.
func (s *Service) Diagnose(ctx context.Context, a Actor, examID, model string) (Job, error) {
	model = cmp.Or(model, models.Names()[0])
	return write(ctx, s, a, examID, func(tx *store.Tx) (Job, error) {
		// It changes no score, so the clock stands still, and viewers and finalised exams may have one.
		e, err := tx.LockExam(examID, a.User.ID, 0)
		if err := firstError(noExam.ifMissing(err), a.permit(e, CanView)); err != nil {
			return Job{}, err
		}
		if !slices.Contains(models.Names(), model) {
			return Job{}, badChoice.with("model", strings.Join(models.Names(), ", "))
		}
		open, err := store.OpenJobs[jobDetail](tx, e.ID)
		if err != nil {
			return Job{}, err
		}
		for _, j := range open {
			if j.Kind == DiagnosisJob && j.Detail.Model == model {
				return jobView(j), nil
			}
		}
		if err := s.cancelJobs(tx, e.ID, DiagnosisJob, superseded); err != nil {
			return Job{}, err
		}
		j := s.newJob(a, e.ID, DiagnosisJob, 1)
		j.Detail.Model = model
		return s.start(ctx, tx, j)
	})
}

func (s *Service) diagnosisStep(ctx context.Context, j *job) error {
	var analysis *analysis.Analysis
	var clock int64
	err := s.withSitting(ctx, j.ExamID, func(sitting *sitting) error {
		analyser, err := sitting.analyser(j.Detail.Model)
		if err != nil {
			return err
		}
		for score := range sitting.scores {
			analyser.Add(score)
		}
		clock = sitting.exam.Clock
		sitting.afterwards = func() (err error) { analysis, err = analyser.Finish(ctx); return err }
		return nil
	})
	if err != nil {
		return err
	}
	students := make([]store.Diagnosed, len(analysis.Students))
	for i, student := range analysis.Students {
		if students[i], err = store.NewDiagnosed(student); err != nil {
			return err
		}
	}
	return s.commit(ctx, j, 0, func(tx *store.Tx, e *store.Exam, next *job) error {
		next.Done, next.State = 1, Done
		return firstError(tx.SaveDocument(e.ID, diagnosisName, Diagnosis{Summary: analysis.Summary, Model: j.Detail.Model, MadeAt: s.now(), Clock: clock}, time.Time{}),
			tx.SaveDocument(e.ID, diagnosisKeyName, newID(), time.Time{}), tx.SetDiagnoses(e.ID, students))
	})
}

// diagnosisOf reads through the cache. The result's lists are shared, and must not be changed.
func (s *Service) diagnosisOf(tx *store.Tx, e store.Exam) (d Diagnosis, err error) {
	load := func() (d Diagnosis, weight int, err error) {
		err = tx.Document(e.ID, diagnosisName, &d)
		return d, (1 + len(d.Classes)) * len(d.Items), err
	}
	var key string
	if err = tx.Document(e.ID, diagnosisKeyName, &key); err == nil {
		if d, err = s.diagnoses.get(key, load); err != nil {
			// The failure may be that of another caller's transaction.
			d, _, err = load()
		}
	}
	d.Stale = d.Clock != e.Clock
	return d, noDiagnosis.ifMissing(err)
}

// Diagnosis reads the latest diagnosis. Until there is one, its error has the code "no_diagnosis".
func (s *Service) Diagnosis(ctx context.Context, a Actor, examID string) (Diagnosis, error) {
	return readExam(ctx, s, a, examID, CanView, s.diagnosisOf)
}

// DiagnosisPage is the latest diagnosis with some of its students, read at one moment.
type DiagnosisPage struct {
	Diagnosis
	Students List[analysis.StudentReport]
}

// Diagnoses lists students' marks, mastery and recommended practice. A nil class chooses everyone.
func (s *Service) Diagnoses(ctx context.Context, a Actor, examID string, class *string, page Page) (DiagnosisPage, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (DiagnosisPage, error) {
		d, err := s.diagnosisOf(tx, e)
		if err != nil {
			return DiagnosisPage{}, err
		}
		students, err := pageOf(page, func(w store.Window) ([]analysis.StudentReport, error) { return tx.Diagnoses(e.ID, "", class, w) })
		return DiagnosisPage{d, students}, err
	})
}

// StudentDiagnosis is what one student's page needs.
type StudentDiagnosis struct {
	Diagnosis
	Student analysis.StudentReport
	Scores  []exam.Score
}

// StudentDiagnosis reads one student's part of the latest diagnosis, with their scores as they stand.
func (s *Service) StudentDiagnosis(ctx context.Context, a Actor, examID, studentID string) (StudentDiagnosis, error) {
	return readPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *paper) (StudentDiagnosis, error) {
		d, err := s.diagnosisOf(tx, e)
		found, foundErr := tx.Diagnoses(e.ID, studentID, nil, store.Window{Limit: 1})
		if err := firstError(err, foundErr); err != nil {
			return StudentDiagnosis{}, err
		}
		if len(found) == 0 || studentID == "" {
			return StudentDiagnosis{}, noStudent.with(studentID)
		}
		scores, err := pinned.scoresOf(tx, e.ID, studentID)
		return StudentDiagnosis{d, found[0], scores}, err
	})
}

func (pinned *paper) scoresOf(tx *store.Tx, examID, studentID string) ([]exam.Score, error) {
	answers, err := tx.Answers(examID, store.AnswerFilter{StudentID: studentID}, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	scores, err := convert(List[store.Answer]{Items: answers}, pinned.scoreOf)
	return mapped(scores.Items, Score.Exam), err
}

var noDiagnosis = refusal{NotFound, "no_diagnosis", "the exam has not been diagnosed yet", "本场考试还没有生成分析报告"}
