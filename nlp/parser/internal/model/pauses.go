package model

// In Universal Dependencies a comma hangs from whichever of its two clauses depends on the other, so a parser that reads
// from the left would have to link the clauses before it saw the second. The beam therefore works on trees in which
// every comma hangs from the clause before it. HangPausesLeft makes such a tree, and restorePauses undoes it.

func innerPause(words []Word, i int) bool { return words[i].Pause && i > 0 && i < len(words)-1 }

// extents gives the first and last word of each subtree.
func extents(heads []int) (first, last [MaxWords]int16) {
	for i := range heads {
		first[i], last[i] = int16(i), int16(i)
	}
	for i, head := range heads {
		for ; head >= 0; head = heads[head] {
			first[head], last[head] = min(first[head], int16(i)), max(last[head], int16(i))
		}
	}
	return first, last
}

// HangPausesLeft changes the heads of a tree of at most MaxWords words.
func HangPausesLeft(words []Word, heads []int) {
	first, last := extents(heads)
	clauseStart := 0
	for i := range words {
		if !innerPause(words, i) {
			continue
		}
		if first[i] == last[i] && i > clauseStart {
			head := i - 1
			for int(last[head]) <= i && heads[head] >= clauseStart && heads[head] < i {
				head = heads[head]
			}
			heads[i] = head
		}
		clauseStart = i + 1
	}
}

func restorePauses(words []Word, heads []int) {
	first, last := extents(heads)
	for i := range words {
		if !innerPause(words, i) || first[i] != last[i] || heads[i] < 0 || heads[i] > i {
			continue
		}
		before, after := heads[i], i+1
		for heads[before] >= 0 && int(last[heads[before]]) == i {
			before = heads[before]
		}
		for heads[after] >= 0 && int(first[heads[after]]) == i+1 {
			after = heads[after]
		}
		if int(last[before]) == i && heads[before] > i {
			heads[i] = before
		} else if int(first[after]) == i+1 && !words[after].Pause {
			heads[i] = after
		}
	}
}
