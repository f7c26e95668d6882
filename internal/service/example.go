package service

import (
	"bytes"
	"context"
	"path"

	"zhubi/examples"
	"zhubi/internal/sheet/questionsheet"
)

func exampleFile(name string) (File, error) {
	data, err := examples.Files.ReadFile(path.Join(examples.PowerSystems, name))
	return File{name, data}, err
}

// CreateExample gives the actor a copy of the example exam, and starts importing its answers.
func (s *Service) CreateExample(ctx context.Context, a Actor) (Job, error) {
	paper, err := exampleFile("questions.csv")
	answers, answersErr := exampleFile("answers.csv")
	practice, practiceErr := exampleFile("practice.csv")
	if err := firstError(err, answersErr, practiceErr); err != nil {
		return Job{}, err
	}
	questions, _, err := questionsheet.Read(paper.Name, bytes.NewReader(paper.Data))
	if err != nil {
		return Job{}, err
	}
	created, err := s.CreateExam(ctx, a, NewExam{"示例：电力系统分析", Settings{Ontologies: []string{examples.PowerSystems}}, mapped(questions, QuestionOf)})
	if err != nil {
		return Job{}, err
	}
	if _, err := s.SetBank(ctx, a, created.ID, practice); err != nil {
		return Job{}, err
	}
	upload, err := s.Upload(ctx, a, created.ID, answers)
	if err != nil {
		return Job{}, err
	}
	return s.StartImport(ctx, a, created.ID, upload, ImportOptions{})
}
