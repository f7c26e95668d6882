package advice

import (
	"math"
	"strings"

	"zhubi/cdm/recommend"
	"zhubi/internal/problem"
)

// Kind is what a recommendation is for.
type Kind string

// The kinds. Study names no item: it tells a student who has none to work on where to start.
const (
	Consolidate Kind = "consolidate"
	Remediate   Kind = "remediate"
	Study       Kind = "study"
)

// In names the kind.
func (k Kind) In(language problem.Language) string {
	switch k {
	case Consolidate:
		return problem.Wording{English: string(k), Chinese: "巩固"}.In(language)
	case Remediate:
		return problem.Wording{English: string(k), Chinese: "补弱"}.In(language)
	default:
		return problem.Wording{English: string(k), Chinese: "学习建议"}.In(language)
	}
}

// The bases of a [Study]. Those of items are in package recommend.
const (
	StudyFirst   recommend.Basis = "study_first"
	AllHeld      recommend.Basis = "all_held"
	NotDiagnosed recommend.Basis = "not_diagnosed"
)

// namedStudyPoints keeps "study first" from being a list of everything.
const namedStudyPoints = 3

// Reason is why something is recommended. The fields that a basis uses are described at [recommend.Pick].
type Reason struct {
	Basis     recommend.Basis
	Points    []string
	Chance    float64
	Peers     int
	PeerShare float64
}

// Message words the reason for the student or their teacher.
func (r Reason) Message(language problem.Language) string {
	points := strings.Join(r.Points, "; ")
	if language == problem.Chinese {
		points = "“" + strings.Join(r.Points, "”“") + "”"
	}
	// No prediction is certain, so none is printed as 100%.
	chance := min(math.Round(100*r.Chance), 99)
	switch r.Basis {
	case recommend.Covered:
		return problem.Wording{
			English: "%d students who have mastered no more earned %.0f%% of its marks; about %.0f%% is expected",
			Chinese: "%d 名掌握范围相同或更小的学生在此题的得分率为 %.0f%%，预计得分率约 %.0f%%",
		}.In(language, r.Peers, 100*r.PeerShare, chance)
	case recommend.Ability:
		return problem.Wording{English: "about %.0f%% of its marks are expected at this ability", Chinese: "按目前的总体水平，预计此题得分率约 %.0f%%"}.In(language, chance)
	case recommend.Held:
		return problem.Wording{English: "needs only what is already mastered: %s", Chinese: "只涉及已掌握的知识点%s"}.In(language, points)
	case recommend.Weak:
		return problem.Wording{English: "practises what is weak and has no prerequisite missing: %s", Chinese: "练习薄弱知识点%s，不缺先修知识"}.In(language, points)
	case recommend.Retry:
		return problem.Wording{English: "lost marks here; try again after reviewing: %s", Chinese: "此题失分，请复习%s后重做"}.In(language, points)
	case StudyFirst:
		return problem.Wording{English: "no item suits the weak points yet; study first: %s", Chinese: "暂无适合薄弱点的练习题，请先学习%s"}.In(language, points)
	case AllHeld:
		return problem.Wording{English: "no weak point was found and no suitable item is left; move on to new material", Chinese: "未发现薄弱知识点，也没有合适的新题，可以学习新内容"}.In(language)
	default:
		return problem.Wording{English: "no scores to diagnose from; take the exam first", Chinese: "没有可用于诊断的成绩，请先完成测验"}.In(language)
	}
}

// ForStudent words the reason for the student's own page, which may not tell how classmates did.
func (r Reason) ForStudent() problem.Wording {
	if r.Basis != recommend.Covered {
		return problem.Wording{English: r.Message(problem.English), Chinese: r.Message(problem.Chinese)}
	}
	w := problem.Wording{English: "suits what is already mastered; about %.0f%% of its marks are expected", Chinese: "适合目前掌握的知识，预计得分率约 %.0f%%"}
	chance := min(math.Round(100*r.Chance), 99)
	return problem.Wording{English: w.In(problem.English, chance), Chinese: w.In(problem.Chinese, chance)}
}
