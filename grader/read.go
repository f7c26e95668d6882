package grader

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"
	"unicode/utf8"

	"zhubi/grader/calibrate"
	"zhubi/grader/entail"
	"zhubi/grader/opinion"
	"zhubi/grader/outline"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// draft is an answer that has been split, with the evidence on each leaf's share.
type draft struct {
	marker *Marker
	text   nlp.Text
	// settled is set for an answer that no leaf is shown.
	settled *reading
	shares  []outline.Share
	parts   []gathered
	// likeness is the meaning model's verdict on the answer beside the marker's exemplars.
	likeness *entail.Verdict
	// verdict is the second marker's, if it was to be asked.
	verdict *opinion.Verdict
}

// reading is an answer as the points see it, before any marks are consulted.
type reading struct {
	Result
	words *doc.Doc
	// empty is set for an answer with nothing but punctuation.
	empty bool
	// givesUp is set for one that only says that the student has none.
	givesUp bool
	// lacksOpinion is set for one on which the second marker failed.
	lacksOpinion bool
	// share is the part of full marks that the points earned.
	share float64
	// risk is the chance that share is far from a teacher's mark.
	risk float64
	// ceiling is the share that is left once what the answer gets wrong is taken away.
	ceiling float64
	// meanings holds the meaning model's verdicts, for calibration.
	meanings []calibrate.Feature
	// likeness, from -0.5 to 0.5, says how far the answer states what the marker's exemplars do.
	likeness float64
}

// split divides an answer among the leaves, and gathers the evidence that needs no meaning model.
func (m *Marker) split(answer string) *draft {
	d := &draft{marker: m}
	if len(answer) > MaxAnswerLength && utf8.RuneCountInString(answer) > MaxAnswerLength {
		d.settled = new(m.unread(why.TooLong))
		return d
	}
	d.text = nlp.Normalise(answer)
	hasPicture, onlyPicture := pictures(d.text)
	switch {
	case len(d.text.Runes) == 0:
		d.settled = new(m.blankReading())
	case onlyPicture:
		d.settled = new(m.unread(why.HasPicture))
	default:
		d.shares = m.outline.Split(answer)
		for i, l := range m.leaves {
			own := d.text
			if d.shares[i].Text != answer {
				own = nlp.Normalise(d.shares[i].Text)
			}
			d.parts = append(d.parts, m.grader.gather(l, own, hasPicture))
		}
	}
	return d
}

// read marks each leaf, and adds them up.
func (d *draft) read() reading {
	if d.settled != nil {
		return *d.settled
	}
	m, readings := d.marker, make([]reading, len(d.parts))
	for i, part := range d.parts {
		readings[i] = m.grader.mark(part)
	}
	r := m.sum(d.text.Original, d.shares, readings)
	if d.verdict != nil {
		r = d.weigh(r)
	}
	if d.likeness != nil {
		r.meanings, r.likeness = likenessFeatures(d.likeness)
	}
	return m.identify(r, d.text)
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
	var original []rune
	for i, r := range readings {
		for _, point := range r.Points {
			if span := point.Span; span != nil && shares[i].Text != answer {
				if original == nil {
					original = []rune(answer)
				}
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
			r.Flags = append(r.Flags, why.Unplaced)
		}
		for _, point := range r.Points {
			point.Part = l.Label
			whole.Points = append(whole.Points, point)
		}
		whole.Parts, whole.Flags = append(whole.Parts, l.result(r)), append(whole.Flags, r.Flags...)
		if r.Scored {
			whole.Scored, whole.share, whole.risk = true, whole.share+r.share*weight, max(whole.risk, r.risk)
		}
		whole.ceiling, whole.meanings = whole.ceiling+r.ceiling*weight, append(whole.meanings, r.meanings...)
	}
	if whole.Scored && slices.ContainsFunc(readings, func(r reading) bool { return !r.Scored }) {
		whole.Flags = append(whole.Flags, why.Incomplete)
	}
	whole.Flags = slices.Compact(slices.Sorted(slices.Values(whole.Flags)))
	return whole
}

func (l *leaf) result(r reading) PartResult {
	r = r.flagged()
	part := PartResult{Label: l.Label, IsBlank: l.IsBlank(), Type: Type(l.Type), MaxScore: hundredths(l.Marks), Flags: r.Flags, KnowledgePoints: l.KnowledgePoints}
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
	if r.words == nil {
		r.words = m.grader.sources.Reader.Read(text)
	}
	r.Group, r.empty = strconv.FormatUint(r.words.Fingerprint(), 36), r.words.IsEmpty()
	r.Scored = r.Scored || r.empty
	return r
}
