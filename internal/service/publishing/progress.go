package publishing

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/reports"
	"zhubi/internal/sheet/celltext"
)

// Progress is a student's part of the diagnosis.
type Progress struct {
	DiagnosisPending bool                `json:"diagnosis_pending,omitempty" doc:"No diagnosis rests on the student's present scores yet, so mastery and practice are empty."`
	Mastery          []Mastery           `json:"mastery"`
	StudyFirst       []string            `json:"study_first"`
	Practice         []analysis.Practice `json:"practice"`
}

// Mastery is how a student stands on one knowledge point.
type Mastery struct {
	KnowledgePoint string           `json:"knowledge_point"`
	Level          statistics.Level `json:"level" enum:"mastered,uncertain,weak"`
	Probability    float64          `json:"probability"`
	statistics.PointMarks
}

// LevelText words the level for a page.
func (m Mastery) LevelText() string { return m.Level.In(problem.Chinese) }

func progressOf(d *reports.StudentDiagnosis) Progress {
	p := Progress{DiagnosisPending: d == nil, Mastery: []Mastery{}, StudyFirst: []string{}, Practice: []analysis.Practice{}}
	if d == nil {
		return p
	}
	for point, verdict := range d.Student.Verdicts(d.Items) {
		p.Mastery = append(p.Mastery, Mastery{d.Knowledge.Points[point], verdict.Level(), verdict.Probability, verdict.PointMarks})
	}
	for _, point := range d.Student.StudyFirst {
		p.StudyFirst = append(p.StudyFirst, d.Knowledge.Points[point])
	}
	p.Practice = append(p.Practice, d.Student.Practice...)
	return p
}

// hideAnswers numbers the knowledge points whose names would give an answer away.
func (p *Progress) hideAnswers(questions []grading.Question, suggested bool) {
	var pairs [][2]string
	for i, m := range p.Mastery {
		shown := m.KnowledgePoint
		if slices.ContainsFunc(questions, func(q grading.Question) bool { return givesAway(m.KnowledgePoint, q, suggested) }) {
			shown = "知识点 " + strconv.Itoa(i+1)
		}
		pairs, p.Mastery[i].KnowledgePoint = append(pairs, [2]string{m.KnowledgePoint, shown}), shown
	}
	// One name may be a part of another.
	slices.SortStableFunc(pairs, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	hide := strings.NewReplacer(slices.Concat(lists.Map(pairs, func(pair [2]string) []string { return pair[:] })...)...).Replace
	for i, name := range p.StudyFirst {
		p.StudyFirst[i] = hide(name)
	}
	for i, item := range p.Practice {
		p.Practice[i].Reason = problem.Wording{English: hide(item.Reason.English), Chinese: hide(item.Reason.Chinese)}
	}
}

// givesAway reports whether a name is a question's answer, or was taken from it. A topic that the teacher named is not,
// where it is merely one of the words in a long reference, or stands in the question itself.
func givesAway(name string, q grading.Question, suggested bool) bool {
	name = celltext.Key(name)
	if name == "" || strings.Contains(celltext.Key(exam.PlainText(q.Text)), name) {
		return false
	}
	const shortAnswer = 3 // times the name's length
	return slices.ContainsFunc(q.References, func(reference string) bool {
		reference = celltext.Key(exam.PlainText(reference))
		return strings.Contains(reference, name) && (suggested || q.Type == grader.FillBlank || len(reference) <= shortAnswer*len(name) || strings.Contains(q.Text, "__"))
	})
}
