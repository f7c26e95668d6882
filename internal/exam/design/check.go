package design

import (
	"errors"
	"math"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/cdm/design"
	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

const (
	// MaxBankQuestions bounds the questions of a paper to check or a bank to pick from.
	MaxBankQuestions = 10_000
	// A check lists so many groups of confused states, and so many states of each.
	listedGroups, listedStates = 100, 16
)

// PaperCheck answers "can this paper diagnose?".
type PaperCheck struct {
	Model  string   `json:"model"`
	Points []string `json:"knowledge_points"`
	// Complete says that no two knowledge states are expected to score alike.
	Complete bool         `json:"complete"`
	Verdict  problem.Note `json:"verdict"`
	Basis    Basis        `json:"basis"`
	// Unclear holds the points whose mastery the paper cannot always show, and Unchecked those with too many states to tell.
	Unclear   []string `json:"unclear"`
	Unchecked []string `json:"unchecked"`
	// Confused lists the simplest of the ConfusedGroups groups of states that score alike.
	Confused       []ConfusedStates `json:"confused"`
	ConfusedGroups int              `json:"confused_groups"`
	// Add is the fewest questions that complete the paper, among those that test one point with its prerequisites.
	Add   []QuestionToAdd `json:"add"`
	Notes []problem.Note  `json:"notes"`
}

// Basis says how much of a paper a diagnosis rests on, since a question without knowledge points is no evidence.
type Basis struct {
	Questions   int     `json:"questions" doc:"The questions that have knowledge points."`
	OfQuestions int     `json:"of_questions"`
	Marks       float64 `json:"marks" doc:"Their full marks."`
	OfMarks     float64 `json:"of_marks"`
}

// broadBasis is a share of the marks that leaves room for a few questions on no particular point.
const broadBasis = 0.8

// Narrow reports whether a diagnosis would leave out too much to speak for the paper.
func (b Basis) Narrow() bool { return b.Marks < broadBasis*b.OfMarks }

func basisOf(labelled, all []exam.Question) Basis {
	marks := func(questions []exam.Question) (sum float64) {
		for _, q := range questions {
			if q.MaxScore > 0 && !math.IsInf(q.MaxScore, 0) {
				sum += q.MaxScore
			}
		}
		return exam.RoundMarks(sum)
	}
	return Basis{len(labelled), len(all), marks(labelled), marks(all)}
}

// ConfusedStates is a group of Size states that score alike. States leave out the points that nothing joins to theirs.
type ConfusedStates struct {
	States  [][]string   `json:"states"`
	Size    int          `json:"size"`
	Example problem.Note `json:"example"`
}

// QuestionToAdd is a question that a paper lacks. It is marked in Steps equal steps: 1 is right or wrong.
type QuestionToAdd struct {
	Points []string `json:"knowledge_points"`
	Steps  int      `json:"steps"`
}

// CheckPaper finds which knowledge states the questions cannot tell apart, with their real full marks and steps, and what
// to add. Questions are as [exam.Paper.Questions] gives them. The syllabus may be empty, and so may the model, for RP-DINA.
// Its error is a [problem.Problem].
func CheckPaper(questions []exam.Question, syllabus Syllabus, model string) (*PaperCheck, error) {
	o, err := outlinePaper(questions, syllabus, model)
	if err != nil {
		return nil, err
	}
	return o.check(), nil
}

func (o *paperOutline) check() *PaperCheck {
	c := &PaperCheck{
		Model: string(o.rule), Points: o.points, Basis: o.basis, Notes: append([]problem.Note{}, o.notes...),
		Unclear: []string{}, Unchecked: []string{}, Confused: []ConfusedStates{}, Add: []QuestionToAdd{},
	}
	proved := true
	for _, part := range o.parts {
		space, err := design.NewSpace(len(part.Points), part.Hierarchy)
		if err != nil {
			c.Unchecked = append(c.Unchecked, part.Points...)
			continue
		}
		check := space.Check(part.Items, o.rule)
		c.Unclear = append(c.Unclear, knowledge.NamesAt(part.Points, check.Unclear.Points())...)
		c.ConfusedGroups, proved = c.ConfusedGroups+len(check.Confused), proved && check.Proved
		for _, group := range check.Confused[:min(len(check.Confused), listedGroups-len(c.Confused))] {
			states := namesOfStates(part.Points, group[:min(len(group), listedStates)])
			example := statesConfused.At(problem.Place{}, strings.Join(states[0], ", "), strings.Join(states[1], ", "))
			if group[0] == 0 {
				example = stateUnseen.At(problem.Place{}, strings.Join(states[1], ", "))
			}
			c.Confused = append(c.Confused, ConfusedStates{states, len(group), example.Note()})
		}
		for _, item := range check.Add {
			c.Add = append(c.Add, QuestionToAdd{knowledge.NamesAt(part.Points, item.Points), len(item.Scores) - 1})
		}
	}
	verdict := paperComplete.At(problem.Place{}, c.Model)
	if c.Basis.Narrow() {
		verdict = paperPartlyComplete.At(problem.Place{}, c.Basis.Questions, c.Basis.OfQuestions, c.Model)
	}
	if len(c.Unchecked) > 0 {
		verdict, c.Notes = paperUndecided.At(problem.Place{}, c.Model), problem.NoteOnNames(c.Notes, pointsUnchecked, c.Unchecked)
	}
	if len(c.Unclear) > 0 {
		verdict = paperIncomplete.At(problem.Place{}, c.Model, problem.SomeOf(c.Unclear, problem.MostListed), len(c.Add))
	}
	if !proved {
		c.Notes = append(c.Notes, maybeNotFewest.At(problem.Place{}).Note())
	}
	c.Complete, c.Verdict = len(c.Unclear)+len(c.Unchecked) == 0, verdict.Note()
	return c
}

// PickTest chooses the fewest questions of a bank that tell apart all that the whole bank does, and checks them:
// if the bank is not complete, the check says what it lacks. Its arguments are those of [CheckPaper].
func PickTest(bank []exam.Question, syllabus Syllabus, model string) ([]exam.Question, *PaperCheck, error) {
	o, err := outlinePaper(bank, syllabus, model)
	if err != nil {
		return nil, nil, err
	}
	var chosen []int
	var notes []problem.Note
	for _, part := range o.parts {
		space, err := design.NewSpace(len(part.Points), part.Hierarchy)
		if err != nil {
			return nil, nil, Refusal(err)
		}
		picked, proved := space.Pick(part.Items)
		for _, j := range picked {
			chosen = append(chosen, part.Indexes[j])
		}
		if !proved {
			notes = []problem.Note{maybeNotFewest.At(problem.Place{}).Note()}
		}
	}
	slices.Sort(chosen)
	test := make([]exam.Question, len(chosen))
	for n, j := range chosen {
		test[n] = o.labelled[j]
	}
	check, err := CheckPaper(test, Syllabus{o.points, syllabus.Links}, model)
	if err != nil {
		return nil, nil, err
	}
	check.Notes = append(check.Notes, notes...)
	return test, check, nil
}

// paperOutline is a paper as a design sees it.
type paperOutline struct {
	rule     cdm.Rule
	points   []string
	labelled []exam.Question
	basis    Basis
	parts    []design.Part
	notes    []problem.Note
}

func outlinePaper(questions []exam.Question, syllabus Syllabus, model string) (*paperOutline, error) {
	name, _ := models.Named(model) // an unknown model has no name, and so no rule
	// The higher-order structure changes the population, not what an item can show.
	o := &paperOutline{rule: cdm.Rule(strings.TrimPrefix(name, "ho-"))}
	if !slices.Contains(cdm.Rules(), o.rule) {
		return nil, badDesignModel.At(problem.Place{}, model, strings.Join(Models(), ", "))
	}
	if len(questions) > MaxBankQuestions {
		return nil, tooManyQuestions.At(problem.Place{})
	}
	x, err := syllabus.index(questions)
	if err != nil {
		return nil, err
	}
	var items []cdm.ItemModel
	var unlabelled []string
	uses := make([]int, len(x.names))
	for _, q := range questions {
		if len(q.KnowledgePoints) == 0 {
			unlabelled = append(unlabelled, q.ID)
			continue
		}
		item, err := outlineQuestion(q, x.pointsOf(q), o.rule)
		if err != nil {
			return nil, err
		}
		for _, k := range item.Points {
			uses[k]++
		}
		o.labelled, items = append(o.labelled, q), append(items, item)
	}
	usedBy := map[int][]string{}
	for k, name := range x.names {
		usedBy[uses[k]] = append(usedBy[uses[k]], name)
	}
	o.notes = problem.NoteOnNames(o.notes, questionsUnlabelled, unlabelled)
	o.notes = problem.NoteOnNames(o.notes, pointsUntested, usedBy[0])
	o.notes = problem.NoteOnNames(o.notes, pointsTestedOnce, usedBy[1])
	o.points, o.basis = x.names, basisOf(o.labelled, questions)
	o.parts, err = design.Parts(x.names, x.hierarchy, items)
	return o, Refusal(err)
}

// outlineQuestion gives a question the scores that it can really earn.
func outlineQuestion(q exam.Question, points []int, rule cdm.Rule) (cdm.ItemModel, error) {
	if !(q.MaxScore > 0) || math.IsInf(q.MaxScore, 0) {
		return cdm.ItemModel{}, exam.BadMaxScore.At(problem.Place{}, q.ID)
	}
	item := design.Outline(rule, cdm.Item{ID: q.ID, MaxScore: q.MaxScore, Points: points}, 1)
	// An outline has no parameters, so this is the only refusal that counts.
	if refusal, ok := errors.AsType[*cdm.Error](item.Validate()); ok && refusal.Fault == cdm.TooManyItemPoints {
		return item, Refusal(refusal)
	}
	if !rule.Graded() {
		return item, nil
	}
	switch q.Type {
	case grader.SingleChoice, grader.TrueFalse:
	case grader.MultipleChoice:
		partial := q.MaxScore / 2
		if q.PartialScore != nil {
			partial = *q.PartialScore
		}
		item.Scores = slices.Compact([]float64{0, partial, q.MaxScore})
	case grader.FillBlank:
		if key, err := objective.Compile(objective.FillBlank, q.Text, q.References, objective.Options{}); err == nil {
			item = design.Outline(rule, item.Item, min(max(len(key.Mark("").Parts), 1), cdm.MaxSteps))
		}
	default:
		if !(q.Step > 0) || q.MaxScore/q.Step > cdm.MaxSteps {
			return design.Outline(rule, item.Item, cdm.MaxSteps), nil
		}
		for n := 1; exam.RoundMarks(float64(n)*q.Step) < q.MaxScore; n++ {
			item.Scores = slices.Insert(item.Scores, n, float64(n)*q.Step)
		}
	}
	return item, nil
}
