// Package secondmarker lets a teacher turn a language model on for an exam, see what it would be sent, try it, see how
// it does, and have it draft for her.
package secondmarker

import (
	"context"

	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service is the teacher's side of the second marker. A regrade is what puts it into the scores.
type Service struct {
	db      *storage.DB
	heavy   limits.Slots
	llm     *llmhost.Host
	grading *grading.Service
	jobs    *jobs.Service
	papers  *papers.Service
	scores  *scores.Service
	asking  *asking.Service
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, heavy limits.Slots, llm *llmhost.Host, grading *grading.Service, queue *jobs.Service, papers *papers.Service, scores *scores.Service, asking *asking.Service) *Service {
	s := &Service{db: db, heavy: heavy, llm: llm, grading: grading, jobs: queue, papers: papers, scores: scores, asking: asking}
	queue.Handle(jobs.TryJob, s.tryStep)
	return s
}

// Set turns the second marker on for an exam, changes its settings, or with nil turns it off. Stored scores wait for a
// regrade, but the cap holds, and nothing more is sent, at once.
func (s *Service) Set(ctx context.Context, a access.Actor, examID string, settings *grading.SecondMarker) error {
	return access.ErrorOf(access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (access.None, error) {
		_, err := s.papers.EditDraft(tx, e, func(draft *papers.Paper) error {
			old := draft.Settings
			if draft.Settings.SecondMarker = settings; settings != nil {
				for id := range settings.QuestionNotes {
					if _, err := draft.Question(id); err != nil {
						return err
					}
				}
			}
			return s.grading.CheckTurningOn(tx, e.SchoolID, old, draft.Settings)
		})
		return access.None{}, err
	}))
}

// proposed returns the paper that a regrade would put to the model, had the teacher turned it on. It has no examples.
func (s *Service) proposed(tx *store.Tx, e store.Exam) (*papers.Paper, error) {
	draft, err := s.papers.Get(tx, e.DraftID)
	if err != nil {
		return nil, err
	}
	p := draft.Successor()
	if p.ExamID = e.ID; p.Settings.SecondMarker == nil {
		p.Settings.SecondMarker = &grading.SecondMarker{}
	}
	if p.Versions, err = s.grading.Resolve(tx, e.SchoolID, p.Settings); err != nil {
		return nil, err
	}
	return p, p.Versions.NeedSecond()
}
