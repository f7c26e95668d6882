package secondmarker

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/internal/llm/drafts"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
)

// SchemeDraft is a scheme that the teacher has yet to accept.
type SchemeDraft struct {
	Points   []drafts.Point   `json:"points"`
	Question grading.Question `json:"question" doc:"The question with the draft as its first reference, and the drafted knowledge points if it had none. Edit and save it to accept."`
	// KnowledgePoints are given apart, since those that the question has stay.
	KnowledgePoints []string `json:"knowledge_points"`
}

// DraftScheme drafts scoring points from a question's first reference. It sends no answer, and stores nothing.
func (s *Service) DraftScheme(ctx context.Context, a access.Actor, examID, questionID string) (SchemeDraft, error) {
	paper, err := s.papers.Draft(ctx, a, examID)
	if err := cmp.Or(access.Authorize(ctx, s.db, a, examID, access.CanEdit), err); err != nil {
		return SchemeDraft{}, err
	}
	q, err := paper.Question(questionID)
	kit, kitErr := s.grading.ToolkitFor(ctx, a.User.SchoolID, paper.Settings)
	client, clientErr := s.llm.Client(ctx, a.User.SchoolID)
	if err := cmp.Or(err, kitErr, clientErr); err != nil {
		return SchemeDraft{}, err
	}
	c, err := kit.Compile(ctx, []grading.Question{q})
	if err != nil {
		return SchemeDraft{}, err
	}
	draft, err := llmhost.Wait(ctx, func(ctx context.Context) (drafts.Scheme, error) {
		return drafts.DraftScheme(ctx, client.Client, c.Marker(q.ID), drafts.Concepts(kit.Ontology, q.Exam().Question))
	})
	if err != nil {
		return SchemeDraft{}, err
	}
	if q.References = slices.Concat([]string{draft.Reference}, q.References[1:]); len(q.KnowledgePoints) == 0 {
		q.KnowledgePoints = draft.KnowledgePoints
	}
	return SchemeDraft{draft.Points, q, append([]string{}, draft.KnowledgePoints...)}, nil
}

// CommentDraft is a comment that the teacher has yet to give.
type CommentDraft struct {
	Comment string `json:"comment" doc:"It is stored nowhere. No student sees it unless the teacher gives it with a mark."`
}

// DraftComment drafts a comment on one scored answer. That sends the answer, so the exam must have the second marker on.
func (s *Service) DraftComment(ctx context.Context, a access.Actor, examID string, cell scores.Cell) (CommentDraft, error) {
	score, err := s.scores.Get(ctx, a, examID, cell)
	paper, paperErr := s.papers.Draft(ctx, a, examID)
	if err := cmp.Or(access.Authorize(ctx, s.db, a, examID, access.CanEdit), err, paperErr); err != nil {
		return CommentDraft{}, err
	}
	q, err := paper.Question(cell.QuestionID)
	client, clientErr := s.llm.Client(ctx, a.User.SchoolID)
	switch err := cmp.Or(err, clientErr); {
	case err != nil:
		return CommentDraft{}, err
	case paper.Settings.SecondMarker == nil:
		return CommentDraft{}, notOn.With()
	case score.Score == nil || grader.IsBlank(score.Answer):
		return CommentDraft{}, nothingToCommentOn.With()
	}
	comment, err := llmhost.Wait(ctx, func(ctx context.Context) (string, error) {
		return drafts.DraftComment(ctx, client.Client, q.Exam().Question, score.Exam())
	})
	return CommentDraft{comment}, err
}

var (
	notOn              = refusal.New(refusal.Conflict, "second_marker_off", "this sends an answer to the language model, so turn the second marker on for the exam first", "起草评语要把作答发给大模型，请先在这场考试的“大模型”页开启")
	nothingToCommentOn = refusal.New(refusal.Conflict, "nothing_to_comment_on", "only a written answer that has a score can be given a drafted comment", "这份作答是空白或还没有分数，无法起草评语")
)
