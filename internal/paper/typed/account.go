package typed

import (
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/source"
)

// claim says what a span was taken for. A later claim overrides an earlier one.
type claim struct {
	source.Span
	role     reading.Role
	question *question
}

func (r *reader) claim(role reading.Role, q *question, spans ...source.Span) {
	for _, s := range spans {
		r.claims = append(r.claims, claim{s, role, q})
	}
}

func (r *reader) claimParts(questions []*question) {
	var shown *passage
	for _, q := range questions {
		if q.passage != nil && q.passage != shown {
			shown = q.passage
			r.claim(reading.Material, q, shown.spans...)
		}
	}
	for _, q := range questions {
		r.claim(reading.Stem, q, q.stem...)
		r.claim(reading.Material, q, q.material...)
		for _, o := range q.options {
			r.claim(reading.Option, q, append([]source.Span{o.Label}, o.Text...)...)
		}
		r.claim(reading.Rule, q, append(q.statements, q.topics...)...)
		r.claim(reading.Key, q, q.key.spans()...)
	}
}

// account cuts the whole text into stretches, so that what no claim covers shows as passed over.
func (r *reader) account(questions []*question) (account []reading.Stretch) {
	r.claimParts(questions)
	claims := append([]claim{{role: reading.PassedOver}}, r.claims...)
	owners := make([]int32, len(r.Folded))
	for i, c := range claims {
		for at := c.Start; at < c.End; at++ {
			owners[at] = int32(i)
		}
	}
	start, current := 0, claims[0]
	flush := func(end int) {
		if stretch := (reading.Stretch{Role: current.role, Text: r.Written(source.Span{Start: start, End: end})}); stretch.Text != "" {
			if current.question != nil {
				stretch.QuestionID = current.question.id
			}
			account = append(account, stretch)
		}
		start = end
	}
	for at, owner := range owners {
		// Space goes with the text before it.
		if c := claims[owner]; (c.role != current.role || c.question != current.question) && !strings.Contains(" \t\n", r.Folded[at:at+1]) {
			flush(at)
			current = c
		}
	}
	flush(len(r.Folded))
	return account
}
