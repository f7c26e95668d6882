package kernel

// Distances holds what each distance between a query and a key adds to their score: a row for each feature, with
// the distance, query minus key, in the lane [DistanceLane].
type Distances struct {
	Keys, Queries Rows
}

// DistanceLanes is the length of a row of [Distances] for sequences of up to the given length, a multiple of Strip.
func DistanceLanes(positions int) int { return 2*positions + Strip }

// DistanceLane is the lane that holds distance 0. It puts most of the kernels' loads at the start of a cache line.
func DistanceLane(positions int) int { return positions + Group - 1 }

// Scores writes a row of Strip scores for each of count keys, rounded up to a Group. Queries and keys have the
// same pitch, and far starts at the distance from the first query to the first key, in the given lane.
func (s *Set) Scores(dst []float32, queries, keys Rows, count int, far Distances, farLane, depth int) {
	const window = 2 * Strip // AVX-512 loads two vectors, and shifts each key's distances out of them.
	for key := 0; key < count; key += Group {
		nearest := farLane - key - (Group - 1)
		farKeys, farQueries := far.Keys.cut(0, depth, nearest, window), far.Queries.cut(0, depth, nearest, window)
		for lane := 0; lane < Strip; lane += s.lanes {
			s.scores(dst[key*Strip+lane:(key+Group)*Strip], queries.cut(0, depth, lane, s.lanes), keys.cut(0, depth, key, Group),
				keys.Pitch, farKeys[lane:], farQueries[lane:], far.Keys.Pitch, depth)
		}
	}
}

// Softmax turns each lane of a strip of base-2 logarithms into shares that add up to one.
func (s *Set) Softmax(strip []float32) {
	for lane := 0; lane < Strip; lane += s.lanes {
		s.softmax(strip[lane:], len(strip)/Strip)
	}
}

// Factors is the left side of a product: the value for row i and term k is Data[i*Across+k*Along].
type Factors struct {
	Data          []float32
	Across, Along int
}

// Mix sets a strip of dst to the product of a and a strip of b, in float32. It rounds rows up to a Group.
func (s *Set) Mix(dst Rows, rows int, a Factors, b Rows, depth int) {
	for row := 0; row < rows; row += Group {
		factors := a.Data[row*a.Across : (row+Group-1)*a.Across+(depth-1)*a.Along+1]
		for lane := 0; lane < Strip; lane += s.lanes {
			s.mix(dst.cut(row, Group, lane, s.lanes), dst.Pitch, factors, a.Across, a.Along, b.cut(0, depth, lane, s.lanes), b.Pitch, depth)
		}
	}
}
