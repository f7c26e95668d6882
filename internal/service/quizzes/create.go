package quizzes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/designs"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
	"zhubi/nlp"
)

// Where a quiz's slips and guesses come from.
const (
	AssumedParameters = "assumed"
	FittedParameters  = "fitted"
)

// fittedStudents bounds the scores that a quiz's model is fitted to, so that a request can wait for it.
const fittedStudents = 5000

// NewQuiz describes a quiz to make from an exam's questions.
type NewQuiz struct {
	Title          string           `json:"title"`
	Points         []string         `json:"knowledge_points,omitempty" doc:"Ask only the questions that need no other points. By default, all."`
	Parameters     string           `json:"parameters,omitempty" enum:"assumed,fitted" doc:"By default fitted to the exam's scores if every question has enough of them, and otherwise assumed."`
	Options        adaptive.Options `json:"options,omitzero" doc:"The seed is ignored: each attempt draws its own."`
	ShowReferences bool             `json:"show_references,omitempty" doc:"A student who has finished sees their scores and the references through their link."`
	ForLinks       bool             `json:"for_links,omitempty" doc:"Leave out the questions without a stem, which a student's link could not show."`
}

// quizPlan is a quiz on its way to being stored.
type quizPlan struct {
	NewQuiz
	designs.Outline
	// source is the exam's pinned paper.
	source   *papers.Paper
	model    *cdm.Model
	warnings []refusal.Notice
}

// Create makes an adaptive test from the questions, dictionaries and marked examples behind an exam's scores.
// It keeps them as they are now, whatever becomes of the exam's paper.
func (s *Service) Create(ctx context.Context, a access.Actor, examID string, request NewQuiz) (Quiz, error) {
	if err := cmp.Or(access.Authorize(ctx, s.db, a, examID, access.CanEdit), limits.CheckName("title", request.Title, true)); err != nil {
		return Quiz{}, err
	}
	if !slices.Contains([]string{"", AssumedParameters, FittedParameters}, request.Parameters) {
		return Quiz{}, refusal.BadChoice.With("parameters", "assumed, fitted")
	}
	plan := &quizPlan{NewQuiz: request}
	if err := s.planQuiz(ctx, examID, plan); err != nil {
		return Quiz{}, err
	}
	plan.Options.Seed = 0
	engine, err := quiz.New(plan.model, plan.Options)
	if err != nil {
		return Quiz{}, err
	}
	p := plan.paper()
	row := quizRow{ID: ids.New(), ExamID: examID, PaperID: p.ID, CreatedAt: s.db.Now(), Body: QuizSettings{
		strings.TrimSpace(request.Title), plan.model.Points, len(p.Questions), engine.Options(), plan.model.FittedTo, request.ShowReferences,
		p.Versions, a.Signature(), plan.warnings,
	}}
	return access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (Quiz, error) {
		last, err := store.Quizzes[access.None](tx, e.ID, store.Window{Offset: MaxQuizzes - 1, Limit: 1})
		switch {
		case err != nil:
			return Quiz{}, err
		case len(last) > 0:
			return Quiz{}, tooManyQuizzes.With(MaxQuizzes)
		case e.PinnedID != plan.source.ID:
			// The new paper may have lost a deleted student's examples, or let go of a dictionary.
			return Quiz{}, refusal.ErrBusy()
		}
		if err := cmp.Or(p.Add(tx, e.ID), store.AddQuiz(tx, row, plan.model)); err != nil {
			return Quiz{}, err
		}
		return describeQuiz(tx, row)
	})
}

func (s *Service) planQuiz(ctx context.Context, examID string, plan *quizPlan) error {
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return err
	}
	defer release()
	return s.scores.WithSitting(ctx, examID, func(st *scores.Sitting) (err error) {
		plan.Outline = designs.OutlineOf(st.Kit, st.Compiled)
		plan.source = st.Pinned
		if err = plan.assume(); err == nil {
			err = s.checkUnedited(st, plan.Questions)
		}
		if err == nil && plan.Parameters != AssumedParameters {
			data := plan.scores(st)
			st.Afterwards = func() error { return plan.fit(ctx, data) }
		}
		return err
	})
}

// checkUnedited keeps a quiz from marking by a reference that its teacher has since corrected.
func (s *Service) checkUnedited(st *scores.Sitting, chosen []exam.Question) error {
	state, err := s.exams.Describe(st.Tx, st.Exam)
	for _, q := range chosen {
		if slices.Contains(state.Pending.Edited, q.ID) {
			return regradeBeforeQuiz.With(q.ID)
		}
	}
	return err
}

