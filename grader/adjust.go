package grader

import (
	"math"
	"slices"

	"zhubi/grader/why"
)

const (
	// enoughMarks is the number of marks after which a doubtful scheme or an open-ended question counts as calibrated,
	// and a question with no reference can be trusted.
	enoughMarks = 10
	// smallChange is a share of full marks that a few marks cannot tell from chance in a counted list.
	smallChange = 0.15
	// mostLift is the most that leniency alone multiplies a score by, until there are more marks than that.
	mostLift = 3
	// tossUp is the risk of a score that is no better than a guess.
	tossUp = 0.5
	// suspectRisk is the least risk of a score that resemblance has carried far past a fault.
	suspectRisk = 0.18
)

// adjust moves a reading to what the teacher's marks suggest.
func (m *Marker) adjust(r *reading) {
	before := r.share
	var nearest []Neighbour
	switch same := m.marks.groups[r.Group]; {
	case same != nil && (!m.keyed() || len(r.Flags) > 0):
		nearest = m.copyMark(r, same)
	case m.marks.model != nil && r.learnable():
		nearest = m.predictMark(r)
	default:
		return
	}
	r.Scored, r.Calibration = true, &Calibration{hundredths((r.share - before) * m.question.MaxScore), nearest}
}

// copyMark gives the same answer the same mark.
func (m *Marker) copyMark(r *reading, same []Mark) []Neighbour {
	middle := same[len(same)/2]
	r.share, r.risk, r.Flags = middle.Score/m.question.MaxScore, 0, slices.DeleteFunc(r.Flags, func(f why.Flag) bool { return f != why.HasPicture })
	if conflicting(same) {
		r.Flags, r.risk = append(r.Flags, why.ConflictingMarks), tossUp
	}
	return []Neighbour{{middle, 1}}
}

func (m *Marker) predictMark(r *reading) (nearest []Neighbour) {
	p, enough := m.marks.model.Predict(m.example(*r), r.doubts()), len(m.marks.fitted) >= enoughMarks
	for _, n := range p.Nearest {
		group := m.marks.groups[m.marks.fitted[n.Index]]
		nearest = append(nearest, Neighbour{group[len(group)/2], hundredths(n.Similarity)})
	}
	points := m.predictPoints(*r)
	if points != nil {
		p.Score += m.marks.points.weight * (min(earned(points)/m.question.MaxScore, 1) - p.Score)
	}
	r.risk = p.Risk
	most := float64(max(mostLift, len(m.marks.fitted))) * r.share
	switch {
	case !enough && m.trust() == listTrust && math.Abs(p.Score-r.share) <= smallChange:
	case r.givesUp && r.share == 0:
	case m.guided() && p.Score > most && !isVouchedFor(nearest):
		// The teacher's leniency is no evidence. If it would have made a large difference, she should look.
		if r.share = most; p.Score > most+LargeError {
			r.risk = max(r.risk, suspectRisk)
		}
	default:
		if r.share = p.Score; points != nil {
			r.Points = points
		}
	}
	if r.share > r.ceiling+LargeError {
		r.risk = max(r.risk, suspectRisk)
	}
	if enough {
		r.Flags = slices.DeleteFunc(r.Flags, func(f why.Flag) bool {
			return f == why.DoubtfulScheme || f == why.OpenEnded || f == why.ReplacedWord || f == why.UnlistedPoint && r.share > 0
		})
	} else if !m.guided() {
		r.risk = max(r.risk, tossUp)
	}
	return nearest
}

// vouchingSimilarity is the least likeness at which a rewarded answer is evidence for another.
const vouchingSimilarity = 0.25

// isVouchedFor reports whether an answer that earned little on the points resembles one that the teacher rewarded.
func isVouchedFor(nearest []Neighbour) bool {
	return slices.ContainsFunc(nearest, func(n Neighbour) bool { return n.Score > 0 && n.Similarity >= vouchingSimilarity })
}

// marked returns the result for an answer that the teacher has marked: the mark itself, with the points as the grader sees them.
func (m *Marker) marked(r reading, mark float64) Result {
	result := m.finish(r)
	result.Score, result.Scored, result.Confidence, result.NeedsReview, result.Flags = mark, true, 1, false, nil
	if m.marks != nil && conflicting(m.marks.groups[r.Group]) {
		result.Flags = []why.Flag{why.ConflictingMarks}
	}
	return result
}
