package web

import (
	"encoding/json"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/exam/models"
	"zhubi/internal/service/access"
	"zhubi/internal/service/designs"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
)

func designRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/check", handle: showCheck},
		{pattern: "GET /exams/:exam/check/panel", handle: showCheckPanel},
		{pattern: "GET /exams/:exam/check/shortest", handle: showShortestTest},
		{pattern: "GET /design", handle: showDesign, role: access.Teacher},
		{pattern: "POST /design", handle: designTest, role: access.Teacher, upload: true},
		{pattern: "POST /design/sheet", handle: downloadDesign, role: access.Teacher},
	}
}

type completenessPage struct {
	Check *design.PaperCheck
	// Obstacle says why the paper cannot be checked yet.
	Obstacle string
}

func checkPaper(v *visit) (completenessPage, error) {
	check, err := v.service.Designs.CheckPaper(v.ctx, v.actor, v.exam.ID, models.Default)
	page := completenessPage{Check: check}
	switch {
	case hasCode(err, "no_knowledge_points"):
		page.Obstacle, err = "试题还没有知识点。在试卷中给每道题填上知识点，或选用一个本体，这里就会给出结论", nil
	case err != nil && refusal.Explain(err).Class == refusal.Invalid:
		page.Obstacle, err = refusal.NoticeOf(err).Chinese, nil
	}
	return page, err
}

func showCheck(v *visit) error {
	page, err := checkPaper(v)
	if err != nil {
		return err
	}
	return v.page("completeness", page)
}

func showCheckPanel(v *visit) error {
	page, err := checkPaper(v)
	if err != nil {
		return err
	}
	return v.fragment("completeness", "panel", page)
}

func showShortestTest(v *visit) error {
	test, err := v.service.Designs.PickTest(v.ctx, v.actor, v.exam.ID, models.Default, 0)
	if err != nil {
		return err
	}
	return v.fragment("completeness", "shortest", test)
}

func showDesign(v *visit) error {
	ontologies, err := paging.All(func(p paging.Page) (paging.List[dictionaries.Dictionary], error) {
		return v.service.Dictionaries.List(v.ctx, v.actor, dictionaries.OntologyKind, p)
	})
	if err != nil {
		return err
	}
	return v.page("design", slices.DeleteFunc(ontologies, func(d dictionaries.Dictionary) bool { return !d.Latest }))
}

// listedStates is the most knowledge states on the design page.
const listedStates = 64

type designResult struct {
	designs.Design
	Plans  []designPlan
	Copies int
}

type designPlan struct {
	Matrix   qMatrix
	Accuracy *designs.Accuracy
	Variants []qMatrix
}

// qMatrix has a row for each item.
type qMatrix struct {
	Points []string
	Items  [][]string
}

// Encoded is the matrix as the form that downloads it sends it back.
func (m qMatrix) Encoded() (string, error) {
	text, err := json.Marshal(m.Items)
	return string(text), err
}

// ReachabilityMatrix is R, transposed so that its rows are items too.
func (d designResult) ReachabilityMatrix() qMatrix {
	return qMatrix{d.Points, d.Reachability}
}

func designTest(v *visit) error {
	request := designs.DesignRequest{Copies: max(1, int(v.whole("copies")))}
	switch v.field("source") {
	case "ontology":
		request.Ontologies, request.Points = []string{v.field("ontology")}, exam.SplitPoints(v.text("points"))
	case "sheet":
		file, err := v.file()
		if err != nil {
			return err
		}
		request.Sheet = &file
	default:
		var err error
		if request.Points, request.Hierarchy, err = readChains(v.text("chains")); err != nil {
			return err
		}
	}
	design, err := v.service.Designs.DesignTest(v.ctx, v.actor, request)
	if hasCode(err, "no_knowledge_points") {
		return invalid("没有可用的知识点，请先填写要诊断的知识点")
	} else if err != nil {
		return err
	}
	result := designResult{Design: design, Copies: request.Copies}
	result.AllowedStates = design.AllowedStates[:min(design.States, listedStates)]
	for i, m := range design.Structured {
		plan := designPlan{Matrix: qMatrix{design.Points, m.Items}, Accuracy: design.Accuracy[i]}
		for _, items := range m.Unstructured {
			plan.Variants = append(plan.Variants, qMatrix{design.Points, items})
		}
		result.Plans = append(result.Plans, plan)
	}
	return v.fragment("design", "result", result)
}

func downloadDesign(v *visit) error {
	request := designs.SheetRequest{Copies: int(v.whole("copies"))}
	if json.Unmarshal([]byte(v.field("items")), &request.Items) != nil {
		return invalid("提交的内容无法读取，请刷新页面后重试")
	}
	return v.download(designs.QuestionSheet(v.actor, request))
}
