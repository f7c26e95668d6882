package scheme

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// plainReader takes each character for a word that says something. All the sentences here are model-written.
var plainReader = Reader{
	Words:    func(text string) []string { return strings.Split(text, "") },
	Weight:   func(text string) float64 { return float64(utf8.RuneCountInString(text)) },
	Echoes:   func(string) bool { return false },
	IsName:   func(string) bool { return false },
	HasValue: func(string) bool { return false },
}

func TestNotesAreRulesAndNeverPoints(t *testing.T) {
	for reference, want := range map[string]string{
		"答出分泌胆汁得4分，答出储存糖原的给2分":                      "分泌胆汁=4 储存糖原=2",
		"分泌胆汁〔4分〕；储存糖原【2分】":                         "分泌胆汁=4 储存糖原=2",
		"（6分）①分泌胆汁②储存糖原（每答出一点给 3 分，给满6分为止。意思答对即可。）": "分泌胆汁=3 储存糖原=3",
		"①解毒②造血③储能（答出一点给1分，答出两点给3分，答出三点给6分）":        "解毒=2 造血=2 储能=2",
		"①解毒②储能。只答消化不给分。":                           "解毒=3 储能=3",
		"①解毒②储能（观点明确的给2分；说得具体的，再给4分）":               "解毒=3 储能=3",
		"第一问（3分）：①解毒。第二问（3分）：①戒酒":                   "解毒=3 戒酒=3",
		"第一问（2分）解毒。第二问（4分）①戒酒；②少熬夜":                 "解毒=2 戒酒=2 少熬夜=2",
		"功能（5分）：解毒。保健（1分）：戒酒":                       "功能:解毒=5 保健:戒酒=1",
		"解毒得4分；储能得2分":                               "解毒=4 储能=2",
		"解毒4分，储能2分":                                 "解毒=4 储能=2",
		"凡提及解毒的，记5分；若回答储能，可得1分。":                    "解毒=5 储能=1",
		"能够解毒；②能够储能":                                "能够解毒=3 能够储能=3",
	} {
		s := plainReader.Read("简述肝脏的功能。", reference, 6)
		var got []string
		for _, p := range s.Ways[0].Points {
			got = append(got, fmt.Sprintf("%s=%.3g", p.Text, p.Marks))
		}
		if strings.Join(got, " ") != want || s.Stated != 0 {
			t.Errorf("%s: got %s, with %v stated; want %s", reference, got, s.Stated, want)
		}
	}
}

func TestWrongAnswersGoToTheirPointsAndAreWrittenBack(t *testing.T) {
	for reference, want := range map[string]string{
		"①解毒（答“排毒”“消毒，杀菌”不给分）②储能":         "[{排毒 false} {消毒,杀菌 false}] []",
		"①解毒（3分）（写成排毒或消毒的不得分）②储能（3分）":     "[{排毒 false} {消毒 false}] []",
		"①解毒（3分）②储能（“供能”不给分；只答糖原不给分）（3分）": "[] [{供能 false} {糖原 true}]",
		"①解毒②储能。只答消化不给分。":                 "[{消化 true}] [{消化 true}]",
		"①解毒②储能。答“消毒，杀菌”不给分。":             "[{消毒,杀菌 false}] [{消毒,杀菌 false}]",
		"①解毒（未答“毒”不给分）②储能（不写糖原不得分）":       "[] []",
		"①解毒（答错不给分）②储能（只答一点不给分，答其他不得分）":   "[] []",
	} {
		s := plainReader.Read("简述肝脏的功能。", reference, 6)
		for _, read := range []Scheme{s, plainReader.Read("简述肝脏的功能。", s.String(), 6)} {
			if p := read.Ways[0].Points; len(p) != 2 || p[0].Text+p[1].Text != "解毒储能" || fmt.Sprint(p[0].Wrong, p[1].Wrong) != want {
				t.Errorf("%s: got %v, want %s", reference, read, want)
			}
		}
	}
}

func TestAnExampleIsOpen(t *testing.T) {
	s := plainReader.Read("自拟论题，加以阐述。", "示例：铁路改变了城市的布局。", 6)
	again := plainReader.Read("", s.String(), 6)
	if way := again.Ways[0]; !way.Example || !way.Open || way.Points[0].Text != "铁路改变了城市的布局" {
		t.Errorf("got %+v", way)
	}
}

func TestAnImitationHasOnlyExamples(t *testing.T) {
	if way := plainReader.Read("仿照示例，另写一句话。", "书是一盏灯。", 6).Ways[0]; !way.Example {
		t.Errorf("got %+v", way)
	}
}

func TestALongSentenceIsCutIntoIdeas(t *testing.T) {
	const reference = "铁路通车以后沿线的农产品可以运往外地，农民因此改种了获利更多的经济作物，车站附近逐渐形成了新的市镇，原先依靠河运的码头则日益衰落"
	if points := plainReader.Read("说明铁路的影响。", reference, 6).Ways[0].Points; len(points) != 3 {
		t.Errorf("got %v", points)
	}
}

func TestMarkers(t *testing.T) {
	for text, want := range map[string]string{
		"(1)甲( 2)乙": "[1 2]", "f(1)=2,f(2)=3": "[]", "甲对应②,乙对应①": "[]", "依次为3、6、9": "[]", "一是快,二是省": "[1 2]", "第1空甲;第二空乙": "[1 2]",
	} {
		var got []int
		for _, marker := range Markers([]rune(text)) {
			got = append(got, marker.Number)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", text, got, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, sentences := range []int{30, 300} {
		reference := strings.Repeat("铁路通车以后，车站附近形成市镇；", sentences)
		b.Run(fmt.Sprint(sentences, " sentences"), func(b *testing.B) {
			for b.Loop() {
				plainReader.Read("说明铁路的影响。", reference, 6)
			}
		})
	}
}
