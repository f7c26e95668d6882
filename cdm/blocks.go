package cdm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm/internal/vector"
	"zhubi/internal/parallel"
)

// block is a run of items on which the rows show few distinct patterns. Each pattern's likelihood over the classes
// is worked out once, so that a row costs one multiplication a block instead of one an item.
type block struct {
	// levels form a trie of the patterns, with a level an item.
	levels []level
	// first is where the block's patterns start in the table of all blocks.
	first int
}

type level struct {
	item       int
	parents    []int32
	categories []byte
	// values has a row a node and a column a class: likelihoods on the way down, expected counts on the way up.
	values [][]float64
}

// likelihood gives every row's likelihood in every class.
type likelihood struct {
	blocks []block
	// patterns holds, for each row in turn, its index into table in each block.
	patterns []int32
	table    [][]float64
	ones     []float64
}

const (
	// mostPatterns keeps a block's table in the processor's cache.
	mostPatterns = 256
	// blockCells bounds patterns × classes × items.
	blockCells = 16 << 20
	// mostBlockItems keeps a pattern's likelihood, and the product of four, from underflowing.
	mostBlockItems = 8
)

func newLikelihood(items []ItemModel, rows [][]byte, classes int) *likelihood {
	limit := min(mostPatterns, len(rows)/6, blockCells/(classes*len(items)))
	l := &likelihood{ones: slices.Repeat([]float64{1}, classes)}
	var byBlock [][]int32
	at, next := make([]int32, len(rows)), make([]int32, len(rows))
	var current block
	closeBlock := func() {
		current.first = len(l.table)
		l.table = append(l.table, current.levels[len(current.levels)-1].values...)
		l.blocks, byBlock = append(l.blocks, current), append(byBlock, at)
		current, at = block{}, make([]int32, len(rows))
	}
	for j := range items {
		lv := extend(j, len(items[j].Scores)+1, rows, at, next)
		if depth := len(current.levels); depth > 0 && (len(lv.parents) > limit || depth == mostBlockItems) {
			closeBlock()
			lv = extend(j, len(items[j].Scores)+1, rows, at, next)
		}
		lv.values = NewMatrix(len(lv.parents), classes, 0)
		current.levels, at, next = append(current.levels, lv), next, at
	}
	closeBlock()
	l.patterns = make([]int32, len(rows)*len(l.blocks))
	for b, patterns := range byBlock {
		for i, pattern := range patterns {
			l.patterns[i*len(l.blocks)+b] = int32(l.blocks[b].first) + pattern
		}
	}
	return l
}

// extend makes the level of one more item, given each row's node so far. It writes each row's new node to next.
func extend(item, categories int, rows [][]byte, at, next []int32) level {
	lv := level{item: item}
	known := make([]int32, int(slices.Max(at)+1)*categories)
	for i, row := range rows {
		node := &known[int(at[i])*categories+int(row[item])]
		if *node == 0 {
			lv.parents, lv.categories = append(lv.parents, at[i]), append(lv.categories, row[item])
			*node = int32(len(lv.parents))
		}
		next[i] = *node - 1
	}
	return lv
}

// fill works out the table. groups holds each item's group for each class, and prior is folded into the first block.
func (l *likelihood) fill(items []ItemModel, groups [][]uint16, prior []float64) {
	parallel.Ranges(len(l.blocks), l.blocksAtOnce(), func(from, to int) {
		for b := from; b < to; b++ {
			above := [][]float64{l.ones}
			if b == 0 {
				above[0] = prior
			}
			for _, lv := range l.blocks[b].levels {
				chances := chancesByClass(&items[lv.item], groups[lv.item])
				for node, values := range lv.values {
					vector.Product(values, above[lv.parents[node]], chances[lv.categories[node]], l.ones, l.ones)
				}
				above = lv.values
			}
		}
	})
}

// chancesByClass has a row for each category of an item, and a last one of ones for a missing score.
func chancesByClass(item *ItemModel, groups []uint16) [][]float64 {
	chances := NewMatrix(len(item.Scores)+1, len(groups), 1)
	for class, group := range groups {
		for category, chance := range item.Table[group] {
			chances[category][class] = max(chance, leastChance)
		}
	}
	return chances
}

// blocksAtOnce keeps small tables on one core.
func (l *likelihood) blocksAtOnce() int {
	if len(l.table)*len(l.ones) < 1<<16 {
		return len(l.blocks)
	}
	return 1
}

func (l *likelihood) patternsOf(row int) []int32 {
	return l.patterns[row*len(l.blocks) : (row+1)*len(l.blocks)]
}

// weigh sets w in proportion to a row's posterior. The row's marginal likelihood is sum × exp(logScale).
func (l *likelihood) weigh(row int, w []float64) (sum, logScale float64) {
	patterns := l.patternsOf(row)
	factor := func(b int) []float64 {
		if b < len(patterns) {
			return l.table[patterns[b]]
		}
		return l.ones
	}
	sum = vector.Product(w, factor(0), factor(1), factor(2), factor(3))
	for b := 4; b < len(patterns); b += 3 {
		if sum < 1e-60 && sum > 1e-300 {
			floats.Scale(1/sum, w)
			logScale += math.Log(sum)
		}
		sum = vector.Product(w, w, factor(b), factor(b+1), factor(b+2))
	}
	return max(sum, 1e-300), logScale
}

// tally adds scale × w to the counts of each of a row's patterns.
func (l *likelihood) tally(row int, scale float64, w []float64, counts [][]float64) {
	for _, pattern := range l.patternsOf(row) {
		vector.AddScaled(counts[pattern], scale, w)
	}
}

// collect turns the shards' counts by pattern into counts by item, group and category, and by class. It uses up the table.
func (l *likelihood) collect(shards [][][]float64, groups [][]uint16, itemCounts [][][]float64) (classCounts []float64) {
	classCounts = make([]float64, len(l.ones))
	parallel.Ranges(len(l.blocks), l.blocksAtOnce(), func(from, to int) {
		for b := from; b < to; b++ {
			levels := l.blocks[b].levels
			for node, values := range levels[len(levels)-1].values {
				clear(values)
				for _, shard := range shards {
					floats.Add(values, shard[l.blocks[b].first+node])
				}
			}
			for n, lv := range slices.Backward(levels) {
				var above [][]float64
				if n > 0 {
					above = levels[n-1].values
				} else if b == 0 {
					above = [][]float64{classCounts}
				}
				lv.collect(above, groups[lv.item], itemCounts[lv.item])
			}
		}
	})
	return classCounts
}

func (lv level) collect(above [][]float64, groups []uint16, counts [][]float64) {
	for _, values := range above {
		clear(values)
	}
	byCategory := NewMatrix(len(counts[0])+1, len(groups), 0)
	for node, values := range lv.values {
		floats.Add(byCategory[lv.categories[node]], values)
		if above != nil {
			floats.Add(above[lv.parents[node]], values)
		}
	}
	for category, values := range byCategory[:len(counts[0])] {
		for c, g := range groups {
			counts[g][category] += values[c]
		}
	}
}
