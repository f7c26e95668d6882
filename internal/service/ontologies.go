package service

import (
	"context"

	"zhubi/internal/exam"
	"zhubi/ontology"
)

// OntologyCheck says what was understood of an ontology, and what its author should look at.
type OntologyCheck struct {
	ontology.Report
	Problems []Notice `json:"problems" doc:"The gravest first."`
}

// CheckOntology reads a file without storing it, so that its predicates can be mapped first.
// Unlike [Service.AddDictionary], it also reports on a file that has no concepts.
func (s *Service) CheckOntology(ctx context.Context, a Actor, file NewDictionary) (OntologyCheck, error) {
	if err := firstError(a.Require(Teacher, Expert), checkFile(file.Content)); err != nil {
		return OntologyCheck{}, err
	}
	release, err := s.heavy.take(ctx)
	if err != nil {
		return OntologyCheck{}, err
	}
	defer release()
	pack, err := readPack(file)
	if err != nil {
		return OntologyCheck{}, err
	}
	report := pack.Check()
	return OntologyCheck{report, notices(exam.OntologyProblems(report))}, nil
}

// OntologyReport checks a stored ontology, named NAME or NAME@VERSION.
func (s *Service) OntologyReport(ctx context.Context, a Actor, reference string) (OntologyCheck, error) {
	d, content, err := s.DictionaryFile(ctx, a, OntologyKind, reference)
	if err != nil {
		return OntologyCheck{}, err
	}
	return s.CheckOntology(ctx, a, NewDictionary{d.Kind, d.Name, content, d.Predicates})
}

// Ontology returns ontologies merged, for browsing. Each is named NAME or NAME@VERSION.
func (s *Service) Ontology(ctx context.Context, a Actor, references ...string) (*ontology.Ontology, error) {
	kit, err := s.permittedToolkit(ctx, a, Settings{Ontologies: references})
	if err != nil {
		return nil, err
	}
	return kit.ontology, nil
}