// assume chooses the questions, and models them without any scores.
func (plan *quizPlan) assume() error {
	var asked []string
	if len(plan.Points) > 0 {
		chosen, err := plan.Syllabus.Among(plan.Points)
		if err != nil {
			return err
		}
		asked = chosen.Points
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q exam.Question) bool {
			return slices.ContainsFunc(q.KnowledgePoints, func(point string) bool {
				return !slices.ContainsFunc(chosen.Points, func(kept string) bool { return nlp.Fold(kept) == nlp.Fold(point) })
			})
		})
	}
	var stemless []string
	if plan.ForLinks {
		stemless = withoutStems(plan.Questions)
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q exam.Question) bool { return slices.Contains(stemless, q.ID) })
		if stemless != nil && len(plan.Questions) == 0 {
			return noStems.With(problem.SomeOf(stemless, problem.MostListed))
		}
	}
	// The library would take a bank without references for one that is marked elsewhere.
	if !slices.ContainsFunc(plan.Questions, func(q exam.Question) bool { return len(q.References) > 0 }) {
		plan.Questions = nil
	}
	model, notes, err := design.AssumedModel(plan.Questions, plan.Syllabus)
	if err != nil {
		return err
	}
	untested := slices.DeleteFunc(slices.Clone(asked), func(point string) bool { return slices.Contains(model.Points, point) })
	leftOut := problem.NoteOnNames(problem.NoteOnNames(nil, pointsLeftOut, untested), stemlessLeftOut, stemless)
	plan.model, plan.warnings = model, lists.Map(slices.Concat(leftOut, plan.Notes, notes), refusal.NoticeOfNote)
	plan.Questions = slices.DeleteFunc(plan.Questions, func(q exam.Question) bool {
		return !slices.ContainsFunc(model.Items, func(item cdm.ItemModel) bool { return item.ID == q.ID })
	})
	syllabus, err := plan.Syllabus.Among(model.Points)
	if err != nil {
		return err
	}
	check, err := design.CheckPaper(plan.Questions, syllabus, "")
	if err == nil && !check.Complete {
		plan.warnings = append(plan.warnings, refusal.NoticeOfNote(check.Verdict))
	}
	return err
}

// withoutStems lists the questions that say nothing to a student, whose page shows no pictures.
func withoutStems(questions []exam.Question) (ids []string) {
	for _, q := range questions {
		if strings.TrimSpace(exam.PictureTag.ReplaceAllString(q.Text, "")) == "" {
			ids = append(ids, q.ID)
		}
	}
	return ids
}

// scores reads the exam's scores on the chosen questions.
func (plan *quizPlan) scores(st *scores.Sitting) cdm.Data {
	data, column := cdm.Data{Points: plan.model.Points, Hierarchy: plan.model.Hierarchy}, map[string]int{}
	for j, item := range plan.model.Items {
		item.Subjective, column[item.ID] = plan.Questions[j].Type == grader.Subjective, j
		data.Items = append(data.Items, item.Item)
	}
	for score := range st.Scores {
		j, asked := column[score.Answer.QuestionID]
		if !asked || !score.HasScore() {
			continue
		}
		if id, n := score.Answer.Student.ID, len(data.Students); n == 0 || data.Students[n-1] != id {
			if n == fittedStudents {
				break
			}
			data.Students, data.Scores = append(data.Students, id), append(data.Scores, slices.Repeat([]float64{cdm.Missing()}, len(data.Items)))
		}
		data.Scores[len(data.Scores)-1][j] = score.Score
	}
	return data
}

// fit replaces the assumed model, unless the scores are too few and it was not asked for.
func (plan *quizPlan) fit(ctx context.Context, data cdm.Data) error {
	for j, item := range data.Items {
		scored := 0
		for _, row := range data.Scores {
			if !cdm.IsMissing(row[j]) {
				scored++
			}
		}
		switch {
		case plan.Parameters == "" && scored < cdm.FewStudents:
			return nil
		case scored == 0:
			return nothingToFit.With(item.ID)
		}
	}
	diagnosis, err := models.Diagnose(ctx, data, models.Options{})
	if err != nil {
		return err
	}
	plan.warnings = append(plan.warnings, refusal.Notices(diagnosis.Warnings)...)
	plan.model, err = diagnosis.Fitted.QuizModel()
	return err
}

// paper holds the chosen questions. None is optional, since the quiz did the choosing: a blank is a zero.
func (plan *quizPlan) paper() *papers.Paper {
	p := &papers.Paper{ID: ids.New(), Versions: plan.source.Unseconded().Versions, Examples: map[string][]grader.Mark{}}
	for _, chosen := range plan.Questions {
		q := plan.source.Questions[plan.source.Position(chosen.ID)]
		q.Type, q.KnowledgePoints, q.Optional = chosen.Type, chosen.KnowledgePoints, false
		p.Questions, p.Examples[q.ID] = append(p.Questions, q), plan.source.Examples[q.ID]
	}
	return p
}

var (
	pointsLeftOut = problem.NewKind("quiz_points_left_out",
		"Not diagnosed, since no usable question needs only the chosen points: %s.", "所选的知识点 %s 不会被诊断：考查它们的题目还涉及没有选的知识点，或者不能用于测验。")
	stemlessLeftOut = problem.NewKind("quiz_no_stem", "Left out, having no stem to show: questions %s.", "第 %s 题没有题干，学生看不到题目，未计入。")

	noStems = refusal.New(refusal.Invalid, "no_stem",
		"question %s has no stem for a student's link to show; add the stems, or make a quiz with for_links", "第 %s 题没有题干，学生看不到题目。请补上题干，再新建测验")
	regradeBeforeQuiz = refusal.New(refusal.Conflict, "regrade_first", "question %q has been edited since its answers were scored; regrade the exam first", "第 %s 题修改后还没有重新评分，请先重新评分，再创建测验")
	tooManyQuizzes    = refusal.New(refusal.Conflict, "too_many_quizzes", "an exam may have %d quizzes; delete one first", "一场考试最多 %d 个测验，请先删除不再需要的")
	nothingToFit      = refusal.New(refusal.Invalid, "nothing_to_fit", "question %q has no scores to fit to; use assumed parameters", "第 %s 题还没有成绩，无法估计题目参数，请改用默认参数")
)
