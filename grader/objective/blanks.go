package objective

import "slices"

// blanksKey marks a fill-in question.
type blanksKey struct {
	blanks   []blank
	marks    float64
	anyOrder bool
	listed   bool // the stem sets blanks side by side
}

func (k *blanksKey) mark(answer piece) Outcome {
	pieces, numbered := k.read(answer)
	count := len(k.blanks)
	// Spare answers are not searched for right ones, or listing every term would pay.
	outcome := Outcome{Doubtful: len(pieces) > count}
	short := len(pieces) < count && !numbered
	pieces = append(pieces, make([]piece, max(count-len(pieces), 0))...)[:count]

	grid := make([][]judgement, count) // by blank, then piece
	for i := range grid {
		grid[i] = make([]judgement, count)
		for j, p := range pieces {
			if i == j || k.anyOrder || k.listed || short {
				grid[i][j] = k.blanks[i].judge(p.text)
			}
		}
	}
	var order []int
	if k.anyOrder {
		k.discountRepeats(grid, pieces)
		order = assign(grid)
	}
	earned := 0.0
	for i, b := range k.blanks {
		j := i
		if k.anyOrder {
			j = order[i]
		}
		result := grid[i][j]
		earned += b.marks * result.credit
		outcome.Parts = append(outcome.Parts, newPart(b.expected, pieces[j], b.marks/k.marks, result.credit))
		outcome.Doubtful = outcome.Doubtful || result.doubtful || result.credit == 0 && !k.anyOrder && isMisplaced(grid, i)
	}
	outcome.Share = earned / k.marks
	return outcome
}

// isMisplaced reports whether a blank's answer, whole or in part, stands in another place where it earns nothing.
func isMisplaced(grid [][]judgement, blank int) bool {
	for j, result := range grid[blank] {
		if result.credit > 0 && grid[j][j].credit == 0 || result.doubtful && j != blank && grid[j][j].credit == 0 {
			return true
		}
	}
	return false
}

// read cuts an answer into one piece for each blank, as far as it can.
func (k *blanksKey) read(answer piece) (pieces []piece, numbered bool) {
	count := len(k.blanks)
	pieces = answer.numbered(count)
	switch {
	case pieces == nil && count == 1:
		return []piece{answer.trim()}, false
	case pieces == nil:
		return answer.splitInto(count), false
	case len(pieces) < count: // (1)甲;乙 (2)丙 numbers sub-questions, not blanks
		var inner []piece
		for _, p := range pieces {
			inner = append(inner, p.split("┋;\n,、 ", true)...)
		}
		if len(inner) == count {
			return inner, true
		}
	}
	return pieces, true
}

// discountRepeats stops one word from filling two blanks that accept the same list of words.
func (k *blanksKey) discountRepeats(grid [][]judgement, pieces []piece) {
	for j, p := range pieces {
		if !slices.ContainsFunc(pieces[:j], func(earlier piece) bool { return bare(earlier.text) == bare(p.text) }) {
			continue
		}
		for i, b := range k.blanks {
			if len(b.accepted) > 1 && grid[i][j].credit > 0 {
				grid[i][j] = judgement{}
			}
		}
	}
}

// assign gives each blank one piece: as many full matches as can be, then partial ones, near misses, and the rest.
func assign(grid [][]judgement) (pieceOf []int) {
	pieceOf = slices.Repeat([]int{-1}, len(grid))
	blankOf := slices.Clone(pieceOf)
	for _, fits := range []func(judgement) bool{
		func(j judgement) bool { return j.credit == 1 },
		func(j judgement) bool { return j.credit > 0 },
		func(j judgement) bool { return j.doubtful },
		func(judgement) bool { return true },
	} {
		settled := make([]bool, len(grid))
		for j, blank := range blankOf {
			settled[j] = blank >= 0
		}
		var place func(blank int, seen []bool) bool // an augmenting path
		place = func(blank int, seen []bool) bool {
			for _, mayMove := range []bool{false, true} {
				for j, result := range grid[blank] {
					if seen[j] || !fits(result) || blankOf[j] >= 0 && !mayMove {
						continue
					}
					if seen[j] = true; blankOf[j] < 0 || place(blankOf[j], seen) {
						pieceOf[blank], blankOf[j] = j, blank
						return true
					}
				}
			}
			return false
		}
		for blank := range grid {
			if pieceOf[blank] < 0 {
				place(blank, slices.Clone(settled))
			}
		}
	}
	return pieceOf
}
