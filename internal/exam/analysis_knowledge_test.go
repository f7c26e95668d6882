package exam_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/nlp"
	"zhubi/ontology"
)

func ontologyOf(t *testing.T, text string) *ontology.Ontology {
	t.Helper()
	pack, err := ontology.Read(strings.NewReader(text), "test", nil)
	if err != nil {
		t.Fatal(err)
	}
	return ontology.New(pack)
}

// course is Turtle for some concepts and the statements about them.
func course(concepts, statements string) string {
	text := "@prefix : <http://example.org/> . @prefix d: <http://purl.org/dc/terms/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
	for _, name := range strings.Fields(concepts) {
		text += fmt.Sprintf(":%s a s:Concept ; s:prefLabel %q .\n", name, name)
	}
	return text + statements
}

// questionsOn makes a one-mark question for each list of knowledge points.
func questionsOn(points ...string) []exam.Question {
	questions := questionsWorth(slices.Repeat([]float64{1}, len(points))...)
	for i := range questions {
		questions[i].KnowledgePoints = strings.Fields(points[i])
	}
	return questions
}

func TestPrerequisitesAreRestrictedToThePaper(t *testing.T) {
	for _, test := range []struct {
		name, links, want string
		notes             int
	}{
		{"through an untested concept", ":方程 d:requires :乘法 . :乘法 d:requires :加法 .", "加法: 方程:加法 函数:", 0},
		{"without the implied link", ":方程 d:requires :加法 . :函数 d:requires :方程, :加法 .", "加法: 方程:加法 函数:方程", 0},
		{"without a cycle", ":方程 d:requires :函数, :加法 . :函数 d:requires :方程 .", "加法: 方程:加法 函数:加法", 1},
	} {
		questions := questionsOn("加法", "方程", "函数 等式")
		o := ontologyOf(t, course("加法 乘法 方程 函数", test.links+` :方程 s:altLabel "等式" .`))
		a := analysed(t, questions, scoresFrom(questions, [][]float64{{1, 0, 0}}), exam.AnalysisOptions{Ontology: o})
		var got []string
		for k, point := range a.Knowledge.Points {
			got = append(got, point+":"+a.Knowledge.Names(a.Knowledge.Prerequisites[k]))
		}
		cycles := slices.DeleteFunc(a.Notes, func(n exam.Note) bool { return n.Code != "prerequisite_cycle" })
		if strings.Join(got, " ") != test.want || len(cycles) != test.notes || a.Knowledge.Suggested {
			t.Errorf("%s: got %q with notes %v, want %q", test.name, got, cycles, test.want)
		}
	}
}

func TestSuggestedKnowledge(t *testing.T) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	asking := func(texts ...string) []exam.Question {
		questions := questionsOn(make([]string, len(texts))...)
		for i := range questions {
			questions[i].Text = texts[i]
		}
		return questions
	}
	t.Run("concepts roll up to topics", func(t *testing.T) {
		o := ontologyOf(t, course("物理 力学 光学 惯性 摩擦力 折射 透镜",
			":力学 d:isPartOf :物理 . :光学 d:isPartOf :物理 . :惯性 d:isPartOf :力学 . :摩擦力 d:isPartOf :力学 . :折射 d:isPartOf :光学 . :透镜 d:isPartOf :光学 ."))
		questions := asking("什么是惯性？", "如何减小摩擦力？", "举出折射的例子。", "下图是什么？", "谈谈你的感想。")
		questions[3].References = []string{"透镜"}
		a := analysed(t, questions, scoresFrom(questions, [][]float64{{1, 1, 0, 0, 1}}), exam.AnalysisOptions{Ontology: o, Segmenter: segmenter})
		var got []string
		for _, item := range a.Items {
			got = append(got, a.Knowledge.Names(item.KnowledgePoints))
		}
		if want := []string{"力学", "力学", "光学", "光学", ""}; !slices.Equal(got, want) || !a.Knowledge.Suggested {
			t.Errorf("got %q, suggested %v; want %q", got, a.Knowledge.Suggested, want)
		}
	})
	t.Run("a topic of the syllabus outweighs shared vocabulary and wrong options", func(t *testing.T) {
		o := ontologyOf(t, course("力学 光学 器材 惯性 折射 刻度尺",
			":惯性 d:isPartOf :力学 . :折射 d:isPartOf :光学 . :刻度尺 d:isPartOf :器材 . :光学 d:requires :力学 ."))
		questions := asking("用刻度尺研究折射。", "车停后人为什么前倾？\nA．惯性\nB．折射")
		questions[1].References = []string{"A"}
		if got := exam.SuggestKnowledge(questions, o, segmenter); fmt.Sprint(got) != "[[光学] [力学]]" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a topic of one question gives way to a shared one", func(t *testing.T) {
		got := exam.SuggestKnowledge(asking("欧姆定律", "欧姆定律与光的折射", "万有引力"), ontologyOf(t, "欧姆定律\n光的折射\n万有引力"), segmenter)
		if fmt.Sprint(got) != "[[欧姆定律] [欧姆定律] [万有引力]]" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a flat list gives only the most tested terms", func(t *testing.T) {
		var terms []string
		for _, r := range "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳" {
			terms = append(terms, string(r)+"定律")
		}
		last := terms[len(terms)-1]
		got := slices.Concat(exam.SuggestKnowledge(asking(append(terms, last)...), ontologyOf(t, strings.Join(terms, "\n")), segmenter)...)
		if slices.Sort(got); len(slices.Compact(got)) != exam.MaxSuggested || !slices.Contains(got, last) {
			t.Errorf("got %q", got)
		}
	})
}
