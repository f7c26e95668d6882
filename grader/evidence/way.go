package evidence

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
)

// Way is one of a scheme's alternative answers, compiled.
type Way struct {
	scheme.Way
	Asks scheme.Asks
	// Labels holds each point as a teacher is shown it.
	Labels []string
	// Length counts the characters of the points.
	Length   int
	points   []*point
	subjects subjects
	// verdicts is nil unless the way has a verdict.
	verdicts *verdictReader
	// results counts the points that are a number or formula.
	results int
}

type point struct {
	scheme.Point
	// wordings are the alternatives, the teacher's first, each cut into claims.
	wordings [][]*claim
	// claims holds those of every wording.
	claims []*claim
	listed []listed
	// wantsMore is set if the point earns nothing as a whole answer.
	wantsMore bool
	// yes is a verdict point's verdict.
	yes bool
}

func (p *point) subject() subjectSet { return p.wordings[0][0].subject }

// Compile prepares a way's points to be looked for.
func (q *Question) Compile(read scheme.Way, asks scheme.Asks) *Way {
	w, reader := &Way{Way: read, Asks: asks}, q.SchemeReader()
	w.Points = slices.Clone(w.Points)
	for _, p := range read.Points {
		compiled := &point{Point: p}
		for _, wording := range reader.Wordings(p) {
			compiled.wordings = append(compiled.wordings, q.newClaims(wording, read.Style == scheme.List, p.Kind))
		}
		compiled.claims = slices.Concat(compiled.wordings...)
		w.points, w.Length = append(w.points, compiled), w.Length+utf8.RuneCountInString(p.Text)
		if w.Labels = append(w.Labels, p.String()); p.Kind == scheme.Result {
			w.results++
		}
	}
	q.stressOption(w.points[0])
	q.assignSubjects(w)
	q.sharpen(w)
	q.readVerdicts(w)
	q.listWrongAnswers(w)
	for _, p := range w.points {
		for _, c := range p.claims {
			c.roles = q.rolesOf(c)
		}
	}
	// The next way may bring values that these were not compared with.
	q.compared = comparisons{}
	return w
}

// SameSubject reports whether two of the way's points may be about one thing.
func (w *Way) SameSubject(a, b int) bool {
	x, y := w.points[a].subject(), w.points[b].subject()
	return x == 0 || x == y
}

// newClaims cuts a wording into claims. A clause that only repeats the prompt joins the next, whose subject it names.
func (q *Question) newClaims(wording string, item bool, kind scheme.Kind) []*claim {
	if item || kind == scheme.Verdict || kind == scheme.Result {
		return []*claim{q.newClaim(wording, item && kind == scheme.Content)}
	}
	var claims []*claim
	pending := ""
	for _, clause := range scheme.Clauses(wording) {
		// 结构不同： only says in what respect the rest compares.
		if strings.HasSuffix(clause, "同") && strings.HasPrefix(wording, clause+":") {
			continue
		}
		if c := q.newClaim(pending+clause, false); c.novel || c.negative {
			claims, pending = append(claims, c), ""
		} else {
			pending += clause + ","
		}
	}
	if claims == nil {
		return []*claim{q.newClaim(wording, false)}
	}
	return claims
}

// stressOption makes an opening claim that picks one of the prompt's options turn on that word alone.
func (q *Question) stressOption(p *point) {
	isOption := func(s slot) bool { return slices.Contains(q.options, q.keys[s.key].text) }
	for _, claims := range p.wordings {
		for i := 0; i < len(claims[0].slots) && slices.ContainsFunc(claims[0].slots, isOption); i++ {
			if !isOption(claims[0].slots[i]) {
				claims[0].slots[i].give()
			}
		}
	}
}

// sharedPower is how steeply a word of a statement loses weight as more of the way's claims use it. In a list it is 1.
const sharedPower = 0.3

// sharpen weights the words that tell each point from its neighbours: 书面 in 书面协议、口头协议. A noun that ends the items of
// a list may go unsaid.
func (q *Question) sharpen(w *Way) {
	uses, heads, power := map[int]int{}, map[int]bool{}, sharedPower
	if w.Style == scheme.List {
		power = 1
	}
	for _, p := range w.points {
		for _, c := range p.wordings[0] {
			for i, s := range c.slots {
				uses[s.key]++
				heads[s.key] = heads[s.key] || i == len(c.slots)-1 && q.Reader.Segmenter.Lookup(q.keys[s.key].text).Tag == "n"
			}
		}
	}
	for _, p := range w.points {
		for _, c := range p.claims {
			if c.item && len(w.points) > 1 {
				q.reclaim(c, uses)
			}
			told := c.item && slices.ContainsFunc(c.slots, func(s slot) bool { return uses[s.key] == 1 && !s.given })
			for i := range c.slots {
				s := &c.slots[i]
				s.weight /= math.Pow(float64(max(uses[s.key], 1)), power)
				s.given = s.given || told && heads[s.key] && uses[s.key] == len(w.points) && len(w.points) > 1
			}
			c.total(q)
		}
	}
}

// reclaim takes back from the prompt the words that alone tell an item from the others. They then count wherever the
// answer is not quoting the prompt.
func (q *Question) reclaim(c *claim, uses map[int]int) {
	if slices.ContainsFunc(c.slots, func(s slot) bool { return uses[s.key] == 1 && !s.given }) {
		return
	}
	for i := range c.slots {
		if s := &c.slots[i]; uses[s.key] == 1 && q.keys[s.key].given {
			s.given, s.weight, q.keys[s.key].quotable = false, s.weight/givenWeight, true
		}
	}
}
