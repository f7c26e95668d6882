package grader

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader/evidence"
	"zhubi/grader/outline"
	"zhubi/grader/why"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

const (
	// wideGap is the share of full marks beyond which two markers differ widely.
	wideGap = 0.5
	// agreedRisk is that of a score on which both markers agree, and gapRisk what the square of the gap between them adds.
	agreedRisk, gapRisk = 0.02, 0.18
	// levelFloor is the credit that the marker is told to give for the lowest mark of a level.
	levelFloor = 0.1
)

// weigh returns the reading of an answer that a second marker was asked about, given the one without it.
func (d *draft) weigh(local reading) reading {
	m, report := d.marker, &SecondOpinion{Failure: d.verdict.Failure}
	if local.Scored {
		report.Local = new(m.question.Round(local.share * m.question.MaxScore))
	}
	addressed := d.verdict.Addressed || d.query().IsAddressed()
	r := local
	if report.Failure != "" {
		r.flagWritten(why.NoSecondOpinion)
		r.lacksOpinion = true
	} else {
		alone := d.sumJudged(true)
		report.Score = new(m.question.Round(alone.share * m.question.MaxScore))
		// Text that is meant for the marker must not raise a score, whichever marker it works on.
		if judged := d.sumJudged(false); !addressed || judged.share <= local.share {
			r, r.MarkedBy, r.meanings = judged, BySecondMarker, local.meanings
		}
		if local.Scored && !local.Incomplete() {
			gap := math.Abs(alone.share - local.share)
			if r.risk = max(r.risk, agreedRisk+gapRisk*gap*gap); gap > wideGap {
				r.flagWritten(why.MarkersDiffer)
				r.risk, report.Points, report.LocalPoints = tossUp, m.explaining(alone, *report.Score), m.explaining(local, *report.Local)
			}
		}
	}
	if addressed {
		r.flagWritten(why.AddressesMarker)
		r.risk = tossUp
	}
	r.Second = report
	return r
}

// flagWritten flags an answer, and each of its written parts.
func (r *reading) flagWritten(flag why.Flag) {
	r.Flags = append(r.Flags, flag)
	for i := range r.Parts {
		if part := &r.Parts[i]; part.Type == Subjective {
			part.Flags = append(slices.Clone(part.Flags), flag)
		}
	}
}

func (d *draft) sumJudged(alone bool) reading {
	shares, readings := d.judged(alone)
	return d.marker.sum(d.text.Original, shares, readings)
}

// judged marks each leaf on the second marker's findings: alone, or beside the rules' own.
func (d *draft) judged(alone bool) ([]outline.Share, []reading) {
	g, findings, answer := d.marker.grader, d.verdict.Findings, []rune(d.text.Original)
	shares, readings := slices.Clone(d.shares), make([]reading, len(d.parts))
	for i, part := range d.parts {
		briefed := part.leaf.briefed()
		own := meantFindings(findings[:briefed.Points()], briefed, answer, shares[i])
		if findings = findings[len(own):]; len(own) == 0 {
			readings[i] = g.mark(part)
			continue
		}
		opinions, within := placeFindings(own, part.words, shares[i].Start)
		// The marker reads the whole answer, and may find a part's words where the split did not look. The rules are shown
		// no more than those, since another part's value must not pass for this one's.
		if !within {
			shares[i] = outline.Share{Text: withQuotations(answer, shares[i], own), Unplaced: true}
			part = g.gather(part.leaf, nlp.Normalise(shares[i].Text), part.hasPicture)
			opinions, _ = placeFindings(own, part.words, 0)
		}
		if part.evidence != nil {
			part.evidence = part.evidence.WithOpinions(opinions, alone)
		}
		part.opinions = opinions
		readings[i] = g.mark(part)
	}
	return shares, readings
}

// readLevels gives an answer the level that fits it best. Its credit says how high in that level's band it stands.
func (l *leaf) readLevels(opinions []evidence.Opinion, words *doc.Doc) reading {
	best := slices.MaxFunc(opinions, func(a, b evidence.Opinion) int { return cmp.Compare(a.Credit, b.Credit) })
	level := l.levels[slices.Index(opinions, best)]
	point := Point{Text: level.Text, Marks: l.Marks, Reason: why.Missing, Remark: best.Reason}
	if best.Credit > 0 {
		height := max(best.Credit-levelFloor, 0) / (1 - levelFloor)
		point.Earned, point.Reason, point.Span = (level.Low+height*(level.High-level.Low))*l.Scale, why.Level, spanOf(words, best.Support)
	}
	return reading{Result: Result{Scored: true, Flags: []why.Flag{why.ByLevels}, Points: []Point{point}}, share: point.Earned / l.Marks, risk: suspectRisk, ceiling: 1}
}

// explaining returns a reading's points as they add up to its rounded score.
func (m *Marker) explaining(r reading, score float64) []Point {
	r.Score, r.Points = score, rounded(slices.Clone(r.Points))
	return r.AddedUp(m.question.MaxScore).Points
}
