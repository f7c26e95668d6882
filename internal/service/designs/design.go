package designs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"zhubi/cdm"
	cdmdesign "zhubi/cdm/design"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet/matrixsheet"
)

// Outline is a paper with its knowledge points, as its analysis reads them.
type Outline struct {
	Questions []exam.Question
	Syllabus  design.Syllabus
	Notes     []problem.Note
}

// OutlineOf finds the knowledge points of a compiled paper.
func OutlineOf(kit *grading.Toolkit, compiled *exam.Paper) (o Outline) {
	o.Questions, o.Syllabus, o.Notes = design.WithKnowledge(compiled.Questions(), kit.Ontology, kit.Segmenter())
	return o
}

// studyDraft runs a search on an exam's paper as edited.
func studyDraft[T any](ctx context.Context, s *Service, a access.Actor, examID string, study func(Outline) (T, error)) (nothing T, _ error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return nothing, err
	}
	kit, err := s.grading.ToolkitFor(ctx, a.User.SchoolID, draft.Settings)
	if err != nil {
		return nothing, err
	}
	c, err := kit.Compile(ctx, draft.Questions)
	if err != nil {
		return nothing, err
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return nothing, err
	}
	defer release()
	return study(OutlineOf(kit, c.Paper))
}

// CheckPaper answers "can this paper diagnose?" under one of [design.Models], or the first if model is empty.
func (s *Service) CheckPaper(ctx context.Context, a access.Actor, examID, model string) (*design.PaperCheck, error) {
	return studyDraft(ctx, s, a, examID, func(o Outline) (*design.PaperCheck, error) {
		check, err := design.CheckPaper(o.Questions, o.Syllabus, model)
		if err == nil {
			check.Notes = append(check.Notes, o.Notes...)
		}
		return check, err
	})
}

// Accuracy is how often simulated students are diagnosed rightly.
type Accuracy struct {
	PMR float64 `json:"pmr" doc:"The share of students whose whole knowledge state is found."`
	MMR float64 `json:"mmr" doc:"The share of their knowledge points."`
}

// ShortestTest is the fewest of an exam's questions that tell apart all that the whole paper does.
type ShortestTest struct {
	Questions []string  `json:"question_ids"`
	Complete  bool      `json:"complete"`
	Accuracy  *Accuracy `json:"accuracy" doc:"Null if the simulation would take too long."`
	Whole     *Accuracy `json:"whole_paper_accuracy"`
	MaxError  float64   `json:"max_error"`
	// Notes are about the chosen questions.
	Notes []problem.Note `json:"notes"`
}

// PickTest treats an exam's paper as a bank. Slips and guesses are simulated up to maxError, or [DefaultMaxError].
func (s *Service) PickTest(ctx context.Context, a access.Actor, examID, model string, maxError float64) (ShortestTest, error) {
	return studyDraft(ctx, s, a, examID, func(o Outline) (ShortestTest, error) {
		picked, check, err := design.PickTest(o.Questions, o.Syllabus, model)
		if err != nil {
			return ShortestTest{}, err
		}
		maxError = cmp.Or(maxError, DefaultMaxError)
		accuracies, err := simulate(ctx, o.Syllabus, model, maxError, o.Questions, picked)
		ids := lists.Map(picked, func(q exam.Question) string { return q.ID })
		return ShortestTest{ids, check.Complete, accuracies[1], accuracies[0], maxError, check.Notes}, err
	})
}

const (
	// DefaultMaxError is the highest slip or guess in a simulation.
	DefaultMaxError = 0.15
	// MaxCopies is how often a design can be repeated in a simulated test.
	MaxCopies      = 10
	simulationTime = 10 * time.Second
)

// simulate gives each test's accuracy, or nil for those that are too large, or that there was no time for.
func simulate(ctx context.Context, syllabus design.Syllabus, model string, maxError float64, tests ...[]exam.Question) ([]*Accuracy, error) {
	timed, cancel := context.WithTimeout(ctx, simulationTime)
	defer cancel()
	accuracies := make([]*Accuracy, len(tests))
	for i, test := range tests {
		found, err := design.SimulatePaper(timed, test, syllabus, model, cdmdesign.Simulation{Students: 200, Replications: 25, High: maxError, Seed: 1})
		switch {
		case err == nil:
			accuracies[i] = &Accuracy{found.PMR, found.MMR}
		case !errors.Is(err, context.DeadlineExceeded) && refusal.Explain(err).Code != "too_many_questions":
			return accuracies, err
		}
	}
	return accuracies, ctx.Err()
}

