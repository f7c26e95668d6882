package scheme

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	because       = Pattern(`^(?:因为|由于|原因|理由|这是因为)`)
	enlarges      = Pattern(`^(?:因为|由于|这是因为|原因[是在]|即[^使便]|也就是|这样|例如|比如|如[^果]|否则|反之)`)
	adds          = Pattern(`(?:^|,)(?:再|然后|接着|最后|其次|另外|此外|同时|并且|而且|还|也)|^[^,]{2,12}后|[^需只主重必]要|必须|注意|不可|不得`)
	asksFor       = Pattern(`什么|哪|何|谁|多少|怎|还是`)
	therefore     = Pattern(`^(?:所以|因此|故|因而|可见|即|则|得|解得|可得|答)`)
	severalValues = Pattern(`[和与及、各]|分别|几|\?.*\?`)
	condition     = Pattern(`^(?:若|如果|当|假设|设|由|根据|已知|代入)|(?:时|下)$`)
)

// separateAnswers cuts a sentence around the clauses that give a verdict, result or conclusion, which are points of their own.
func (r Reader) separateAnswers(sentence string, asks Asks, first bool) []string {
	clauses := splitOutside(sentence, ",")
	results := r.resultClauses(clauses, asks)
	var pieces []string
	start := 0
	for i, clause := range clauses {
		concludes := first && (asks.Choice && asks.Why || asks.Direct && !asks.More) && i+1 < len(clauses) && because().MatchString(clauses[i+1])
		if !r.isVerdict(clause, asks) && !results[i] && !concludes {
			continue
		}
		// Clauses that only repeat the question say what the answer is about, and stay with it.
		from := i
		for from > start && (concludes || r.Weight(clauses[from-1]) == 0) {
			from--
		}
		if from > start {
			pieces = append(pieces, strings.Join(clauses[start:from], ","))
		}
		pieces, start = append(pieces, strings.Join(clauses[from:i+1], ",")), i+1
	}
	if start < len(clauses) {
		pieces = append(pieces, strings.Join(clauses[start:], ","))
	}
	return pieces
}

// separateVerdicts divides each marked point that opens with a verdict and goes on to its reasons.
func (r Reader) separateVerdicts(points []Point, asks Asks) (divided []Point) {
	for _, p := range points {
		if verdict, reasons, found := strings.Cut(p.Text, ","); found && p.Marks > 0 && r.isVerdict(verdict, asks) && !r.isVerdict(p.Text, asks) {
			divided = append(divided, Point{Heading: p.Heading, Text: verdict, Marks: p.Marks * verdictShare})
			p.Text, p.Marks = reasons, p.Marks*(1-verdictShare)
		}
		divided = append(divided, p)
	}
	return divided
}

// resultClauses says which clauses of a sentence may state a result: the last with a value, and any before it that name
// something the question asks about.
func (r Reader) resultClauses(clauses []string, asks Asks) []bool {
	results := make([]bool, len(clauses))
	last := true
	for i := len(clauses) - 1; i >= 0 && asks.Value; i-- {
		if r.HasValue(clauses[i]) && !condition().MatchString(clauses[i]) {
			results[i], last = last || r.namesAsked(clauses[i], asks), false
		}
	}
	return results
}

// namesAsked reports whether a clause's Chinese words end in one from the part of the prompt that asks for a value.
func (r Reader) namesAsked(clause string, asks Asks) bool {
	asking := slices.DeleteFunc(splitOutside(asks.Prompt, ",。?;\n"), func(c string) bool { return !asksValue().MatchString(c) })
	return slices.ContainsFunc(r.Words(clause), func(word string) bool {
		return len(word) >= len("电流") && strings.Contains(strings.Join(asking, ","), word)
	})
}

