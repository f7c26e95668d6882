package dictionaries

import (
	"cmp"
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/ontology"
)

// OntologyCheck says what was understood of an ontology, and what its author should look at.
type OntologyCheck struct {
	ontology.Report
	Problems []refusal.Notice `json:"problems" doc:"The gravest first."`
}

// CheckOntology reads a file without storing it, so that its predicates can be mapped first.
// Unlike [Service.Add], it also reports on a file that has no concepts.
func (s *Service) CheckOntology(ctx context.Context, a access.Actor, file NewDictionary) (OntologyCheck, error) {
	if err := cmp.Or(a.Require(access.Teacher, access.Expert), limits.CheckFile(file.Content)); err != nil {
		return OntologyCheck{}, err
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return OntologyCheck{}, err
	}
	defer release()
	pack, err := ReadPack(file)
	if err != nil {
		return OntologyCheck{}, err
	}
	report := pack.Check()
	return OntologyCheck{report, refusal.Notices(exam.OntologyProblems(report))}, nil
}

// OntologyReport checks a stored ontology, named NAME or NAME@VERSION.
func (s *Service) OntologyReport(ctx context.Context, a access.Actor, reference string) (OntologyCheck, error) {
	d, content, err := s.File(ctx, a, OntologyKind, reference)
	if err != nil {
		return OntologyCheck{}, err
	}
	return s.CheckOntology(ctx, a, NewDictionary{d.Kind, d.Name, content, d.Predicates})
}
