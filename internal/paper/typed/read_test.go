package typed

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/source"
	"zhubi/internal/problem"
	"zhubi/internal/sharedtest"
)

var update = flag.Bool("update", false, "rewrite the .want files, to be checked by eye")

func describe(paper reading.Paper) string {
	var text strings.Builder
	for _, q := range paper.Questions {
		fmt.Fprintf(&text, "%s %s %v %q → %q", q.ID, q.Type, q.MaxScore, q.Text, q.References)
		if q.PartialScore != nil {
			fmt.Fprintf(&text, " partial %v", *q.PartialScore)
		}
		if q.Material != "" {
			fmt.Fprintf(&text, " material %q", q.Material)
		}
		text.WriteString("\n")
	}
	for _, warning := range paper.Warnings {
		fmt.Fprintln(&text, "warning", warning.QuestionID, warning.Code)
	}
	return text.String()
}

// papers returns the papers in testdata by path. Each is model-written in the habits of one kind of paper.
func papers(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(text)
	}
	return texts
}

func TestPapers(t *testing.T) {
	for path, text := range papers(t) {
		wantPath := strings.TrimSuffix(path, "txt") + "want"
		for habit, variant := range map[string]string{
			"as it is": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "indented": strings.ReplaceAll("\n"+text, "\n", " \n　　"),
		} {
			paper, err := Read(t.Context(), variant)
			if err != nil {
				t.Fatal(path, err)
			}
			if *update {
				if habit == "as it is" {
					_ = os.WriteFile(wantPath, []byte(describe(paper)), 0o644)
				}
			} else if want, _ := os.ReadFile(wantPath); describe(paper) != string(want) {
				t.Errorf("%s, %s: got\n%s\nwant\n%s", path, habit, describe(paper), want)
			}
		}
	}
}

// checkReading holds for any text: every character is accounted for, and the questions are fit to grade.
func checkReading(t rapid.TB, text string) {
	paper, err := Read(context.Background(), text)
	if _, isProblem := errors.AsType[problem.Problem](err); isProblem {
		return
	} else if err != nil {
		t.Fatal(err)
	}
	var whole strings.Builder
	for _, stretch := range paper.Account {
		whole.WriteString(stretch.Text)
	}
	if want := source.NewDocument(text).Original; whole.String() != want {
		t.Fatalf("the account is\n%q, not\n%q", whole.String(), want)
	}
	ids := map[string]bool{}
	for _, q := range paper.Questions {
		if ids[q.ID] || q.ID == "" || !(q.MaxScore > 0) || q.PartialScore != nil && *q.PartialScore > q.MaxScore {
			t.Fatalf("%+v", q)
		}
		ids[q.ID] = true
	}
}

func TestShuffledPapersAreAccountedFor(t *testing.T) {
	var lines []string
	texts := papers(t)
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		lines = append(lines, strings.SplitAfter(texts[path], "\n")...)
	}
	sharedtest.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 8).Draw(t, "excerpts") {
			start := rapid.IntRange(0, len(lines)-1).Draw(t, "start")
			excerpt := []rune(strings.Join(lines[start:min(len(lines), start+rapid.IntRange(1, 25).Draw(t, "lines"))], ""))
			text.WriteString(string(excerpt[:len(excerpt)-rapid.IntRange(0, min(len(excerpt), 12)).Draw(t, "cut")]))
			text.WriteString(rapid.SampledFrom([]string{"", "\n", "\t", "\x0e", "\x0f", "____", "（0分）"}).Draw(t, "joint"))
		}
		checkReading(t, text.String())
	})
}

func TestAnyTokensAreAccountedFor(t *testing.T) {
	tokens := strings.Split("\n|\n|\n|\n| |\t|　|1.|2.|3、|1|2|(1)|(2)|A.|B.|C|(A)|(B)|a) b) c)|一、|二、|（一）|Ⅰ|选择题|填空题|判断题|答案：|答案|【答案】|【解析】|答：|参考答案|题号|1-2|AB|√|"+
		"(|)|（ ）|____|__1__|__2__|【1】|\x0e|\x0f|\u200b|(2分)|每空1分|共3分|任选一题|材料一|完成2～3题|为什么？|一个足够长的题干|(正确答案)|见解析|故答案为|;|。|【单选题】|第一空：", "|")
	sharedtest.Check(t, func(t *rapid.T) {
		for range 20 {
			checkReading(t, strings.Join(rapid.SliceOfN(rapid.SampledFrom(tokens), 8, 60).Draw(t, "tokens"), ""))
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, text := range papers(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { checkReading(t, text) })
}

func TestLimitsAndCancelling(t *testing.T) {
	var many, sharing strings.Builder
	sharing.WriteString("一、阅读\n" + strings.Repeat("长", 20_000) + "\n")
	for n := range MaxQuestions + 1 {
		if fmt.Fprintf(&many, "%d.【单选题】甲\n", n%100+1); n < 200 {
			fmt.Fprintf(&sharing, "%d.为什么？\n", n+1)
		}
	}
	for text, want := range map[string]string{many.String(): "too_many_questions", sharing.String(): "too_much_material", "随便一段话": "no_questions"} {
		_, err := Read(t.Context(), text)
		if problem, _ := errors.AsType[problem.Problem](err); problem.Code != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, "1.为什么？"); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// BenchmarkRead shows that time grows with size alone, whatever the text repeats.
func BenchmarkRead(b *testing.B) {
	for name, unit := range map[string]string{
		"paper": papers(b)["testdata/chinese.txt"] + strings.Repeat("很长的一段材料。", 500) + "\n", "numbers": "1.\n", "options": "A. B. ", "labels": "【答案】",
		"headings": "一、选择题\n", "keys": "1.B ", "blanks": "__1__", "parts": "(1)甲\n答：乙\n", "tables": "题号\t答案\n", "leads": "完成下面小题\n", "marks": "(1分)",
		"answers": "答：(1)甲\n", "entries": "\n1.【答案】甲", "titles": "\n参考答案\n1.甲", "row": "1.甲 2.乙 ", "underlines": "\x0e甲\x0f乙",
	} {
		for _, size := range []int{100_000, 400_000} {
			text := "一、填空题\n1.为什么？" + strings.Repeat(unit, size/len(unit)) + "\n2.为什么？"
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = Read(b.Context(), text)
				}
			})
		}
	}
}
