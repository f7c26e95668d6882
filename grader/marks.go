package grader

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"zhubi/grader/calibrate"
	"zhubi/grader/scheme"
)

// marks is what a question has learnt from its teacher.
type marks struct {
	model *calibrate.Model
	// groups holds the marks on each set of near-identical answers, from lowest to highest.
	groups map[string][]Mark
	// fitted names the groups that the model was fitted to, in its order.
	fitted []string
}

// WithMarks returns a marker that has learnt from these marks and no others. Their order does not matter.
// Marks on blanks and pictures teach nothing. An objective question's key stands, unless it cannot settle an answer.
func (m *Marker) WithMarks(given []Mark) *Marker {
	learnt := *m
	learnt.marks = nil
	given = slices.Clone(given)
	slices.SortFunc(given, func(a, b Mark) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Text, b.Text), cmp.Compare(a.ID, b.ID))
	})
	groups, examples := map[string][]Mark{}, map[string]calibrate.Example{}
	for _, mark := range given {
		r := m.read(mark.Text)
		if r.Group == "" {
			continue
		}
		if groups[r.Group] = append(groups[r.Group], mark); len(groups[r.Group]) == 1 && r.learnable() {
			examples[r.Group] = m.example(r)
		}
	}
	if len(groups) == 0 {
		return &learnt
	}
	// Groups are named by a hash, so the first of them are a fair sample.
	fitted := slices.Sorted(maps.Keys(examples))
	learnt.marks = &marks{groups: groups, fitted: fitted[:min(len(fitted), calibrate.MaxMarks)]}
	var marked []calibrate.Marked
	for _, group := range learnt.marks.fitted {
		total := 0.0
		for _, mark := range groups[group] {
			total += ramp(mark.Score, 0, m.question.MaxScore)
		}
		marked = append(marked, calibrate.Marked{Example: examples[group], Score: total / float64(len(groups[group])), Count: len(groups[group])})
	}
	if marked != nil {
		marked = append(marked, m.anchors(groups)...)
		learnt.marks.model = calibrate.Fit(marked, m.trust())
	}
	return &learnt
}

// anchors returns the references as answers with full marks, so that low marks on poor answers do not pull down good ones.
func (m *Marker) anchors(marked map[string][]Mark) []calibrate.Marked {
	var anchors []calibrate.Marked
	for _, reference := range m.question.References {
		if r := m.read(reference); r.learnable() && r.share > 0.99 && marked[r.Group] == nil {
			anchors = append(anchors, calibrate.Marked{Example: m.example(r), Score: 1, Count: 1, Assumed: true})
		}
	}
	return anchors
}

// guided reports whether the question has a reference.
func (m *Marker) guided() bool { return slices.ContainsFunc(m.leaves, (*leaf).guided) }

// keyed reports whether every part of the question is marked against a key.
func (m *Marker) keyed() bool {
	return !slices.ContainsFunc(m.leaves, func(l *leaf) bool { return l.key == nil })
}

// isCounted reports whether a teacher marks the question by counting: every part has a key or a list.
func (m *Marker) isCounted() bool {
	return !slices.ContainsFunc(m.leaves, func(l *leaf) bool {
		return !l.guided() || slices.ContainsFunc(l.schemes(), func(s scheme.Scheme) bool {
			return slices.ContainsFunc(s.Ways, func(w scheme.Way) bool { return w.Style != scheme.List })
		})
	})
}

// The number of marks that the rules' scores are worth: many for a list, which teachers mark by counting, and few otherwise.
const (
	listTrust  = 40
	proseTrust = 5
)

func (m *Marker) trust() float64 {
	switch {
	case !m.guided():
		return 0
	case m.grader.method == ByPaper:
		return 1
	case m.issues == nil && m.isCounted():
		return listTrust
	}
	return proseTrust
}

// learnable reports whether a reading is of a subjective answer with words in it.
func (r *reading) learnable() bool { return r.passage != nil && !r.empty && !r.Incomplete() }

// enoughMarks is the number of marks after which a doubtful scheme or an open-ended question counts as calibrated,
// and a question with no reference can be trusted.
const enoughMarks = 10

// smallChange is a share of full marks.
const smallChange = 0.15

// adjust moves a reading to what the teacher's marks suggest.
func (m *Marker) adjust(r *reading) {
	full, before := m.question.MaxScore, r.share
	same := m.marks.groups[r.Group]
	var nearest []Neighbour
	switch {
	case same != nil && (!m.keyed() || len(r.Flags) > 0):
		// The same answer gets the same mark.
		middle := same[len(same)/2]
		r.share, r.risk, r.Flags = middle.Score/full, 0, slices.DeleteFunc(r.Flags, func(f Flag) bool { return f != HasPicture })
		if nearest = []Neighbour{{middle, 1}}; same[0].Score != same[len(same)-1].Score {
			r.Flags, r.risk = append(r.Flags, ConflictingMarks), 0.5
		}
	case m.marks.model != nil && r.learnable():
		p := m.marks.model.Predict(m.example(*r), r.doubts())
		// A few marks cannot tell a small change to a counted list from chance.
		if r.risk = p.Risk; len(m.marks.fitted) >= enoughMarks || m.trust() < listTrust || math.Abs(p.Score-r.share) > smallChange {
			r.share = p.Score
		}
		r.checkCeiling()
		for _, n := range p.Nearest {
			group := m.marks.groups[m.marks.fitted[n.Index]]
			nearest = append(nearest, Neighbour{group[len(group)/2], hundredths(n.Similarity)})
		}
		if len(m.marks.fitted) >= enoughMarks {
			r.Flags = slices.DeleteFunc(r.Flags, func(f Flag) bool {
				return f == DoubtfulScheme || f == OpenEnded || f == UnlistedPoint || f == ReplacedWord
			})
		} else if !m.guided() {
			r.risk = max(r.risk, 0.5)
		}
	default:
		return
	}
	r.Scored, r.Calibration = true, &Calibration{hundredths((r.share - before) * full), nearest}
}

// Marked returns the result for an answer that the teacher has marked: the mark itself, with the points as the rules see them.
func (m *Marker) Marked(answer string, mark float64) Result {
	r := m.read(answer)
	result := m.finish(r)
	result.Score, result.Scored, result.Confidence, result.NeedsReview, result.Flags = mark, true, 1, false, nil
	if m.marks != nil && conflicting(m.marks.groups[r.Group]) {
		result.Flags = []Flag{ConflictingMarks}
	}
	return result
}

func conflicting(group []Mark) bool {
	return len(group) > 1 && group[0].Score != group[len(group)-1].Score
}

// Conflicts returns the sets of near-identical answers that were given different marks, each from lowest to highest.
func (m *Marker) Conflicts() [][]Mark {
	if m.marks == nil {
		return nil
	}
	var conflicts [][]Mark
	for _, name := range slices.Sorted(maps.Keys(m.marks.groups)) {
		if conflicting(m.marks.groups[name]) {
			conflicts = append(conflicts, m.marks.groups[name])
		}
	}
	return conflicts
}

// Check is a teacher's mark beside the score that the other marks would have given it.
type Check struct {
	Mark
	Predicted float64
}

// Checks predicts each marked answer without its own mark or those of its copies, which shows how far the marker can be trusted.
func (m *Marker) Checks() []Check {
	if m.marks == nil {
		return nil
	}
	var checks []Check
	for i, group := range m.marks.fitted {
		for _, mark := range m.marks.groups[group] {
			checks = append(checks, Check{mark, m.question.round(m.marks.model.LeftOut(i) * m.question.MaxScore)})
		}
	}
	return checks
}
