package evidence

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/quantity"
)

const (
	// unitlessLikeness is what the right number stands for without its unit.
	unitlessLikeness = 0.75
	// workingShare is the part of a result that its formula is.
	workingShare = 0.3
)

// findValues compares word i with each number and formula of the question.
func (a *Answer) findValues(i int) {
	q, w := a.question, &a.Words[i]
	if len(q.values) == 0 {
		return
	}
	if w.Text == "没有" || w.Text == "无" {
		a.findZero(i)
	}
	if !w.MayBeValue() && w.Kind != nlp.Latin {
		return
	}
	for n, found := range q.relationsOf(w) {
		h := hit{key: q.values[n], Span: doc.Span{First: i, End: i + 1}, start: w.Start, stop: w.End, denial: w.Denial}
		switch found {
		case quantity.Equal:
		case quantity.MissingUnit:
			h.relation, h.likeness = near, unitlessLikeness
		case quantity.WrongUnit:
			h.relation = otherUnit
		case quantity.Different, quantity.WrongForm:
			h.relation = otherValue
		case quantity.HandedBack:
			h.relation = handedBack
		default:
			continue
		}
		a.record(h)
	}
}

// comparison is how one word stands to each of a question's values.
type comparison struct {
	text      string
	relations []quantity.Relation
}

// comparisons remembers the latest words that were compared, since a class writes the same few values again and again.
type comparisons [1024]atomic.Pointer[comparison]

var comparisonSeed = maphash.MakeSeed()

// relationsOf returns how a word stands to each of the question's values, or nothing if it is no value.
func (q *Question) relationsOf(w *doc.Word) []quantity.Relation {
	place := &q.compared[maphash.String(comparisonSeed, w.Text)%uint64(len(q.compared))]
	if c := place.Load(); c != nil && c.text == w.Text {
		return c.relations
	}
	value, ok := w.Value()
	// O1 and On are growth rates without their brackets, where one is expected.
	if rate, cut := strings.CutPrefix(w.Text, "o"); cut && w.Kind == nlp.Latin && bareRate().MatchString(rate) && slices.ContainsFunc(q.values, q.isGrowth) {
		value, ok = quantity.Parse("O(" + rate + ")")
	}
	c := &comparison{text: strings.Clone(w.Text)}
	for i := 0; i < len(q.values) && ok; i++ {
		c.relations = append(c.relations, q.compare(q.values[i], w.Text, value))
	}
	place.Store(c)
	return c.relations
}

// findZero lets a word for "none" stand for a quantity of nothing.
func (a *Answer) findZero(i int) {
	for _, id := range a.question.values {
		if a.question.keys[id].isZero() {
			a.record(hit{key: id, Span: doc.Span{First: i, End: i + 1}, start: a.Words[i].Start, stop: a.Words[i].End, relation: synonym})
		}
	}
}

func (k *key) isZero() bool { return k.text == "零" || k.text == "0" }

// isOfZero reports whether a claim says that something is zero, which can be put with a denial or without.
func (c *claim) isOfZero(q *Question) bool {
	return slices.ContainsFunc(c.slots, func(s slot) bool { return q.keys[s.key].isZero() })
}

var bareRate = scheme.Pattern(`^(?:1|n[23]?|n?logn)$`)

func (q *Question) isGrowth(id int) bool {
	return strings.HasPrefix(strings.ToUpper(q.keys[id].text), "O(")
}

func (q *Question) compare(id int, text string, value quantity.Value) quantity.Relation {
	k := &q.keys[id]
	if text == k.text {
		return quantity.Equal
	}
	relation := q.demand.Compare(k.value, value)
	if relation == quantity.Different && q.isGrowth(id) && value.Kind() == quantity.Formula {
		// A growth rate may be given without its O().
		if rate, ok := quantity.Parse("O(" + text + ")"); ok {
			return quantity.Compare(k.value, rate)
		}
	}
	if relation == quantity.Unrelated && q.isRenamed(k, text) {
		return quantity.Equal
	}
	return relation
}

// isRenamed reports whether an equation gives a key's measure under a letter of the student's own: s=24m for x=24m.
func (q *Question) isRenamed(k *key, equation string) bool {
	name, _, isEquation := strings.Cut(equation, "=")
	if !isEquation || !strings.Contains(k.text, "=") || q.keys[q.ids[strings.ToLower(name)]].given {
		return false
	}
	want, got := resultOf(k.text), resultOf(equation)
	// Where the reference has two measures of one kind, only their letters tell them apart.
	return want.HasUnit() && quantity.Compare(want, got) == quantity.Equal && !slices.ContainsFunc(q.values, func(id int) bool {
		other := &q.keys[id]
		return other.expected && (strings.HasPrefix(other.text, name+"=") || quantity.Compare(want, resultOf(other.text)) == quantity.Different)
	})
}

func resultOf(equation string) quantity.Value {
	value, _ := quantity.Parse(equation[strings.LastIndex(equation, "=")+1:])
	return value
}
