package grader

import (
	"context"
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// rubric is one leaf's marking schemes, compiled for the points method.
type rubric struct {
	vocabulary *vocabulary
	// answers holds each reference that says something.
	answers   []*part
	openEnded bool
	// asksValue is set when a number or formula is all that is asked for, and some reference has one.
	asksValue bool
}

type part struct {
	scheme.Scheme
	ways []*way
	// verdicts is nil unless the part asks for one.
	verdicts *verdictReader
}

type way struct {
	scheme.Way
	points []*point
	topics topics
	// keys are the words of the points' first wordings, verdicts apart.
	keys []int
	// traces are what the content leaves in any wording of it, and denies is set if that includes a denial.
	traces []trace
	denies bool
}

type point struct {
	scheme.Point
	label string
	// wordings are the alternatives, each cut into claims.
	wordings [][]*claim
	// yes is a verdict point's verdict.
	yes bool
	// onlyVerdict is set when the verdict's topic is the only one that the question asks a verdict on.
	onlyVerdict bool
}

func (p *point) isItem() bool { return p.wordings != nil && p.wordings[0][0].item }

func (p *point) topic() topicSet { return p.wordings[0][0].topic }

// newRubric returns what was read from each reference too. The rubric is nil if none says anything.
func (g *Grader) newRubric(ctx context.Context, prompt string, references []string, marks float64) (*rubric, []scheme.Scheme, error) {
	v := g.newVocabulary(prompt)
	r := &rubric{vocabulary: v}
	reader := v.schemeReader()
	var schemes []scheme.Scheme
	for _, reference := range references {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		p := &part{Scheme: reader.Read(prompt, reference, marks)}
		if schemes = append(schemes, p.Scheme); p.Ways == nil {
			continue
		}
		if p.Asks.Verdict {
			p.verdicts = v.newVerdictReader(p.Asks)
		}
		for _, w := range p.Ways {
			p.ways, r.openEnded = append(p.ways, v.newWay(w, p.Asks, reader)), r.openEnded || p.Asks.OpenEnded || w.Example
		}
		r.answers = append(r.answers, p)
	}
	if r.answers == nil {
		return nil, schemes, nil
	}
	// The question's own words are keys too, so that an answer's use of them is not taken for something new.
	for _, w := range v.question.words {
		if w.weighty() {
			v.add(w)
		}
	}
	v.addParts()
	r.asksValue = slices.ContainsFunc(v.values, func(id int) bool { return !v.keys[id].given }) &&
		!slices.ContainsFunc(r.answers, func(p *part) bool { return !p.Asks.Value || p.Asks.Verdict || p.Asks.More })
	for _, p := range r.answers {
		for _, w := range p.ways {
			v.readAgainstItself(p, w)
		}
	}
	return r, schemes, nil
}

func (v *vocabulary) schemeReader() scheme.Reader {
	g := v.grader
	return scheme.Reader{
		Words: func(text string) []string {
			runes, start := []rune(text), 0
			offset := len(runes) - len([]rune(strings.TrimLeft(text, " \n")))
			var words []string
			for _, token := range g.segmenter.Tokens(nlp.Normalise(text), g.terms) {
				words, start = append(words, string(runes[start:offset+token.End])), offset+token.End
			}
			return words
		},
		Weight: func(text string) (weight float64) {
			for _, w := range g.readString(text).words {
				if w.weighty() && !v.isGiven(w) {
					weight += v.weigh(w)
				}
			}
			return weight
		},
		Echoes: func(text string) bool {
			return !slices.ContainsFunc(g.readString(text).words, func(w word) bool {
				return w.weighty() && !v.isGiven(w) && !v.question.has(0, len(v.question.words), g.core.Synonyms(w.Text)...)
			})
		},
		IsName: func(text string) bool {
			words := g.readString(text).words
			if len(words) == 0 || len(words) > 4 || slices.ContainsFunc(words, func(w word) bool { return !w.content() }) {
				return false
			}
			// One that opens with a verb, or ends in a direction, is a statement.
			return (g.isNominal(words[0]) || words[0].End == 1) && len(g.lexicon.Antonyms(words[len(words)-1].Text)) == 0
		},
		HasValue: func(text string) bool {
			// The terms of a series that trails off only illustrate it.
			return !strings.Contains(text, "、...") && !strings.Contains(text, "、…") && slices.ContainsFunc(g.readString(text).words, func(w word) bool {
				_, isValue := valueOf(w)
				return isValue && !v.isGiven(w)
			})
		},
	}
}
