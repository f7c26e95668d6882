package reports

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/course"
	"zhubi/internal/exam/models"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

const cachedItemStatistics = 20_000

// A diagnosis grows with the number of classes, so a small document beside it holds its key in the cache.
const (
	DiagnosisName    = "diagnosis"
	DiagnosisKeyName = "diagnosis-key"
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
// Model is one of [models.Names], or empty for the default. If the same diagnosis is running already, it returns that job.
func (s *Service) Diagnose(ctx context.Context, a access.Actor, examID, model string) (jobs.Job, error) {
	model = cmp.Or(model, models.Default)
	return access.Write(ctx, s.db, a, examID, func(tx *store.Tx) (jobs.Job, error) {
		// It changes no score, so the clock stands still, and viewers and finalised exams may have one.
		e, err := tx.LockExam(examID, a.User.ID, 0)
		if err := cmp.Or(access.NoExam.IfMissing(err), a.Permit(e, access.CanView)); err != nil {
			return jobs.Job{}, err
		}
		if !slices.Contains(models.Names(), model) {
			return jobs.Job{}, refusal.BadChoice.With("model", strings.Join(models.Names(), ", "))
		}
		open, err := store.OpenJobs[jobs.Detail](tx, e.ID)
		if err != nil {
			return jobs.Job{}, err
		}
		for _, j := range open {
			if j.Kind == jobs.DiagnosisJob && j.Detail.Model == model {
				return jobs.View(j), nil
			}
		}
		if err := s.jobs.CancelAll(tx, e.ID, jobs.DiagnosisJob, jobs.Superseded); err != nil {
			return jobs.Job{}, err
		}
		j := s.jobs.NewRow(a, e.ID, jobs.DiagnosisJob, 1)
		j.Detail.Model = model
		return s.jobs.Start(ctx, tx, j)
	})
}

func (s *Service) diagnosisStep(ctx context.Context, j *jobs.Row) error {
	var analysis *analysis.Analysis
	var clock int64
	err := s.scores.WithSitting(ctx, j.ExamID, func(sitting *scores.Sitting) error {
		analyser, err := analyserOf(sitting, j.Detail.Model)
		if err != nil {
			return err
		}
		for score := range sitting.Scores {
			analyser.Add(score)
		}
		clock = sitting.Exam.Clock
		sitting.Afterwards = func() (err error) { analysis, err = analyser.Finish(ctx); return err }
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
	return s.jobs.Commit(ctx, j, 0, func(tx *store.Tx, e *store.Exam, next *jobs.Row) error {
		next.Done, next.State = 1, jobs.Done
		return cmp.Or(tx.SaveDocument(e.ID, DiagnosisName, Diagnosis{Summary: analysis.Summary, Model: j.Detail.Model, MadeAt: s.db.Now(), Clock: clock}, time.Time{}),
			tx.SaveDocument(e.ID, DiagnosisKeyName, ids.New(), time.Time{}), tx.SetDiagnoses(e.ID, students))
	})
}

// diagnosisOf reads through the cache. The result's lists are shared, and must not be changed.
func (s *Service) diagnosisOf(tx *store.Tx, e store.Exam) (d Diagnosis, err error) {
	load := func() (d Diagnosis, weight int, err error) {
		err = tx.Document(e.ID, DiagnosisName, &d)
		return d, (1 + len(d.Classes)) * len(d.Items), err
	}
	var key string
	if err = tx.Document(e.ID, DiagnosisKeyName, &key); err == nil {
		if d, err = s.diagnoses.Get(context.Background(), key, load); err != nil {
			// The failure may be that of another caller's transaction.
			d, _, err = load()
		}
	}
	d.Stale = d.Clock != e.Clock
	return d, noDiagnosis.IfMissing(err)
}

// Diagnosis reads the latest diagnosis. Until there is one, its error has the code "no_diagnosis".
func (s *Service) Diagnosis(ctx context.Context, a access.Actor, examID string) (Diagnosis, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, papers.AnyQuestion, func(tx *store.Tx, e store.Exam, _ *papers.Paper) (Diagnosis, error) { return s.diagnosisOf(tx, e) })
}

// PracticeFor is [Service.PracticeIn] for someone who must be able to see the exam's scores.
func (s *Service) PracticeFor(ctx context.Context, a access.Actor, examID string) (*course.ExamPractice, error) {
	if err := s.papers.AuthorizeScores(ctx, a, examID); err != nil {
		return nil, err
	}
	return s.PracticeIn(ctx, examID)
}

// DiagnosisPage is the latest diagnosis with some of its students, read at one moment.
type DiagnosisPage struct {
	Diagnosis
	Students paging.List[analysis.StudentReport]
}

// Diagnoses lists students' marks, mastery and recommended practice. A nil class chooses everyone.
func (s *Service) Diagnoses(ctx context.Context, a access.Actor, examID string, class *string, page paging.Page) (DiagnosisPage, error) {
	practice, err := s.PracticeFor(ctx, a, examID)
	if err != nil {
		return DiagnosisPage{}, err
	}
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (DiagnosisPage, error) {
		d, err := s.diagnosisOf(tx, e)
		if err != nil {
			return DiagnosisPage{}, err
		}
		students, err := paging.Of(page, func(w store.Window) ([]analysis.StudentReport, error) { return tx.Diagnoses(e.ID, "", class, w) })
		for i := range students.Items {
			practice.Apply(&students.Items[i])
		}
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
func (s *Service) StudentDiagnosis(ctx context.Context, a access.Actor, examID, studentID string) (StudentDiagnosis, error) {
	practice, err := s.PracticeFor(ctx, a, examID)
	if err != nil {
		return StudentDiagnosis{}, err
	}
	return papers.ReadPinned(ctx, s.papers, a, examID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (StudentDiagnosis, error) {
		d, err := s.diagnosisOf(tx, e)
		found, foundErr := tx.Diagnoses(e.ID, studentID, nil, store.Window{Limit: 1})
		if err := cmp.Or(err, foundErr); err != nil {
			return StudentDiagnosis{}, err
		}
		if len(found) == 0 || studentID == "" {
			return StudentDiagnosis{}, scores.NoStudent.With(studentID)
		}
		practice.Apply(&found[0])
		own, err := scores.OfStudent(tx, pinned, e.ID, studentID)
		return StudentDiagnosis{d, found[0], own}, err
	})
}

var noDiagnosis = refusal.New(refusal.NotFound, "no_diagnosis", "the exam has not been diagnosed yet", "本场考试还没有生成分析报告")
