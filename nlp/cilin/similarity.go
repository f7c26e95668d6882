package cilin

import "math"

// Weights are the lengths of the tree's edges from the leaves up: from a line to its fourth-level node,
// from there to the third level, and so on.
type Weights [levels - 1]float64

// ZhuWeights are those of 朱新华 et al. 2016, and the default.
func ZhuWeights() Weights { return Weights{0.5, 1, 2.5, 2.5} }

// peerSimilarity is that of two words on one "#" line.
const peerSimilarity = 0.5

// WithWeights returns the same thesaurus measuring with other edge weights.
func (t *Thesaurus) WithWeights(weights Weights) *Thesaurus {
	if t == nil {
		return nil
	}
	weighted := *t
	weighted.weights = weights
	return &weighted
}

// Similarity is the measure of 朱新华 et al. 2016, in [0, 1], for the closest pair of the two words' senses.
// Identical words score 1, and a word that the thesaurus lacks otherwise scores 0.
// Opposites are filed side by side and so score high.
func (t *Thesaurus) Similarity(a, b string) float64 {
	a, b = fold(a), fold(b)
	if a == b {
		return 1
	}
	best := 0.0
	for i := range t.groupsOf(a) {
		for j := range t.groupsOf(b) {
			best = max(best, t.weights.between(&t.groups[i], &t.groups[j]))
		}
	}
	return best
}

func (w *Weights) between(a, b *group) float64 {
	level := a.sharedLevels(b)
	if level == levels {
		if a.mark == markSynonym {
			return 1
		}
		return peerSimilarity
	}
	distance := 0.0
	for edge := range levels - level {
		// The edge from a top class to the root weighs as much as the one below it.
		distance += 2 * w[min(edge, len(w)-1)]
	}
	gap := max(1, math.Abs(float64(a.code[level])-float64(b.code[level])))
	return min(1, max(0, (1.05-0.05*distance)*math.Exp(-gap/(4*float64(a.branches[level])))))
}
