package layout

import (
	"slices"
	"strings"

	"zhubi/internal/paper/typed/sequence"
	"zhubi/internal/paper/typed/source"
)

// The evidence that a numbered line starts a question. Any number in its place counts for a little.
const (
	inSequence = 0.3
	// asking is a question mark, a word such as 简述, or marks.
	asking = 1.0
	// answerable is options, a blank or a key of its own.
	answerable = 2.0
	// tagged is a type such as 【单选题】.
	tagged = 3.0
	// Listed counts against an item of an inner list, and against a number that the keys above it have reached.
	Listed = 0.8
)

var questionCosts = sequence.Costs{Skip: 1, Repeat: 1.6, Restart: 2.5, LateStart: 1, Jump: 4}

var (
	questionMark = source.Pattern(`\?\s*(?:\([^()]*\))?$`)
)

// Starts returns the positions of the lines that start questions.
func (r Reader) Starts(lines []Line) []int {
	r.numberBracketedQuestions(lines)
	starts := sequence.BestChain(r.questionCandidates(lines), questionCosts)
	if unnumbered := r.unnumberedStarts(lines); len(unnumbered) > 2*len(starts) {
		for n, i := range unnumbered {
			lines[i] = Line{Span: lines[i].Span, Kind: Numbered, Number: n + 1, Body: lines[i].Start}
		}
		return unnumbered
	}
	return starts
}

func (r Reader) questionCandidates(lines []Line) (candidates []sequence.Candidate) {
	var list sequence.InnerList
	// 1) numbers the parts of a question, unless the questions before it are numbered so too.
	halfBracketed := false
	opens, notices, lastNumber, keyedUpTo := true, 0, 0, 0
	for i, l := range lines {
		switch {
		case l.Kind == Heading:
			opens, notices, keyedUpTo = true, 0, 0
		case l.Kind == Label && l.Rank >= Working, l.Kind == Keyed:
			list, keyedUpTo = sequence.InnerList{}, lastNumber
		case l.Kind == Prose && opens && r.Has(NoticeTitle, l.Span):
			notices = 1 + strings.Count(r.Text(r.Find(NoticeTitle, l.Span)[0]), "1")
		case l.Kind != Numbered, lastNumber > 0 && !halfBracketed && r.Has(halfBracket, l.Span) && !r.offersOptions(lines[i:]):
		case l.Labelled:
			list.Continues(l.Number, false)
		default:
			gain := r.evidence(lines[i:])
			if opens && r.instructs(l, gain, notices) {
				notices = l.Number + 1
				continue
			}
			if list.Continues(l.Number, opens) || l.Number <= keyedUpTo && gain < answerable {
				gain -= Listed
			}
			candidates = append(candidates, sequence.Candidate{Line: i, Number: l.Number, Gain: gain - l.Doubt - l.PlaceDoubt(), Opens: opens})
			opens, lastNumber, halfBracketed = false, l.Number, r.Has(halfBracket, l.Span)
		}
	}
	return candidates
}

var halfBracket = source.Pattern(`^\d+\s*\)`)

func (r Reader) offersOptions(lines []Line) bool {
	return r.Has(OptionLine, SpansOf(lines[:min(len(lines), 2)])...) || r.Has(AnyBlank, lines[0].Span)
}

// instructs reports a numbered line that tells students how to sit the exam. Next is the number that such a list has reached.
func (r Reader) instructs(l Line, gain float64, next int) bool {
	return gain < answerable && (l.Number == next || gain < asking+inSequence && r.Has(Notice, l.Span))
}

