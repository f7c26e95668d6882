package main

import "math"

type (
	// vec numbers a vector register, and word a general one.
	vec  int
	word int
	// operation works on two vectors, lane by lane.
	operation int
)

const (
	add operation = iota
	sub
	mul
	div
	least
	greatest
	and
	xor
	addWhole
)

// machine is a kind of processor. Offsets and distances count 32-bit values, not bytes.
type machine interface {
	name() string
	lanes() int
	begin(name, parameters string)
	end()

	// vec returns a register that the kernel has not used yet.
	vec() vec
	// pointer loads the start of a slice, and number an int.
	pointer(parameter string) word
	number(parameter string) word
	clone(w word) word
	times(w, factor word)
	advance(p word, by int)
	advanceBy(p, by word)
	// repeat runs body count times, at least once.
	repeat(count word, body func())

	load(dst vec, p word, offset int)
	store(src vec, p word, offset int)
	broadcast(dst vec, p word, offset int)
	constant(dst vec, bits uint32)
	// spread sets every lane to the number, as a float.
	spread(dst vec, number word)
	apply(op operation, dst, a, b vec)
	// mulAdd sets dst, which is a or c, to a*b + c.
	mulAdd(dst, a, b, c vec)
	sqrt(v vec)
	toFloat(v vec)
	shiftLeft(v vec, bits int)
	// windows returns a function that loads a vector from fewer than Group values after p.
	windows(p word) func(dst vec, offset int)

	// unsigned says whether products take activations with 128 added, and productVectors how many at once.
	unsigned() bool
	productVectors() int
	// dots prepares for a loop, and returns a step of it that adds the 8-bit products to each row of sums.
	dots(sums [][]vec, in, weights word) (step func())
}

// registers hands out the vector registers of one kernel.
type registers struct{ used int }

func (r *registers) vec() vec {
	r.used++
	return vec(r.used - 1)
}

func vecs(m machine, count int) []vec {
	list := make([]vec, count)
	for i := range list {
		list[i] = m.vec()
	}
	return list
}

// filled returns a new register with the value in every lane.
func filled(m machine, value float32) vec {
	v := m.vec()
	m.constant(v, math.Float32bits(value))
	return v
}

func zeros(m machine, count int) []vec {
	list := vecs(m, count)
	for _, v := range list {
		m.apply(xor, v, v, v)
	}
	return list
}

// magnitudeMask returns a new register that clears the sign of whatever it is ANDed with.
func magnitudeMask(m machine) vec {
	v := m.vec()
	m.constant(v, math.MaxInt32)
	return v
}

// eachRow runs body with a pointer to each of count rows.
func eachRow(m machine, start, count word, pitch int, body func(row word)) {
	row := m.clone(start)
	m.repeat(count, func() {
		body(row)
		m.advance(row, pitch)
	})
}

// storeRows stores a vector in each of several rows.
func storeRows(m machine, rows []vec, dst, pitch word) {
	for _, v := range rows {
		m.store(v, dst, 0)
		m.advanceBy(dst, pitch)
	}
}