// DesignRequest names the knowledge points to diagnose. Their prerequisites come from a hierarchy or from ontologies.
type DesignRequest struct {
	Points     []string   `json:"knowledge_points,omitempty" doc:"With ontologies, the concepts to keep: by default all that have a prerequisite link."`
	Hierarchy  []cdm.Link `json:"hierarchy,omitempty"`
	Ontologies []string   `json:"ontologies,omitempty" doc:"Each NAME or NAME@VERSION, instead of a hierarchy."`
	Count      int        `json:"count,omitempty" doc:"The most structured matrices, and unstructured ones for each; 3 by default."`
	All        bool       `json:"all,omitempty" doc:"List every matrix, and simulate none."`
	Copies     int        `json:"copies,omitempty" doc:"How many questions of each kind a simulated test has; 1 by default."`
	MaxError   float64    `json:"max_error,omitempty" doc:"The highest slip or guess to simulate; 0.15 by default."`
	// Sheet is a hierarchy as `zhubi design --hierarchy` takes it.
	Sheet *files.File `json:"-"`
}

// Design is the shortest complete tests, with how well they diagnose.
type Design struct {
	design.Blueprint
	Accuracy             []*Accuracy      `json:"accuracy" doc:"For each structured matrix in turn; null if the simulation would take too long."`
	ReachabilityAccuracy *Accuracy        `json:"reachability_accuracy"`
	Warnings             []refusal.Notice `json:"warnings"`
}

// DesignTest finds simplest complete Q matrices as `zhubi design` does, and stores nothing.
func (s *Service) DesignTest(ctx context.Context, a access.Actor, request DesignRequest) (Design, error) {
	if err := a.Require(access.Teacher, access.Expert); err != nil {
		return Design{}, err
	}
	if request.Copies < 0 || request.Copies > MaxCopies {
		return Design{}, badCopies.With(MaxCopies)
	}
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return Design{}, err
	}
	defer release()
	syllabus, warnings, err := s.syllabusOf(ctx, a, request)
	if err != nil {
		return Design{}, err
	}
	blueprint, err := design.NewBlueprint(syllabus, design.Options{Count: request.Count, All: request.All})
	if err != nil {
		return Design{}, err
	}
	d := Design{Blueprint: *blueprint, Accuracy: []*Accuracy{}, Warnings: warnings}
	if request.All {
		return d, nil
	}
	repeated := func(items [][]string) []exam.Question {
		return slices.Repeat(design.OutlineQuestions(items), max(1, request.Copies))
	}
	tests := lists.Map(blueprint.Structured, func(m design.BlueprintMatrix) []exam.Question { return repeated(m.Items) })
	accuracies, err := simulate(ctx, syllabus, "", cmp.Or(request.MaxError, DefaultMaxError), append(tests, repeated(blueprint.Reachability))...)
	d.Accuracy, d.ReachabilityAccuracy = accuracies[:len(tests)], accuracies[len(tests)]
	return d, err
}

func (s *Service) syllabusOf(ctx context.Context, a access.Actor, request DesignRequest) (design.Syllabus, []refusal.Notice, error) {
	syllabus := design.Syllabus{Points: lists.Map(request.Points, strings.TrimSpace), Links: request.Hierarchy}
	for _, name := range slices.Concat(syllabus.Points, cdm.LinkedPoints(syllabus.Links)) {
		if err := limits.CheckName("knowledge_point", name, true); err != nil {
			return syllabus, nil, err
		}
	}
	linked, byOntology := len(syllabus.Links) > 0, len(request.Ontologies) > 0
	switch file := request.Sheet; {
	case linked && byOntology || file != nil && (linked || byOntology):
		return syllabus, nil, twoHierarchies.With()
	case byOntology:
		o, err := s.grading.Ontology(ctx, a, request.Ontologies...)
		if err != nil {
			return syllabus, nil, err
		}
		syllabus, notes, err := design.OntologySyllabus(o, syllabus.Points)
		return syllabus, lists.Map(notes, refusal.NoticeOfNote), err
	case file != nil:
		if err := limits.CheckFile(file.Data); err != nil {
			return syllabus, nil, err
		}
		points, links, warnings, err := matrixsheet.ReadHierarchy(file.Name, bytes.NewReader(file.Data))
		whole := design.Syllabus{Points: points, Links: links}
		if err == nil && len(syllabus.Points) > 0 {
			whole, err = whole.Among(syllabus.Points)
		}
		return whole, refusal.Notices(warnings), err
	}
	return syllabus, []refusal.Notice{}, nil
}

var (
	badCopies      = refusal.New(refusal.Invalid, "bad_copies", "copies must be from 1 to %d", "每种题的道数必须在 1 到 %d 之间")
	twoHierarchies = refusal.New(refusal.Invalid, "two_hierarchies", "give a hierarchy or ontologies, not both", "先修关系只能有一个来源：直接填写、上传表格或取自本体")
)
