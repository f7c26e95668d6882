package cdm

import (
	"math/bits"
	"slices"
)

// Rule says how a knowledge state turns into a score. Its value is the name of the model that it defines.
type Rule string

// The rules. The first five use partial credit; the others count only full marks as right.
const (
	// RPDINA expects the share of full marks that equals the share of the item's points held, rounded down.
	RPDINA Rule = "rp-dina"
	PDINA  Rule = "p-dina"
	PDINO  Rule = "p-dino"
	PACDM  Rule = "p-acdm"
	GPDINA Rule = "gp-dina"

	// DINA needs all of an item's points, and DINO any.
	DINA Rule = "dina"
	DINO Rule = "dino"
	// ACDM adds an effect for each point held, and RRUM multiplies by one.
	ACDM Rule = "acdm"
	RRUM Rule = "rrum"
	// GDINA gives each pattern of an item's points its own probability.
	GDINA Rule = "gdina"
)

// Rules lists every rule, the default first.
func Rules() []Rule {
	return []Rule{RPDINA, PDINA, PDINO, PACDM, GPDINA, DINA, DINO, ACDM, RRUM, GDINA}
}

// MaxItemPoints bounds an item's knowledge points under the rules that treat every pattern of them apart.
const MaxItemPoints = 10

// Graded reports whether the rule uses partial credit.
func (r Rule) Graded() bool { return slices.Contains([]Rule{RPDINA, PDINA, PDINO, PACDM, GPDINA}, r) }

// byPattern reports whether it matters which of an item's points are held, and not only how many.
func (r Rule) byPattern() bool { return r == ACDM || r == PACDM || r == RRUM || r.saturated() }

func (r Rule) saturated() bool { return r == GDINA || r == GPDINA }

// groups is the number of kinds of student that the item's rule tells apart. The first holds nothing, the last everything.
func (m *ItemModel) groups() int {
	switch {
	case m.Rule.byPattern():
		return 1 << len(m.Points)
	case m.Soft:
		return len(m.Points) + 1
	case m.Rule == RPDINA:
		return len(m.Scores)
	}
	return 2
}

// stride is what the item's nth point adds to a local index: a pattern of the item's points, or their count.
func (m *ItemModel) stride(n int) int {
	if m.Rule.byPattern() {
		return 1 << n
	}
	return 1
}

func (m *ItemModel) local(s State) (index int) {
	for n, k := range m.Points {
		if s.Has(k) {
			index += m.stride(n)
		}
	}
	return index
}

func (m *ItemModel) groupOfLocal(index int) int {
	switch m.Rule {
	case RPDINA:
		if !m.Soft {
			return m.idealCategory(index)
		}
	case DINA, PDINA:
		return index / len(m.Points)
	case DINO, PDINO:
		return min(index, 1)
	}
	return index
}

// idealCategory is RP-DINA's ideal score for a number of points held.
func (m *ItemModel) idealCategory(held int) int {
	return m.categoryBelow(float64(held) / float64(len(m.Points)))
}

// Group is the row of Table that applies to a state. The item cannot tell apart states of one group.
func (m *ItemModel) Group(s State) int { return m.groupOfLocal(m.local(s)) }

// share is the part of full marks that a group would earn without slips or guesses.
func (m *ItemModel) share(group int) float64 {
	switch {
	case m.Rule.byPattern():
		return float64(bits.OnesCount(uint(group))) / float64(len(m.Points))
	case m.Soft:
		return m.Scores[m.idealCategory(group)] / m.MaxScore
	case m.Rule == RPDINA:
		return m.Scores[group] / m.MaxScore
	}
	return float64(group)
}

// effects is the number of ways in which knowledge raises the chance of reaching one score.
func (m *ItemModel) effects() int {
	if m.Rule.byPattern() {
		return len(m.Points)
	}
	return 1
}

// active has a bit for each effect that helps a group to reach category t or above.
func (m *ItemModel) active(group, t int) int {
	if m.Rule == RPDINA {
		return min(group/t, 1)
	}
	return group
}

// freeParameters counts what is estimated for the item.
func (m *ItemModel) freeParameters() int {
	if m.Soft {
		return len(m.Points) + len(m.Scores) - 1
	}
	if m.Rule.saturated() {
		return m.groups() * (len(m.Scores) - 1)
	}
	return (1 + m.effects()) * (len(m.Scores) - 1)
}
