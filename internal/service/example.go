package service

import (
	"bytes"
	"cmp"
	"context"
	"path"

	"zhubi/examples"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/sheet/questionsheet"
)

func exampleFile(name string) (files.File, error) {
	data, err := examples.Files.ReadFile(path.Join(examples.PowerSystems, name))
	return files.File{Name: name, Data: data}, err
}

// CreateExample gives the actor a copy of the example exam, and starts importing its answers.
func (s *Service) CreateExample(ctx context.Context, a access.Actor) (jobs.Job, error) {
	paper, err := exampleFile("questions.csv")
	answers, answersErr := exampleFile("answers.csv")
	practice, practiceErr := exampleFile("practice.csv")
	if err := cmp.Or(err, answersErr, practiceErr); err != nil {
		return jobs.Job{}, err
	}
	questions, _, err := questionsheet.Read(paper.Name, bytes.NewReader(paper.Data))
	if err != nil {
		return jobs.Job{}, err
	}
	created, err := s.Exams.Create(ctx, a, exams.NewExam{Title: "示例：电力系统分析", Settings: grading.Settings{Ontologies: []string{examples.PowerSystems}}, Questions: lists.Map(questions, grading.QuestionOf)})
	if err != nil {
		return jobs.Job{}, err
	}
	if _, err := s.Banks.Set(ctx, a, created.ID, banks.Items{Sheet: &practice}); err != nil {
		return jobs.Job{}, err
	}
	upload, err := s.Imports.Upload(ctx, a, created.ID, answers.Stream())
	if err != nil {
		return jobs.Job{}, err
	}
	return s.Imports.StartImport(ctx, a, created.ID, upload, imports.ImportOptions{})
}
