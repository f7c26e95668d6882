package asking

import (
	"context"
	"errors"
	"slices"
	"time"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// ledger is the [second.Store] of one exam. It finds what any exam of the school has paid for.
type ledger struct {
	db    *storage.DB
	paper *papers.Paper
	// jobID is empty where nothing is to be written.
	jobID string
	// trials are the digests of the texts that are no student's.
	trials map[string]bool
}

// Record returns what a paper's model has said in the school, and writes nothing.
func (s *Service) Record(p *papers.Paper) second.Record {
	return second.Record{Model: p.Versions.Second.Model, Store: ledger{db: s.db, paper: p}}
}

func (s *Service) ledgerFor(j *jobs.Row, p *papers.Paper, seconded *exam.Paper) ledger {
	l := ledger{s.db, p, j.ID, map[string]bool{}}
	for _, q := range p.Questions {
		for _, query := range seconded.Marker(q.ID).TrialQueries() {
			l.trials[second.AnswerDigest(query.Answer)] = true
		}
	}
	return l
}

func (l ledger) Find(ctx context.Context, keys []second.Key) ([]opinion.Verdict, error) {
	found, err := l.db.Peek(ctx).Verdicts(l.paper.ExamID, keys)
	if err != nil {
		return nil, err
	}
	missing := slices.DeleteFunc(slices.Clone(keys), func(key second.Key) bool { return found[key].Findings != nil })
	others, err := l.db.Peek(ctx).SchoolVerdicts(l.paper.Versions.School, missing)
	var borrowed []store.Verdict
	for _, key := range missing {
		if v, known := others[key]; known {
			found[key], borrowed = v, append(borrowed, v)
		}
	}
	if err == nil && borrowed != nil && l.jobID != "" {
		err = l.keep(ctx, borrowed...)
	}
	return lists.Map(keys, func(key second.Key) opinion.Verdict { return found[key].Verdict }), err
}

func (l ledger) Keep(ctx context.Context, key second.Key, verdict opinion.Verdict) error {
	return l.keep(ctx, store.Verdict{Key: key, Verdict: verdict})
}

// keep needs the job to exist. Deleting a student deletes it, so a reply that was on its way leaves nothing behind.
func (l ledger) keep(ctx context.Context, verdicts ...store.Verdict) error {
	return l.db.Write(ctx, func(tx *store.Tx) error {
		e, err := tx.LockExam(l.paper.ExamID, "", 0)
		if err == nil {
			_, err = store.ReadJob[struct{}](tx, l.jobID)
		}
		for _, v := range verdicts {
			if v.Trial = l.trials[v.Answer]; err == nil {
				err = tx.KeepVerdict(e, v)
			}
		}
		return err
	})
}

// Usage counts all that an exam has asked of the language model.
type Usage struct {
	Requests int `json:"requests"`
	Tokens   int `json:"tokens" doc:"As the model's server counted them."`
}

const usageName = "second-marker-usage"

// UsageOf reads an exam's usage.
func UsageOf(tx *store.Tx, examID string) (u Usage, err error) {
	if err = tx.Document(examID, usageName, &u); errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return u, err
}

// addUsage needs the exam's lock.
func addUsage(tx *store.Tx, examID string, more Usage) error {
	u, err := UsageOf(tx, examID)
	if err != nil || more == (Usage{}) {
		return err
	}
	return tx.SaveDocument(examID, usageName, Usage{u.Requests + more.Requests, u.Tokens + more.Tokens}, time.Time{})
}