// evidence weighs the first line by what stands between it and the next number.
func (r Reader) evidence(lines []Line) float64 {
	first, gain := lines[0], 0.0
	switch {
	case r.Has(TypeTag, first.Rest()):
		return inSequence + answerable + tagged
	case first.Rest().Empty() && len(lines) > 1 && lines[1].Kind == Label:
		return -answerable // a number with a key and no question
	case r.isRowOfData(first):
		return -answerable
	case !first.Slot.Empty(), r.UnderlinedIn(first.Rest()) != nil && r.Has(BracketedText, first.Rest()):
		gain = answerable
	case r.Has(AsksSomething, first.Rest()):
		gain = asking
	}
	for i, l := range lines[:min(len(lines), FarthestEvidence)] {
		if i > 0 && l.endsQuestion() {
			break
		}
		if r.takesAnswer(l) {
			// What stands on later lines may be that of an earlier, surer number.
			return inSequence + answerable*(1-first.Doubt*float64(min(i, 1))/2)
		}
	}
	return inSequence + gain
}

func (r Reader) isRowOfData(l Line) bool {
	return l.Doubt > 0 && strings.Count(r.Text(l.Span), "\t") > 1 && !r.Has(OptionLine, l.Rest())
}

func (l Line) endsQuestion() bool {
	return l.Kind == Numbered && l.Doubt == 0 || l.Kind == Heading || l.Kind == Keyed || l.Kind == Label && l.Rank < OwnAnswer
}

// takesAnswer reports a key's label, options or a blank.
func (r Reader) takesAnswer(l Line) bool {
	return l.Kind == Label && l.Rank != Scheme || r.Has(OptionLine, l.Rest()) || r.Has(EmptyBracket, l.Rest()) || r.Has(BlankInText, l.Rest())
}

// FarthestEvidence is the most lines between a question's number and what shows it to be one.
const FarthestEvidence = 60

// numberBracketedQuestions takes (1), (2) for questions in a section that has no others, if it gives marks for each,
// holds choices or verdicts, or goes on from the numbers of an earlier section.
func (r Reader) numberBracketedQuestions(lines []Line) {
	for start, l := range lines {
		if l.Kind != Heading {
			continue
		}
		section := lines[start+1:]
		if end := slices.IndexFunc(section, func(l Line) bool { return l.Kind == Heading }); end >= 0 {
			section = section[:end]
		}
		form := r.FormOfHeading(l)
		first := slices.IndexFunc(section, func(l Line) bool { return r.Has(SubQuestion, l.Span) })
		runsOn := first >= 0 && !r.Has(FirstPart, r.Find(SubQuestion, section[first].Span)[0])
		if !r.Has(MarksEach, l.Span) && !form.IsChoice() && form != VerdictForm && !runsOn ||
			slices.ContainsFunc(section, func(l Line) bool { return l.Kind == Numbered && l.Doubt == 0 && !l.Labelled }) {
			continue
		}
		for i, item := range section {
			if m := r.Find(SubQuestion, item.Span); m != nil && item.Kind == Prose && !item.Labelled {
				section[i].Kind, section[i].Number, section[i].Body = Numbered, r.Integer(m[1]), m[0].End
			}
		}
	}
}

// unnumberedStarts finds the questions of a paper that has no numbers, such as an Aiken file: each follows the key of the last.
func (r Reader) unnumberedStarts(lines []Line) (starts []int) {
	start := -1
	for i, l := range lines {
		switch {
		case l.Kind == Heading, l.Kind == KeyTitle:
			start = -1
		case l.Kind == Label && l.Rank >= OwnAnswer && start >= 0:
			starts, start = append(starts, r.stemStart(lines[:i], start)), -1
		case l.Kind == Label, l.Kind == Keyed, l.Labelled, i > 0 && lines[i-1].Kind == Label:
		case start < 0, r.Has(TypeTag, l.Span):
			start = i
		}
	}
	return starts
}

// stemStart leaves what precedes the last empty line to the answer before it, unless the options stand after that line.
func (r Reader) stemStart(lines []Line, start int) int {
	for i := len(lines) - 1; i > start; i-- {
		if lines[i-1].End < lines[i].Start && strings.Count(r.Text(source.Span{Start: lines[i-1].End, End: lines[i].Start}), "\n") > 1 && !r.Has(anyOption, lines[i].Span) {
			return i
		}
	}
	return start
}

var anyOption = source.Pattern(`^[(\[]?[A-J]\s*[.、):\]]`)
