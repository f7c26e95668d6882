package grader

import (
	"math"
	"strings"

	"zhubi/grader/calibrate"
	"zhubi/nlp"
)

// The weights of an answer's traits, beside 1 for a character of a content word.
const (
	// pairWeight is for two characters in a row, and wordWeight for a whole word or a denied one.
	pairWeight     = 0.5
	wordWeight     = 0.7
	functionWeight = 0.3
	// faultWeight is for contradicting a point, beside the share of full marks earned on it.
	faultWeight = 0.2
	// valuesWeight is for all of an answer's values together, on the same scale.
	valuesWeight = 0.6
)

// unguidedPrior is the score assumed for an answer to a question with no reference.
const unguidedPrior = 0.5

// example describes an answer to the calibration: its characters and their pairs, the words that it denies, its values,
// and what it earned on each point.
func (m *Marker) example(r reading) calibrate.Example {
	p := r.passage
	features := make([]calibrate.Feature, 0, 2*len(p.text.Runes))
	add := func(weight float64, kind byte, text string) {
		features = append(features, calibrate.Feature{ID: hashOf(kind, text), Weight: weight})
	}
	length, previous := 0, rune(0)
	for i := range p.words {
		w := &p.words[i]
		if w.Kind == nlp.Punctuation {
			continue
		}
		weight := 1.0
		if !w.content() {
			weight = functionWeight
		}
		for _, r := range p.text.Runes[w.Start:w.End] {
			r = lowerRune(r)
			features = append(features, calibrate.Feature{ID: uint64(r), Weight: weight}, calibrate.Feature{ID: uint64(previous+1)<<32 | uint64(r), Weight: pairWeight * weight})
			length, previous = length+1, r
		}
		if w.content() && w.denial != affirmed {
			add(wordWeight, '!', w.Text)
		}
		if w.weighty() {
			add(wordWeight, 'w', w.Text)
		}
	}
	prior := unguidedPrior
	if m.guided() {
		prior = r.share
	}
	points := make([]calibrate.Feature, 0, len(r.Points)+1)
	for _, point := range r.Points {
		points = append(points, calibrate.Feature{ID: hashOf('p', point.Text), Weight: point.Earned / m.question.MaxScore})
		if point.Reason.Contradicts() {
			points = append(points, calibrate.Feature{ID: hashOf('f', point.Text), Weight: faultWeight})
		}
	}
	return calibrate.NewExample(features, append(points, p.valueFeatures()...), length, prior)
}

// valueFeatures names a passage's measures and formulas by what they come to, so that a mark on one spelling holds for
// the others. Bare integers mostly count or label, and are left to their characters.
func (p *passage) valueFeatures() (features []calibrate.Feature) {
	var keys []string
	for _, w := range p.words {
		if strings.TrimFunc(w.Text, nlp.IsDigit) == "" {
			continue
		}
		if value, ok := valueOf(w); ok {
			keys = append(keys, value.Key())
		}
	}
	keys = nlp.Distinct(keys)
	for _, key := range keys {
		features = append(features, calibrate.Feature{ID: hashOf('v', key), Weight: valuesWeight / math.Sqrt(float64(len(keys)))})
	}
	return features
}

func (r *reading) doubts() calibrate.Doubts {
	words, symbols := 0.0, 0.0
	for _, w := range r.passage.words {
		if w.Kind != nlp.Punctuation {
			words++
		}
		if w.Kind == nlp.Latin {
			symbols++
		}
	}
	return calibrate.Doubts{Risk: r.risk, Symbolic: symbols / words}
}

// hashOf is FNV-1a, with its top bit set so that it cannot meet a character's number.
func hashOf(kind byte, text string) uint64 {
	hash := (14695981039346656037 ^ uint64(kind)) * 1099511628211
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return hash | 1<<63
}
