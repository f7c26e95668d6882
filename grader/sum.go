package grader

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"zhubi/grader/outline"
	"zhubi/nlp"
)

// read takes an answer through three steps: it is split, each leaf marks its share, and the leaves are added up.
func (m *Marker) read(answer string) reading {
	if len(answer) > MaxAnswerLength && utf8.RuneCountInString(answer) > MaxAnswerLength {
		return reading{Result: Result{Flags: []Flag{TooLong}}}
	}
	text := nlp.Normalise(answer)
	if len(text.Runes) == 0 {
		return m.blankReading()
	}
	if _, only := pictures(text); only {
		return reading{Result: Result{Flags: []Flag{HasPicture}}}
	}
	shares := m.outline.Split(answer)
	readings := make([]reading, len(shares))
	for i, l := range m.leaves {
		own := text
		if shares[i].Text != answer {
			own = nlp.Normalise(shares[i].Text)
		}
		readings[i] = l.mark(own, m.source)
	}
	return m.identify(m.sum(answer, shares, readings), text)
}

// blankReading is that of an answer with nothing in it, which earns nothing on any part.
func (m *Marker) blankReading() reading {
	r := reading{Result: Result{Scored: true}, empty: true}
	if len(m.leaves) > 1 {
		for _, l := range m.leaves {
			r.Parts = append(r.Parts, l.result(r))
		}
	}
	return r
}

// sum adds up the readings of the leaves. One that could not be judged counts for nothing, and makes the whole incomplete.
func (m *Marker) sum(answer string, shares []outline.Share, readings []reading) reading {
	original := []rune(answer)
	for i, r := range readings {
		for _, point := range r.Points {
			if span := point.Span; span != nil {
				span.Start, span.End = span.Start+shares[i].Start, span.End+shares[i].Start
				span.Text = string(original[span.Start:span.End])
			}
		}
	}
	if len(readings) == 1 {
		return readings[0]
	}
	var whole reading
	for i, l := range m.leaves {
		r, weight := readings[i], l.Marks/m.question.MaxScore
		if shares[i].Unplaced {
			r.Flags = append(r.Flags, Unplaced)
		}
		for _, point := range r.Points {
			point.Part = l.Label
			whole.Points = append(whole.Points, point)
		}
		whole.Parts, whole.Flags = append(whole.Parts, l.result(r)), append(whole.Flags, r.Flags...)
		if r.Scored {
			whole.Scored, whole.share, whole.risk = true, whole.share+r.share*weight, max(whole.risk, r.risk)
		}
		whole.ceiling += r.ceiling * weight
	}
	if whole.Scored && slices.ContainsFunc(readings, func(r reading) bool { return !r.Scored }) {
		whole.Flags = append(whole.Flags, Incomplete)
	}
	whole.Flags = slices.Compact(slices.Sorted(slices.Values(whole.Flags)))
	return whole
}

func (l *leaf) result(r reading) PartResult {
	r = r.flagged()
	part := PartResult{Label: l.Label, Type: Type(l.Type), MaxScore: hundredths(l.Marks), Flags: r.Flags, KnowledgePoints: l.KnowledgePoints}
	if part.Scored = r.Scored; r.Scored {
		part.Score = hundredths(r.share * l.Marks)
	}
	return part
}

// identify names the group of answers that a reading belongs to, and keeps the words that calibration learns from.
func (m *Marker) identify(r reading, text nlp.Text) reading {
	if m.keyed() {
		hash := fnv.New64a()
		_, _ = io.WriteString(hash, text.String())
		r.Group = strconv.FormatUint(hash.Sum64(), 36)
		return r
	}
	if r.passage == nil {
		r.passage = m.grader.read(text)
	}
	r.Group, r.empty = strconv.FormatUint(r.passage.fingerprint(), 36), r.passage.isEmpty()
	r.Scored = r.Scored || r.empty
	return r
}
