package analysis_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
)

func TestScoringPointsWithTheirOwnKnowledgeAreDiagnosedApart(t *testing.T) {
	a := analyseParts(t, "（1）【知识点：电压】伏特（2）①烧坏电源（3分）【知识点：电源】②引起火灾（3分）【知识点：安全用电】")
	first, second := a.Students[0], a.Students[1]
	if !slices.Equal(a.Knowledge.Points, []string{"电压", "电源", "安全用电"}) || first.PartMarks[0].Earned != 2 || first.Mastery[2] >= second.Mastery[2] {
		t.Errorf("%v: masteries %v and %v", a.Knowledge.Points, first.Mastery, second.Mastery)
	}
	if marks := second.PartMarks[2]; marks.Earned != 3 || marks.Possible != 3 || len(a.Items) != 1 {
		t.Errorf("got %+v on %d items", marks, len(a.Items))
	}
}

var papers = flag.Int("papers", 4, "simulated papers of each kind")

// spanningPaper simulates a class of 50 on written questions of three scoring points, each on another of eight knowledge
// points. Skill is continuous or else all or nothing, and an answer's points rise and fall together.
type spanningPaper struct {
	questions  int
	continuous bool
	// misjudged is the chance that a point is judged the wrong way. With totalsKept, a teacher's total corrects that, and
	// the difference is shared among the points.
	misjudged  float64
	totalsKept bool
}

const spannedPoints = 8

func (p spanningPaper) simulate(rng *rand.Rand) (questions []exam.Question, scores []exam.Score, skills []map[string]float64) {
	difficulty := map[string]float64{}
	for j := range p.questions {
		q := exam.Question{ID: fmt.Sprint(j + 1), Question: grader.Question{MaxScore: 6, Type: grader.Subjective}}
		others := slices.DeleteFunc(rng.Perm(spannedPoints), func(k int) bool { return k == j%spannedPoints })
		for n, k := range []int{j % spannedPoints, others[0], others[1]} {
			name, text := fmt.Sprint("K", k), fmt.Sprint(j, "/", n)
			q.KnowledgePoints, difficulty[text] = append(q.KnowledgePoints, name), rng.Float64()-0.5
			q.Groups = append(q.Groups, exam.PointGroup{Suffix: string('①' + rune(n)), KnowledgePoints: []string{name}, Marks: 2, Texts: []string{text}})
		}
		questions = append(questions, q)
	}
	for i := range 50 {
		general, skill := rng.NormFloat64(), map[string]float64{}
		for k := range spannedPoints {
			name := fmt.Sprint("K", k)
			if skill[name] = 0.6*general + 0.8*rng.NormFloat64(); !p.continuous {
				skill[name] = math.Copysign(1, skill[name])
			}
		}
		for _, q := range questions {
			score, effort, deserved := exam.Score{Status: exam.Auto, Type: q.Type, MaxScore: q.MaxScore}, 0.7*rng.NormFloat64(), 0.0
			score.Answer, score.Scored = exam.Answer{Student: exam.Student{ID: fmt.Sprint("S", i)}, QuestionID: q.ID}, true
			for _, g := range q.Groups {
				right := rng.Float64() < 1/(1+math.Exp(-2*(skill[g.KnowledgePoints[0]]-difficulty[g.Texts[0]])-effort))
				earned := g.Marks * float64(exam.OneIf(right != (rng.Float64() < p.misjudged)))
				score.Points = append(score.Points, grader.Point{Text: g.Texts[0], Marks: g.Marks, Earned: earned})
				score.Score, deserved = score.Score+earned, deserved+g.Marks*float64(exam.OneIf(right))
			}
			if p.totalsKept {
				score.Score = deserved
				score.Result = score.AddedUp(q.MaxScore)
			}
			scores = append(scores, score)
		}
		skills = append(skills, skill)
	}
	return questions, scores, skills
}

func TestDiagnosisByPointAgainstByQuestion(t *testing.T) {
	for _, p := range []spanningPaper{{8, false, 0, false}, {16, false, 0, false}, {8, true, 0, false}, {8, false, 0.15, false}, {8, false, 0.15, true}} {
		var wrong [2]float64
		for n := range *papers {
			questions, scores, skills := p.simulate(rand.New(rand.NewPCG(2027, uint64(n))))
			for way := range wrong {
				a := examtest.Analysed(t, questions, scores, analysis.Options{})
				for i, student := range a.Students {
					for k, name := range a.Knowledge.Points {
						wrong[way] += float64(exam.OneIf(student.Mastery[k] > 0.5 != (skills[i][name] > 0))) / float64(*papers*len(skills)*spannedPoints)
					}
				}
				for j := range questions {
					questions[j].Groups = nil
				}
			}
		}
		if t.Logf("%+v wrong: by point %.3f, by question %.3f", p, wrong[0], wrong[1]); wrong[0] >= wrong[1] {
			t.Errorf("%+v: no better by point", p)
		}
	}
}