// isVerdict reports whether a clause of the reference only gives the verdict: alone (错误), after its subject (甲不可以),
// or by repeating the claim (故不会发生这种现象).
func (r Reader) isVerdict(clause string, asks Asks) bool {
	if !asks.Verdict {
		return false
	}
	pieces := splitOutside(clause, ",")
	if len(pieces) == 0 {
		return false
	}
	clause = pieces[len(pieces)-1]
	words := asks.VerdictWords()
	if _, ok := words.Says(clause); ok {
		return true
	}
	if condition().MatchString(clause) || because().MatchString(clause) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(maps.Keys(words)), func(word string) bool {
		subject, found := strings.CutSuffix(strings.TrimSuffix(clause, "的"), word)
		if found && utf8.RuneCountInString(subject) <= 8 && r.Weight(subject) < 1 {
			return true
		}
		subject, rest, found := strings.Cut(clause, word)
		// A single character is often part of another word, so only the question's own may stand round it.
		if found = found && !asks.settled && words.IsModal(word); len(word) == len("能") {
			return found && strings.Contains(asks.Prompt, word) && r.Weight(clause) == 0 && r.Weight(subject+","+rest) == 0
		}
		return found && (r.Weight(subject+","+rest) < 0.5 || r.Echoes(subject+","+rest))
	})
}

// classify finds the points that are a way's verdicts, results and conclusion.
func (r Reader) classify(way *Way, asks Asks) {
	lastValue, named := -1, false
	for i := range way.Points {
		point := &way.Points[i]
		switch {
		case r.isVerdict(point.Text, asks):
			point.Kind = Verdict
		case asks.Value && (r.HasValue(point.Text) || !hasChinese(point.Text)):
			// Values on the way to the result are working.
			if lastValue = i; r.namesAsked(point.Heading+point.Text, asks) && !condition().MatchString(lastClause(point.Text)) || !hasChinese(point.Text) {
				point.Kind, named = Result, true
			}
		case i == 0 && r.opensWithConclusion(way, asks):
			point.Kind = Conclusion
		}
	}
	if lastValue >= 0 {
		settleResults(way, asks, lastValue, named)
	}
}

func (r Reader) opensWithConclusion(way *Way, asks Asks) bool {
	return len(way.Points) > 1 && !asks.Verdict && !because().MatchString(way.Points[0].Text) && (asks.Choice && asks.Why || r.onlyElaborates(way, asks))
}

// settleResults makes the last value a result, unless earlier ones were named as the results.
func settleResults(way *Way, asks Asks, lastValue int, named bool) {
	// One question has one result, and it comes last.
	if len(asksValue().FindAllString(asks.Prompt, -1)) == 1 && !severalValues().MatchString(asks.Prompt) {
		for i := range way.Points[:lastValue] {
			if way.Points[i].Kind == Result {
				way.Points[i].Kind = Content
			}
		}
		named = false
	}
	if !named || therefore().MatchString(way.Points[lastValue].Text) {
		way.Points[lastValue].Kind = Result
	}
}

// longestDirectAnswer is the most characters in an opening sentence that can be the whole answer.
const longestDirectAnswer = 16

// onlyElaborates reports whether a way opens with the short answer to a single question, and the rest enlarges on it: each
// later sentence gives a reason or an example, or is a long one that adds no further step. After a how, which may have
// several steps, it must take up the answer's word too.
func (r Reader) onlyElaborates(way *Way, asks Asks) bool {
	answer := way.Points[0]
	if way.Style != Prose || !asks.Direct || answer.Heading != "" || len(asksFor().FindAllString(asks.Prompt, -1)) > len(Clauses(answer.Text)) || utf8.RuneCountInString(answer.Text) > longestDirectAnswer {
		return false
	}
	words := slices.DeleteFunc(r.Words(answer.Text), func(word string) bool { return r.Weight(word) == 0 })
	return words != nil && !slices.ContainsFunc(way.Points[1:], func(p Point) bool {
		takesUp := slices.ContainsFunc(words, func(word string) bool { return strings.Contains(p.Text, word) })
		longer := len(p.Text) > 2*len(answer.Text)
		return !enlarges().MatchString(p.Text) && (!takesUp && asks.Reasons || !longer || adds().MatchString(p.Text))
	})
}

func lastClause(text string) string { return text[strings.LastIndex(text, ",")+1:] }

func hasChinese(text string) bool { return chinese().MatchString(text) }

var chinese = Pattern(`\p{Han}`)
