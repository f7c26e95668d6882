package grader

import (
	"slices"
	"strings"
)

// seriesTopics returns the things that a question lists for a verdict or a choice, wherever the reference mentions them:
// 能否用甲、乙和丙 is answered by 不能用甲. Each is known by those of its words that the reference has and the others lack.
func (v *vocabulary) seriesTopics(reference []*passage) topics {
	q := v.question
	for _, c := range q.clauses {
		items := q.seriesIn(c)
		if len(items) < 2 || len(items) > maxTopics {
			continue
		}
		found := make(topics, len(items))
		for i, item := range items {
			for _, w := range item {
				shared := func(other []word) bool {
					return &other[0] != &item[0] && slices.ContainsFunc(other, func(x word) bool { return strings.Contains(x.Text, w.Text) })
				}
				mentioned := func(p *passage) bool { return strings.Contains(strings.ToLower(p.text.String()), w.Text) }
				if w.weighty() && (len(w.Text) > len("一") || len(item) == 1) && !slices.ContainsFunc(items, shared) && slices.ContainsFunc(reference, mentioned) {
					found[i].names = append(found[i].names, []rune(w.Text))
				}
			}
			// The reference need not mention the option that it rejects.
			if found[i].names == nil && len(item) == 1 && q.has(c.first, c.end, "还是") {
				found[i].names = [][]rune{[]rune(item[0].Text)}
			}
		}
		if slices.ContainsFunc(found, func(t topic) bool { return t.names == nil }) {
			continue
		}
		found.addPronouns()
		if !slices.ContainsFunc(reference, func(p *passage) bool { return found.areAllIn(p) }) {
			return found
		}
	}
	return nil
}

// seriesIn cuts a clause at its conjunctions. The first item has whatever leads into it, so it is cut to the others' length.
func (p *passage) seriesIn(c clause) (items [][]word) {
	start, longest := c.first, 0
	for i := c.first; i <= c.end; i++ {
		if i < c.end && !p.has(i, i+1, conjunctions...) && p.words[i].Text != "还是" {
			continue
		}
		if i == start {
			return nil
		}
		if items != nil {
			longest = max(longest, p.words[i-1].End-p.words[start].Start)
		}
		items, start = append(items, p.words[start:i]), i+1
	}
	for first := &items[0]; len(*first) > 1 && (*first)[len(*first)-1].End-(*first)[0].Start > longest; {
		*first = (*first)[1:]
	}
	return items
}

// areAllIn reports whether a clause names every topic, which shows that they are not being told apart.
func (t topics) areAllIn(p *passage) bool {
	var named topicSet
	for i := range p.words {
		set, _ := t.namedAt(p, i)
		named |= set
	}
	return named == 1<<len(t)-1
}

// addPronouns lets two topics be called the former and the latter.
func (t topics) addPronouns() {
	if len(t) == 2 {
		t[0].names, t[1].names = append(t[0].names, []rune("前者")), append(t[1].names, []rune("后者"))
	}
}
