package second

import (
	"encoding/json"
	"strings"
	"unicode"

	"zhubi/grader/opinion"
	"zhubi/internal/llm"
)

// longestReason is the most characters of a reason that are kept.
const longestReason = 200

// verdictOf checks a reply. One fault spoils all of it, since a model that invents one quotation cannot be trusted on the next.
func verdictOf(query opinion.Query, reply llm.Reply) opinion.Verdict {
	var said struct {
		// A number is also taken in quotes, and an id without them.
		Points []struct {
			ID, Credit    json.Number
			Quote, Reason string
		}
		Addressed bool
	}
	if failure := reply.Decode(&said); failure != "" {
		return opinion.Verdict{Failure: failure}
	}
	places := map[string]int{}
	for i := range query.Brief.Points() {
		places[pointID(i)] = i
	}
	if len(said.Points) != len(places) {
		return opinion.Verdict{Failure: opinion.Malformed}
	}
	verdict := opinion.Verdict{Findings: make([]opinion.Finding, len(places)), Addressed: said.Addressed}
	for _, point := range said.Points {
		place, asked := places[point.ID.String()]
		credit, err := point.Credit.Float64()
		if delete(places, point.ID.String()); !asked || err != nil || credit < 0 || credit > 1 {
			return opinion.Verdict{Failure: opinion.Malformed}
		}
		finding := opinion.Finding{Credit: credit, Reason: oneLine(point.Reason)}
		if credit > 0 {
			var found bool
			if finding.Start, finding.End, found = opinion.Locate(query.Answer, point.Quote); !found {
				return opinion.Verdict{Failure: opinion.FalseQuotation}
			}
		}
		verdict.Findings[place] = finding
	}
	return verdict
}

func oneLine(text string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsGraphic(r) }), " "))
	return string(runes[:min(len(runes), longestReason)])
}
