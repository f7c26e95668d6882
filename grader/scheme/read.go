package scheme

import (
	"math"
	"slices"
	"strings"
)

// Reader reads references. It asks its caller about words, having no dictionary of its own.
type Reader struct {
	// Words cuts normalised text into words that join up to it again.
	Words func(text string) []string
	// Weight says how much a text adds to what the question already gives; 0 for nothing.
	Weight func(text string) float64
	// Echoes reports whether a text says only what the question does, in its words or their synonyms.
	Echoes func(text string) bool
	// IsName reports whether a text is one noun phrase, such as the name of a law or an organ.
	IsName func(text string) bool
	// HasValue reports whether a text holds a number or formula that the question does not give.
	HasValue func(text string) bool
}

var alternativeLabel = pattern(`(?:^|[\n。;) ])[【\[(]?(?:(?:答案)?示例|观点|答案|解法|看法|答法)[一二三四五六1-6](?:[】\])]:?|[:、.,\n ])|(?:^|\n)(?:或者?|另解|另一种答案):`)

// Read returns the whole answers that a reference holds, usually one, and what is wrong with them.
// It returns none for a reference that says nothing.
func (r Reader) Read(question, reference string, maxScore float64) ([]Scheme, []Issue) {
	question, reference = clean(question), clean(reference)
	stem, prompts := subQuestions(question)
	wholes := []string{reference}
	if lead, _, _ := outermost(reference); alternativeLabel().MatchString(lead) {
		wholes = alternatives(reference)
	}
	var schemes []Scheme
	var issues []Issue
	for _, whole := range wholes {
		parts, found := r.readParts(question, stem, prompts, whole, maxScore)
		if slices.ContainsFunc(parts, func(p Part) bool { return len(p.Ways) > 0 }) {
			schemes, issues = append(schemes, Scheme{parts}), append(issues, found...)
		}
	}
	return schemes, issues
}

// alternatives cuts a text at labels such as 示例一. Notes that stand before the first hold for all.
func alternatives(text string) []string {
	pieces := alternativeLabel().Split(text, -1)
	if rest, _ := readRules(pieces[0], rules{}); len(pieces) > 1 && trim(rest) == "" {
		for i := range pieces[1:] {
			pieces[i+1] += "\n" + pieces[0]
		}
		return pieces[1:]
	}
	return pieces
}

// subQuestions returns a question's stem and its parts numbered 1, 2, 3…, if it has any.
func subQuestions(question string) (string, []section) {
	stem, sections, style := outermost(question)
	// ①② in a question label the things that it asks about, unless each is a question itself.
	if len(sections) < 2 || !counts(sections) || style >= Circled && !Interrogative(sections[0].text) {
		return question, nil
	}
	return stem, sections
}

func counts(sections []section) bool {
	for i, s := range sections {
		if s.number != i+1 {
			return false
		}
	}
	return true
}

