package api

import (
	"context"
	"net/http"

	"zhubi/internal/exam/design"
	"zhubi/internal/service/access"
	"zhubi/internal/service/designs"
)

// UnderModel is an exam's paper under a model of diagnosis.
type UnderModel struct {
	InExam
	Model string `query:"model" doc:"Any model that zhubi design takes; rp-dina by default."`
}

func (r *routes) design() {
	const tag = "Test design"
	handle(r, route{id: "check-paper", method: http.MethodGet, path: "/exams/{exam}/completeness", tag: tag,
		summary: "Find the knowledge states that the paper cannot tell apart, and the questions to add"},
		func(ctx context.Context, a access.Actor, in *UnderModel) (*design.PaperCheck, error) {
			return r.service.Designs.CheckPaper(ctx, a, in.Exam, in.Model)
		})
	handle(r, route{id: "pick-test", method: http.MethodGet, path: "/exams/{exam}/shortest-test", tag: tag,
		summary: "Pick the fewest questions that diagnose all that the paper does, and simulate both"},
		func(ctx context.Context, a access.Actor, in *struct {
			UnderModel
			MaxError float64 `query:"max_error" doc:"The highest slip or guess to simulate; 0.15 by default."`
		}) (designs.ShortestTest, error) {
			return r.service.Designs.PickTest(ctx, a, in.Exam, in.Model, in.MaxError)
		})
	handle(r, route{id: "design-test", method: http.MethodPost, path: "/design", tag: tag, pure: true,
		summary: "Find the simplest complete Q matrices of a hierarchy"},
		func(ctx context.Context, a access.Actor, in *struct{ Body designs.DesignRequest }) (designs.Design, error) {
			return r.service.Designs.DesignTest(ctx, a, in.Body)
		})
	handleRaw(r, route{id: "design-sheet", method: http.MethodPost, path: "/design/sheet", tag: tag, pure: true,
		summary: "Download one of a design's matrices as a question sheet to fill in"},
		func(_ context.Context, a access.Actor, in *struct{ Body designs.SheetRequest }) (*download, error) {
			export, err := designs.QuestionSheet(a, in.Body)
			return newDownload(export.ContentType, export.File), err
		})
}
