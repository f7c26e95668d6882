package grader

import (
	"cmp"
	"context"
	"maps"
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
	points pointLessons
}

// WithMarks returns a marker that has learnt from these marks and no others. Their order does not matter.
// Marks on blanks and pictures teach nothing. An objective question's key stands, unless it cannot settle an answer.
func (m *Marker) WithMarks(ctx context.Context, given []Mark) (*Marker, error) {
	learnt := *m
	learnt.marks, learnt.exemplars = nil, nil
	if len(given) == 0 {
		return &learnt, nil
	}
	given = slices.Clone(given)
	for i := range given {
		given[i], _ = m.Rescaled(given[i])
	}
	slices.SortFunc(given, func(a, b Mark) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Text, b.Text), cmp.Compare(a.ID, b.ID))
	})
	if !m.guided() && m.grader.ReadsMeaning() {
		learnt.exemplars = chooseExemplars(given, m.question.MaxScore)
	}
	texts := make([]string, len(given))
	for i, mark := range given {
		texts[i] = mark.Text
	}
	readings, err := learnt.examine(ctx, append(texts, m.question.References...), slices.ContainsFunc(given, func(mark Mark) bool { return mark.Ticks != nil }))
	if err != nil {
		return nil, err
	}
	learnt.marks = learnt.learn(given, readings[:len(given)], readings[len(given):])
	return &learnt, nil
}

// examined is what calibration needs of a reading.
type examined struct {
	group string
	share float64
	// example is nil for an answer that teaches nothing.
	example *calibrate.Example
	points  map[pointName]calibrate.Example
}

func (m *Marker) examine(ctx context.Context, answers []string, byPoint bool) ([]examined, error) {
	all := make([]examined, len(answers))
	for from := 0; from < len(answers); from += examinedAtOnce {
		err := m.grader.readEach(ctx, m.tasks(answers[from:min(from+examinedAtOnce, len(answers))]), func(i int, d *draft) {
			r := d.read()
			if all[from+i] = (examined{group: r.Group, share: r.share}); r.learnable() {
				all[from+i].example = new(m.example(r))
				if byPoint {
					all[from+i].points = pointExamples(r)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// examinedAtOnce bounds the memory that evidence takes while it waits for the meaning model.
const examinedAtOnce = 1024

// learn returns nil if none of the marks is on an answer with something in it.
func (m *Marker) learn(given []Mark, readings, references []examined) *marks {
	groups, examples := map[string][]Mark{}, map[string]examined{}
	for i, r := range readings {
		if r.group == "" {
			continue
		}
		if groups[r.group] = append(groups[r.group], given[i]); len(groups[r.group]) == 1 && r.example != nil {
			examples[r.group] = r
		}
	}
	if len(groups) == 0 {
		return nil
	}
	// Groups are named by a hash, so the first of them are a fair sample.
	fitted := slices.Sorted(maps.Keys(examples))
	learnt := &marks{groups: groups, fitted: fitted[:min(len(fitted), calibrate.MaxMarks)]}
	var marked []calibrate.Marked
	for _, group := range learnt.fitted {
		total := 0.0
		for _, mark := range groups[group] {
			total += min(max(mark.Score/m.question.MaxScore, 0), 1)
		}
		marked = append(marked, calibrate.Marked{Example: *examples[group].example, Score: total / float64(len(groups[group])), Count: len(groups[group])})
	}
	if marked == nil {
		return learnt
	}
	// The references count as answers with full marks, so that low marks on poor answers do not pull down good ones.
	references = slices.DeleteFunc(slices.Clone(references), func(r examined) bool { return r.example == nil || r.share <= 0.99 || groups[r.group] != nil })
	for _, r := range references {
		marked = append(marked, calibrate.Marked{Example: *r.example, Score: 1, Count: 1, Assumed: true})
	}
	learnt.learnPoints(examples, references, m.trust())
	learnt.model = calibrate.Fit(marked, m.trust())
	return learnt
}

// guided reports whether the question has a reference, or levels and a second marker to apply them.
func (m *Marker) guided() bool {
	return slices.ContainsFunc(m.leaves, (*leaf).guided) || m.Trial().State == TrialPassed
}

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
	// secondTrust is for a second marker's.
	secondTrust = 15
)

func (m *Marker) trust() float64 {
	switch {
	case !m.guided():
		return 0
	case m.grader.method == ByPaper:
		return 1
	case m.issues == nil && m.isCounted():
		return listTrust
	case m.Trial().State == TrialPassed:
		return secondTrust
	}
	return proseTrust
}

// learnable reports whether a reading is of a subjective answer with words in it.
func (r *reading) learnable() bool {
	return r.words != nil && !r.empty && !r.Incomplete() && (r.Scored || !r.lacksOpinion)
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
			checks = append(checks, Check{mark, m.question.Round(m.marks.model.LeftOut(i) * m.question.MaxScore)})
		}
	}
	return checks
}

// Taught counts the distinct answers whose marks the marker has learnt from.
func (m *Marker) Taught() int {
	if m.marks == nil {
		return 0
	}
	return len(m.marks.fitted)
}
