package publishing

import (
	"cmp"
	"regexp"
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
	"zhubi/internal/service/scores"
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
func (p *Progress) hideAnswers(keys []key, suggested bool) {
	var pairs [][2]string
	for i, m := range p.Mastery {
		shown := m.KnowledgePoint
		if slices.ContainsFunc(keys, func(k key) bool { return k.isGivenAwayBy(m.KnowledgePoint, suggested) }) {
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

// key is the texts that are, or hold, a question's answer.
type key struct {
	stem    string
	answers []string
	// exact is set where any part of them may be the whole answer, as with blanks and options.
	exact bool
}

var firstOption = regexp.MustCompile(`(?:^|[\s(（。？?])[AＡ][.．、)）]`)

func keyOf(q grading.Question, score scores.Score) key {
	k := key{stem: exam.PlainText(q.Text), exact: score.Type != grader.Subjective}
	k.answers = slices.Concat(q.References, lists.Map(score.Points, func(p grader.Point) string { return p.Text }))
	if at := firstOption.FindStringIndex(k.stem); at != nil {
		k.stem, k.answers = k.stem[:at[0]], append(k.answers, k.stem[at[0]:])
	}
	k.stem, k.answers = celltext.Key(k.stem), lists.Map(k.answers, func(text string) string { return celltext.Key(exam.PlainText(text)) })
	return k
}

// isGivenAwayBy reports whether a knowledge point's name is an answer, or was taken from one. A topic that the teacher named
// is not, where it is merely one of the words in a long reference, or stands in the question itself.
func (k key) isGivenAwayBy(name string, suggested bool) bool {
	if name = celltext.Key(name); strings.Contains(k.stem, name) {
		return false
	}
	const shortAnswer = 3 // times the name's length
	return slices.ContainsFunc(k.answers, func(answer string) bool {
		return strings.Contains(answer, name) && (suggested || k.exact || len(answer) <= shortAnswer*len(name))
	})
}
