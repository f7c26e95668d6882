package cdm

import "math/bits"

// State is a set of knowledge points: bit k stands for point k.
type State uint64

// MaxPoints is the most knowledge points that a model over states takes.
const MaxPoints = 32

// StateOf returns the set of the given points, each below 64.
func StateOf(points ...int) (s State) {
	for _, k := range points {
		s |= 1 << k
	}
	return s
}

// Has reports whether point k is in the set.
func (s State) Has(k int) bool { return s>>k&1 == 1 }

// Covers reports whether s holds everything that other does.
func (s State) Covers(other State) bool { return other&^s == 0 }

// Count is the number of points in the set.
func (s State) Count() int { return bits.OnesCount64(uint64(s)) }

// Points lists the set in ascending order.
func (s State) Points() []int {
	points := make([]int, 0, s.Count())
	for ; s != 0; s &= s - 1 {
		points = append(points, bits.TrailingZeros64(uint64(s)))
	}
	return points
}
