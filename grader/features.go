package grader

import (
	"hash/fnv"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader/calibrate"
	"zhubi/grader/entail"
	"zhubi/grader/evidence"
	"zhubi/grader/policy"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// The weights of an answer's traits, beside 1 for a character of a content word.
const (
	// pairWeight is for two characters in a row, and wordWeight for a whole word or a denied one.
	pairWeight     = 0.5
	wordWeight     = 0.7
	functionWeight = 0.3
)

// The weights of an answer's traits, beside 1 for the share of full marks earned on a point.
const (
	faultWeight = 0.2
	// valuesWeight is for all of an answer's values together, and meaningWeight for all of the meaning model's verdicts.
	valuesWeight  = 0.6
	meaningWeight = 0.7
	// likenessWeight is for all of its verdicts against exemplars, which stand in for points.
	likenessWeight = 0.35
)

const (
	// unguidedPrior is the score assumed for an answer to a question with no reference.
	unguidedPrior = 0.5
	// likenessTrust is how far the verdicts against exemplars move it.
	likenessTrust = 0.15
)

// example describes an answer to the calibration: its wording, its values, what it earned on each point, and what the
// meaning model made of it.
func (m *Marker) example(r reading) calibrate.Example {
	prior := unguidedPrior + likenessTrust*r.likeness
	if m.guided() {
		prior = r.share
	}
	points := slices.Concat(r.meanings, valueFeatures(r.words))
	for _, point := range r.Points {
		points = append(points, feature("point", point.Text, point.Earned/m.question.MaxScore))
		if point.Reason.Contradicts() {
			points = append(points, feature("fault", point.Text, faultWeight))
		}
	}
	wording, length := wordingFeatures(r.words)
	return calibrate.NewExample(wording, points, length, prior)
}

// wordingFeatures returns a text's characters and their pairs, its words and the words that it denies, and its length.
func wordingFeatures(d *doc.Doc) (features []calibrate.Feature, length int) {
	features = make([]calibrate.Feature, 0, 3*len(d.Text.Runes))
	previous := rune(0)
	for i := range d.Words {
		w := &d.Words[i]
		if w.Kind == nlp.Punctuation {
			continue
		}
		weight := 1.0
		if !w.Content() {
			weight = functionWeight
		}
		for _, r := range d.Text.Runes[w.Start:w.End] {
			r = nlp.Lower(r)
			features = append(features, calibrate.Feature{ID: uint64(r), Weight: weight}, calibrate.Feature{ID: uint64(previous+1)<<32 | uint64(r), Weight: pairWeight * weight})
			length, previous = length+1, r
		}
		if w.Content() && w.Denial != doc.Affirmed {
			features = append(features, feature("denied", w.Text, wordWeight))
		}
		if w.Weighty() {
			features = append(features, feature("word", w.Text, wordWeight))
		}
	}
	return features, length
}

// valueFeatures names a text's measures and formulas by what they come to, so that a mark on one spelling holds for
// the others. Bare integers mostly count or label, and are left to their characters.
func valueFeatures(d *doc.Doc) (features []calibrate.Feature) {
	var keys []string
	for _, w := range d.Words {
		if strings.TrimFunc(w.Text, nlp.IsDigit) == "" {
			continue
		}
		if value, ok := w.Value(); ok {
			keys = append(keys, value.Key())
		}
	}
	keys = nlp.Distinct(keys)
	for _, key := range keys {
		features = append(features, feature("value", key, valuesWeight/math.Sqrt(float64(len(keys)))))
	}
	return features
}

// meaningFeatures holds how far the meaning model's verdicts fall short of a perfect answer's, which it is not asked about.
func meaningFeatures(points []policy.Point) []calibrate.Feature {
	features := []calibrate.Feature{feature("whole", points[0].Label, meaningWeight*(1-points[0].Signals[evidence.Whole]))}
	weight := meaningWeight / math.Sqrt(float64(len(points)))
	for _, p := range points {
		features = append(features, feature("unstated", p.Label, weight*(1-p.Signals[evidence.Entailed])), feature("against", p.Label, weight*p.Signals[evidence.Contradiction]))
	}
	return features
}

// likenessFeatures also returns how far the mean verdict is above an even chance.
func likenessFeatures(verdict *entail.Verdict) (features []calibrate.Feature, mean float64) {
	features = []calibrate.Feature{feature("likeness", "", likenessWeight*(float64(verdict.Whole)-unguidedPrior))}
	weight := likenessWeight / math.Sqrt(float64(len(verdict.Points)))
	for i, finding := range verdict.Points {
		name := strconv.Itoa(i)
		features = append(features, feature("like", name, weight*(float64(finding.Stated)-unguidedPrior)), feature("unlike", name, weight*float64(finding.Contradicted)))
		mean += (float64(finding.Stated) - unguidedPrior) / float64(len(verdict.Points))
	}
	return features, mean
}

// feature names a trait by a hash, whose top bit is set so that it cannot meet a character's number.
func feature(kind, name string, weight float64) calibrate.Feature {
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, kind+" "+name)
	return calibrate.Feature{ID: hash.Sum64() | 1<<63, Weight: weight}
}

func (r *reading) doubts() calibrate.Doubts {
	words, symbols := 0.0, 0.0
	for _, w := range r.words.Words {
		if w.Kind != nlp.Punctuation {
			words++
		}
		if w.Kind == nlp.Latin {
			symbols++
		}
	}
	return calibrate.Doubts{Risk: r.risk, Symbolic: symbols / words}
}
