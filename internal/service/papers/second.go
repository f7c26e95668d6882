package papers

import (
	"context"
	"errors"

	"zhubi/grader/opinion"
	"zhubi/internal/lists"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/storage"
)

// keptVerdicts are an exam's own. Grading only looks them up.
type keptVerdicts struct {
	db     *storage.DB
	examID string
}

func (k keptVerdicts) Find(ctx context.Context, keys []second.Key) ([]opinion.Verdict, error) {
	found, err := k.db.Peek(ctx).Verdicts(k.examID, keys)
	return lists.Map(keys, func(key second.Key) opinion.Verdict { return found[key].Verdict }), err
}

func (keptVerdicts) Keep(context.Context, second.Key, opinion.Verdict) error {
	return errors.ErrUnsupported
}

func (s *Service) record(p *Paper) second.Record {
	return second.Record{Model: p.Versions.Second.Model, Store: keptVerdicts{s.db, p.ExamID}}
}

// lessonKey names what a paper learns from its marks. With a second marker, that changes as the verdicts on the trials
// and on the marked answers come in.
func (s *Service) lessonKey(ctx context.Context, p *Paper) (string, error) {
	if p.Versions.Second == nil {
		return p.ID, nil
	}
	unmarked, err := s.CompileUnmarked(ctx, p)
	if err != nil {
		return "", err
	}
	var queries []opinion.Query
	for _, q := range p.Questions {
		queries = append(queries, unmarked.Marker(q.ID).TrialQueries()...)
	}
	for _, answer := range p.marked() {
		if brief := unmarked.Marker(answer.QuestionID).Brief(); brief != nil {
			queries = append(queries, opinion.Query{Brief: brief, Answer: answer.Text})
		}
	}
	verdicts, err := s.record(p).Verdicts(ctx, queries)
	return ids.Fingerprint(p.ID, verdicts), err
}
