package ontology

// table holds a short list for each of many small keys in two allocations.
type table[K ~int32, V any] struct {
	starts []int32
	values []V
}

// newTable calls fill twice, to count and then to store, and it must add the same values both times.
func newTable[K ~int32, V any](keys int, fill func(add func(K, V))) table[K, V] {
	starts := make([]int32, keys+2)
	fill(func(key K, _ V) { starts[key+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	values := make([]V, starts[keys+1])
	fill(func(key K, value V) {
		values[starts[key+1]] = value
		starts[key+1]++
	})
	return table[K, V]{starts[:keys+1], values}
}

// row is nil for a key without values or out of range. Appending to it leaves the table intact.
func (t *table[K, V]) row(key K) []V {
	if key < 0 || int(key)+1 >= len(t.starts) || t.starts[key] == t.starts[key+1] {
		return nil
	}
	return t.values[t.starts[key]:t.starts[key+1]:t.starts[key+1]]
}
