package grader

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/ontology"
)

var testSegmenter = sync.OnceValue(func() *nlp.Segmenter { return must(nlp.NewSegmenter()) })

var (
	plainGrader = sync.OnceValue(func() *Grader { return must(New(Config{Segmenter: testSegmenter()})) })
	powerGrader = sync.OnceValue(func() *Grader {
		return must(New(Config{Segmenter: testSegmenter(), Ontology: ontology.New(must(ontology.Bundled("power-systems")))}))
	})
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// trial is a question worth 10 marks, with answers and what each should get. All the sentences are model-written.
type trial struct {
	question, reference string
	answers             []expectation
}

type expectation struct {
	answer    string
	low, high float64
	// why is a Reason or Flag that the result must have, if not empty.
	why string
}

func full(answer string) expectation { return expectation{answer, 10, 10, ""} }

func between(low, high float64, answer string) expectation { return expectation{answer, low, high, ""} }

func nothing[T why.Reason | why.Flag](why T, answer string) expectation {
	return expectation{answer, 0, 0, string(why)}
}

func costs[T why.Reason | why.Flag](why T, low, high float64, answer string) expectation {
	return expectation{answer, low, high, string(why)}
}

func run(t *testing.T, g *Grader, trials []trial) {
	t.Helper()
	for _, trial := range trials {
		marker := must(g.Compile(t.Context(), Question{Text: trial.question, MaxScore: 10, References: []string{trial.reference}, Type: Subjective}))
		for _, want := range trial.answers {
			got := marker.gradeOne(want.answer)
			explained := want.why == "" || slices.Contains(got.Flags, why.Flag(want.why)) ||
				slices.ContainsFunc(got.Points, func(p Point) bool { return p.Reason == why.Reason(want.why) })
			if got.Score < want.low || got.Score > want.high || !explained {
				t.Errorf("%s\n\tgot %v, want %v to %v %s: %s", want.answer, got.Score, want.low, want.high, want.why, describe(got))
			}
		}
	}
}

func describe(r Result) string {
	var points []string
	for _, p := range r.Points {
		points = append(points, fmt.Sprintf("%s=%v/%v %s %s>%s", p.Text, p.Earned, p.Marks, p.Reason, p.Expected, p.Found))
	}
	return fmt.Sprint(strings.Join(points, " | "), r.Flags)
}

func (m *Marker) gradeOne(answer string) Result {
	return must(m.Grade(context.Background(), answer))[0]
}

func (m *Marker) markOne(answer string, mark float64) Result {
	return must(m.grader.Grade(context.Background(), []Task{{m, answer, &mark}}))[0]
}

func (m *Marker) taught(marks []Mark) *Marker { return must(m.WithMarks(context.Background(), marks)) }

func (m *Marker) pick(answers []string, n int) []int {
	return must(m.Pick(context.Background(), answers, n))
}
