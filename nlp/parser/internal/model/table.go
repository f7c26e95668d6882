package model

import "encoding/binary"

// MaxClasses bounds the number of tags and of relations.
const MaxClasses = 40

// Table holds signed 8-bit weights. A feature hashes to an offset, and its weight for class c lies c bytes on.
// Rows overlap and keys are not stored: most features weigh on few classes, and training absorbs the collisions.
type Table []byte

// Scores has one score a class.
type Scores [MaxClasses]int32

const golden = 0x9E3779B97F4A7C15

// Offset locates the weights of a feature, given its position in its feature list.
func (t Table) Offset(position int, feature uint64) int {
	hash := (feature ^ uint64(position)<<20) * golden >> 32
	return int(hash * uint64(len(t)-MaxClasses) >> 32)
}

// Score sums the weights of at most 256 features for every class.
func (t Table) Score(features []uint64, scores *Scores) {
	// Eight weights are read at once, shifted to be positive, and summed in 16-bit lanes.
	const signs, lanes = 0x8080808080808080, 0x00FF00FF00FF00FF
	var even, odd [MaxClasses / 8]uint64
	for i, feature := range features {
		row := (*[MaxClasses]byte)(t[t.Offset(i, feature):])
		for j := range even {
			weights := binary.LittleEndian.Uint64(row[8*j:]) ^ signs
			even[j] += weights & lanes
			odd[j] += weights >> 8 & lanes
		}
	}
	shift := int32(128 * len(features))
	for c := 0; c < MaxClasses; c += 2 {
		scores[c] = int32(uint16(even[c/8]>>(c%8*8))) - shift
		scores[c+1] = int32(uint16(odd[c/8]>>(c%8*8))) - shift
	}
}

// scoreMoves is Score for the first three classes alone.
func (t Table) scoreMoves(features []uint64) (first, second, third int32) {
	for i, feature := range features {
		at := t.Offset(i, feature)
		row := t[at : at+3 : at+3]
		first += int32(int8(row[0]))
		second += int32(int8(row[1]))
		third += int32(int8(row[2]))
	}
	return first, second, third
}

// Best returns the highest-scoring of the first n classes other than except, which may be -1.
func (s *Scores) Best(n, except int) int {
	best := -1
	for c, score := range s[:n] {
		if c != except && (best < 0 || score > s[best]) {
			best = c
		}
	}
	return max(best, 0)
}

// as marks a value with the role it plays, so that a sum of values is a feature that tells the roles apart.
func as(role, value uint64) uint64 {
	x := (value + role<<32) * 0xD6E8FEB86659FD93
	return x ^ x>>29
}

// bucket coarsens a distance.
func bucket(n int) uint64 {
	switch {
	case n < 5:
		return uint64(n)
	case n < 7:
		return 5
	case n < 11:
		return 6
	case n < 18:
		return 7
	}
	return 8
}
