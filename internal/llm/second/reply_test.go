package second

import (
	"fmt"
	"strings"
	"testing"

	"zhubi/grader/opinion"
	"zhubi/grader/scheme"
	"zhubi/internal/llm"
)

func TestARepliesFaultsAreNamed(t *testing.T) {
	query := opinion.Query{Answer: "云少，地面散热快", Brief: &opinion.Brief{Parts: []opinion.Part{{Ways: []scheme.Way{{Points: make([]scheme.Point, 2)}}}}}}
	const first = `{"id": "1", "quote": "", "reason": "", "credit": 0}`
	for second, want := range map[string]string{
		`{"id": "2", "quote": "散热快", "reason": "对", "credit": 0.5}`:        "[{0  0 0} {0.5 对 5 8}]",
		`{"id": 2, "quote": "散热快", "reason": "对\n\u001b了", "credit": "1"}`: "[{0  0 0} {1 对 了 5 8}]",
		`{"id": "2", "quote": "散热慢", "credit": 1}`:                         "false_quotation",
		`{"id": "2", "quote": "", "credit": 1}`:                            "false_quotation",
		`{"id": "2", "quote": "散热快", "credit": 5}`:                         "malformed",
		`{"id": "2", "quote": "散热快"}`:                                      "malformed",
		`{"id": "3", "credit": 0}`:                                         "malformed",
		first:                                                              "malformed",
		"":                                                                 "malformed",
	} {
		verdict := verdictOf(query, llm.Reply{Text: `{"points": [` + strings.TrimSuffix(first+","+second, ",") + `]}`})
		got := string(verdict.Failure)
		if got == "" {
			got = fmt.Sprint(verdict.Findings)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", second, got, want)
		}
	}
}
