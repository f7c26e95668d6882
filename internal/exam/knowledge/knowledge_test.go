package knowledge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/problem"
	"zhubi/nlp"
)

func TestPrerequisitesAreRestrictedToThePaper(t *testing.T) {
	for _, test := range []struct {
		name, links, want string
		notes             int
	}{
		{"through an untested concept", ":方程 d:requires :乘法 . :乘法 d:requires :加法 .", "加法: 方程:加法 函数:", 0},
		{"without the implied link", ":方程 d:requires :加法 . :函数 d:requires :方程, :加法 .", "加法: 方程:加法 函数:方程", 0},
		{"without a cycle", ":方程 d:requires :函数, :加法 . :函数 d:requires :方程 .", "加法: 方程:加法 函数:加法", 1},
	} {
		questions := examtest.QuestionsOn("加法", "方程", "函数 等式")
		o := examtest.OntologyOf(t, examtest.Course("加法 乘法 方程 函数", test.links+` :方程 s:altLabel "等式" .`))
		a := examtest.Analysed(t, questions, examtest.ScoresFrom(questions, [][]float64{{1, 0, 0}}), analysis.Options{Ontology: o})
		var got []string
		for k, point := range a.Knowledge.Points {
			got = append(got, point+":"+a.Knowledge.Names(a.Knowledge.Prerequisites[k]))
		}
		cycles := slices.DeleteFunc(a.Notes, func(n problem.Note) bool { return n.Code != "prerequisite_cycle" })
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
		questions := examtest.QuestionsOn(make([]string, len(texts))...)
		for i := range questions {
			questions[i].Text = texts[i]
		}
		return questions
	}
	t.Run("concepts roll up to topics", func(t *testing.T) {
		o := examtest.OntologyOf(t, examtest.Course("物理 力学 光学 惯性 摩擦力 折射 透镜",
			":力学 d:isPartOf :物理 . :光学 d:isPartOf :物理 . :惯性 d:isPartOf :力学 . :摩擦力 d:isPartOf :力学 . :折射 d:isPartOf :光学 . :透镜 d:isPartOf :光学 ."))
		questions := asking("什么是惯性？", "如何减小摩擦力？", "举出折射的例子。", "下图是什么？", "谈谈你的感想。")
		questions[3].References = []string{"透镜"}
		a := examtest.Analysed(t, questions, examtest.ScoresFrom(questions, [][]float64{{1, 1, 0, 0, 1}}), analysis.Options{Ontology: o, Segmenter: segmenter})
		var got []string
		for _, item := range a.Items {
			got = append(got, a.Knowledge.Names(item.KnowledgePoints))
		}
		if want := []string{"力学", "力学", "光学", "光学", ""}; !slices.Equal(got, want) || !a.Knowledge.Suggested {
			t.Errorf("got %q, suggested %v; want %q", got, a.Knowledge.Suggested, want)
		}
	})
	t.Run("a topic of the syllabus outweighs shared vocabulary and wrong options", func(t *testing.T) {
		o := examtest.OntologyOf(t, examtest.Course("力学 光学 器材 惯性 折射 刻度尺",
			":惯性 d:isPartOf :力学 . :折射 d:isPartOf :光学 . :刻度尺 d:isPartOf :器材 . :光学 d:requires :力学 ."))
		questions := asking("用刻度尺研究折射。", "车停后人为什么前倾？\nA．惯性\nB．折射")
		questions[1].References = []string{"A"}
		if got := knowledge.Suggest(questions, o, segmenter); fmt.Sprint(got) != "[[光学] [力学]]" {
			t.Errorf("got %q", got)
		}
	})
	t.Run("a topic of one question gives way to a shared one", func(t *testing.T) {
		got := knowledge.Suggest(asking("欧姆定律", "欧姆定律与光的折射", "万有引力"), examtest.OntologyOf(t, "欧姆定律\n光的折射\n万有引力"), segmenter)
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
		got := slices.Concat(knowledge.Suggest(asking(append(terms, last)...), examtest.OntologyOf(t, strings.Join(terms, "\n")), segmenter)...)
		if slices.Sort(got); len(slices.Compact(got)) != knowledge.MaxSuggested || !slices.Contains(got, last) {
			t.Errorf("got %q", got)
		}
	})
}