func (r Reader) readParts(question, stem string, prompts []section, reference string, maxScore float64) ([]Part, []Issue) {
	lead, answers, style := outermost(reference)
	lead, shared := readRules(lead, rules{})
	if prompts == nil && style <= Bracketed && len(answers) > 1 && counts(answers) && hasOwnScheme(answers) {
		for _, answer := range answers {
			prompts = append(prompts, section{number: answer.number})
		}
	}
	rising := slices.IsSortedFunc(answers, func(a, b section) int { return a.number - b.number })
	// What is said before the parts are answered one by one is a premise, and goes with the first.
	if prompts != nil && r.Weight(lead) > 0 && style == Bracketed && len(answers) == len(prompts) && counts(answers) && prompts[0].text != "" {
		answers[0].text, lead = lead+"\n"+answers[0].text, ""
	}
	if prompts == nil || answers == nil || r.Weight(lead) > 0 || !rising || answers[len(answers)-1].number > len(prompts) {
		question, _ = cutMarks(question)
		part := Part{Asks: readAsks(question), Marks: maxScore}
		issues := r.readWays(&part, reference, rules{}, 1)
		return []Part{part}, issues
	}

	parts, texts, stated := make([]Part, len(prompts)), make([]string, len(prompts)), make([]float64, len(prompts))
	for _, answer := range answers {
		texts[answer.number-1] += answer.text
	}
	stem, _ = cutMarks(stem)
	stem += closingRequest().FindString(prompts[len(prompts)-1].text)
	for i, prompt := range prompts {
		prompt.text, stated[i] = cutMarks(prompt.text)
		if stated[i] == 0 {
			stated[i] = marksOf(texts[i], shared)
		}
		parts[i] = Part{Number: prompt.number, Asks: partAsks(stem, prompt.text)}
	}
	marks, scale := share(stated, slices.Repeat([]float64{1}, len(parts)), maxScore, false)
	var issues []Issue
	if math.Abs(scale-1) > tolerance {
		issues = append(issues, Issue{Kind: MarksMismatch, Have: maxScore / scale, Want: maxScore})
	}
	for i := range parts {
		parts[i].Marks = marks[i]
		issues = append(issues, r.readWays(&parts[i], texts[i], shared, scale)...)
		if len(parts[i].Ways) == 0 {
			issues = append(issues, Issue{Kind: MissingPart, Part: parts[i].Number})
		}
	}
	return parts, issues
}

// closingRequest matches a call for reasons that follows the last part and holds for all.
var closingRequest = pattern(`。(?:请|并|试)?(?:分别|逐一|简要)?(?:说明|简述|给出|写出)(?:各自的?)?(?:理由|原因)。?$`)

// hasOwnScheme reports whether numbered sections are parts although the question shows none: they hold numbering or rules.
func hasOwnScheme(sections []section) bool {
	return slices.ContainsFunc(sections[:len(sections)-1], func(s section) bool {
		_, inner, _ := outermost(s.text)
		_, notes := readRules(s.text, rules{})
		return len(inner) > 1 || notes != rules{}
	})
}

// partAsks reads a sub-question, which takes its task from the stem when it sets none itself.
func partAsks(stem, prompt string) Asks {
	own := readAsks(prompt)
	if own.Verdict || own.Value || Interrogative(prompt) || strings.Contains(prompt, "?") {
		shared := readAsks(stem)
		own.Reasons, own.Why, own.Direct = own.Reasons || shared.Reasons, own.Why || shared.Why, own.Direct && !shared.Why
		return own
	}
	asks := readAsks(stem + "\n" + prompt)
	if asks.Verdict && !asks.Modal {
		asks.Claim = trim(prompt)
	}
	return asks
}

// marksOf returns the marks that a part's reference states for itself, or 0.
func marksOf(text string, inherited rules) float64 {
	text, notes := readRules(alternatives(text)[0], inherited)
	if notes.total > 0 {
		return notes.total
	}
	if notes.any > 0 {
		return float64(notes.any) * notes.perPoint
	}
	_, marks := cutMarks(text)
	return marks
}

// readWays fills in a part's alternative answers. Stated marks are multiplied by scale.
func (r Reader) readWays(part *Part, text string, inherited rules, scale float64) []Issue {
	var issues []Issue
	for _, alternative := range alternatives(text) {
		alternative, notes := readRules(alternative, inherited)
		way := r.readWay(alternative, part.Asks, notes)
		if len(way.Points) == 0 {
			continue
		}
		for i := range way.Points {
			if way.Points[i].Marks == 0 {
				way.Points[i].Marks = notes.perPoint
			}
			way.Points[i].Marks *= scale
		}
		if short := r.allot(&way, part); notes.total > 0 && math.Abs(notes.total*scale-part.Marks) > tolerance*part.Marks {
			issues = append(issues, Issue{MarksMismatch, part.Number, notes.total, part.Marks})
		} else if short > 0 {
			issues = append(issues, Issue{MarksMismatch, part.Number, short, part.Marks})
		}
		part.Ways = append(part.Ways, way)
	}
	return issues
}
