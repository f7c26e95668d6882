package grading

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/verdicts"
)

// Question is one question of a paper.
type Question struct {
	ID              string      `json:"id"`
	Text            string      `json:"question"`
	Material        string      `json:"material,omitempty" doc:"A passage that the question is about, which other questions may share."`
	MaxScore        float64     `json:"max_score"`
	References      []string    `json:"references"`
	Type            grader.Type `json:"type,omitempty" doc:"Inferred from the references when absent."`
	Step            float64     `json:"step,omitempty"`
	PartialScore    *float64    `json:"partial_score,omitempty"`
	AnyOrder        bool        `json:"any_order,omitempty"`
	Optional        bool        `json:"optional,omitempty"`
	KnowledgePoints []string    `json:"knowledge_points,omitempty"`
	ExternalID      string      `json:"external_id,omitempty"`
	Version         string      `json:"version" doc:"A digest of the other fields. Give it back when editing."`
}

// QuestionOf converts a question that was read from a file.
func QuestionOf(q exam.Question) Question {
	return Question{q.ID, q.Text, q.Material, q.MaxScore, q.References, q.Type, q.Step, q.PartialScore, q.AnyOrder, q.Optional, q.KnowledgePoints, "", ""}
}

// Exam converts the question to the pipeline's type.
func (q Question) Exam() exam.Question {
	return exam.Question{ID: q.ID, KnowledgePoints: q.KnowledgePoints, Optional: q.Optional, Question: grader.Question{
		Text: q.Text, Material: q.Material, MaxScore: q.MaxScore, Step: q.Step, Type: q.Type, References: q.References, PartialScore: q.PartialScore, AnyOrder: q.AnyOrder,
	}}
}

// Scoring is equal for two questions that score alike.
func (q Question) Scoring() string {
	q.KnowledgePoints, q.ExternalID, q.Version = nil, "", ""
	return ids.Fingerprint(q)
}

// TextBytes is the length of the questions' text.
func TextBytes(questions []Question) (n int) {
	for _, q := range questions {
		n += len(q.ID) + len(q.Text) + len(q.Material)
		for _, text := range slices.Concat(q.References, q.KnowledgePoints) {
			n += len(text) + 1
		}
	}
	return n
}

// CheckSize refuses a paper that is past the limits.
func CheckSize(questions []Question) error {
	switch {
	case len(questions) > limits.MaxQuestions:
		return refusal.TooManyItems.With("questions", limits.MaxQuestions)
	case TextBytes(questions) > limits.MaxPaperBytes:
		return refusal.TooManyBytes.With("paper", limits.MaxPaperBytes>>20)
	}
	return nil
}

// Compiled is a paper ready to grade.
type Compiled struct {
	*exam.Paper
	// Given are the questions as given, but tidied and with their versions.
	Given []Question
	// guesses name the types that were not understood.
	guesses []problem.Problem
	// verdicts are those on the marked answers that a paper has learnt from without storing anything.
	verdicts *verdicts.Store
}

// Compile returns a paper that has learnt from no marks.
func (kit *Toolkit) Compile(ctx context.Context, questions []Question) (Compiled, error) {
	if err := CheckSize(questions); err != nil {
		return Compiled{}, err
	}
	return kit.Compiled.Get(ctx, ids.Fingerprint(questions), func() (c Compiled, weight int, err error) {
		c.Given = make([]Question, len(questions))
		for i, q := range questions {
			if err := cmp.Or(limits.CheckName("a question's id", q.ID, true), limits.CheckName("external_id", q.ExternalID, false)); err != nil {
				return c, 0, err
			}
			kind, known := headings.ParseType(string(q.Type))
			if !known {
				c.guesses = append(c.guesses, unknownType.Problem(q.ID))
			}
			q.ID, q.Type, q.References, q.Version = strings.TrimSpace(q.ID), kind, append([]string{}, q.References...), ""
			q.Version = ids.Version(q)
			c.Given[i] = q
		}
		c.Paper, err = exam.NewPaper(ctx, kit.grader, lists.Map(c.Given, Question.Exam))
		return c, TextBytes(questions) + 512*len(questions), err
	})
}

// CheckQuestions refuses questions that cannot be graded, which does not depend on the dictionaries.
func (s *Service) CheckQuestions(ctx context.Context, schoolID string, questions []Question) (Compiled, error) {
	kit, err := s.ToolkitFor(ctx, schoolID, Settings{})
	if err != nil {
		return Compiled{}, err
	}
	return kit.Compile(ctx, questions)
}

var unknownType = refusal.New(refusal.Invalid, "unknown_type", "question %q: its type is not a known name, so it was inferred from the references", "第 %s 题：无法识别题型，已根据参考答案推断")
