package main

import (
	"math"

	"zhubi/nlp/meaning/internal/kernel/arithmetic"
)

const (
	tile  = arithmetic.Tile
	strip = arithmetic.Strip
	group = arithmetic.Group
)

func multiply(m machine) {
	m.begin("multiply", "dst []float32, dstPitch int, base []float32, basePitch int, in []uint32, inScales []float32, "+
		"weights []uint32, steps int, offsets []int32, scales, bias []float32")
	defer m.end()
	sums := make([][]vec, group)
	for row := range sums {
		sums[row] = zeros(m, m.productVectors())
	}
	if m.unsigned() {
		offsets := m.pointer("offsets")
		for row := range sums {
			for _, sum := range sums[row] {
				m.broadcast(sum, offsets, row)
			}
		}
	}
	in, weights := m.pointer("in"), m.pointer("weights")
	scale, bias := m.vec(), m.vec()
	step := m.dots(sums, in, weights)
	m.repeat(m.number("steps"), func() {
		step()
		m.advance(in, tile)
		m.advance(weights, group)
	})

	dst, dstPitch, base, basePitch := m.pointer("dst"), m.number("dstPitch"), m.pointer("base"), m.number("basePitch")
	inScales, scales, biases := m.pointer("inScales"), m.pointer("scales"), m.pointer("bias")
	loaded := m.vec()
	for row := range sums {
		m.broadcast(scale, scales, row)
		m.broadcast(bias, biases, row)
		for i, sum := range sums[row] {
			m.toFloat(sum)
			m.load(loaded, inScales, i*m.lanes())
			m.apply(mul, sum, sum, loaded)
			m.mulAdd(sum, sum, scale, bias)
			m.load(loaded, base, i*m.lanes())
			m.apply(add, sum, sum, loaded)
			m.store(sum, dst, i*m.lanes())
		}
		m.advanceBy(dst, dstPitch)
		m.advanceBy(base, basePitch)
	}
}

func butterfly(m machine) {
	m.begin("butterfly", "dst, src []float32, srcPitch int, factors []float32, quarter int")
	defer m.end()
	pitch, factors, quarter := m.number("srcPitch"), m.pointer("factors"), m.number("quarter")
	apart := m.clone(quarter)
	m.times(apart, pitch)
	parts := []word{m.pointer("src")}
	for i := range 3 {
		parts = append(parts, m.clone(parts[i]))
		m.advanceBy(parts[i+1], apart)
	}
	x, y := vecs(m, 4), vecs(m, 4)
	eachRow(m, m.pointer("dst"), quarter, 4*strip, func(dst word) {
		for i, part := range parts {
			m.load(x[i], part, 0)
			m.broadcast(y[i], factors, i)
			m.apply(mul, x[i], x[i], y[i])
			m.advanceBy(part, pitch)
		}
		for i, op := range []operation{add, sub, add, sub} {
			m.apply(op, y[i], x[i&2], x[i&2+1])
		}
		for i, op := range []operation{add, add, sub, sub} {
			m.apply(op, x[i], y[i&1], y[i&1+2])
			m.store(x[i], dst, i*strip)
		}
		m.advance(factors, 4)
	})
}

func pack(m machine) {
	m.begin("pack", "dst []uint32, scales, src []float32, steps int")
	defer m.end()
	dst, src, steps := m.pointer("dst"), m.pointer("src"), m.number("steps")
	x, peak, mask := vecs(m, 4), filled(m, arithmetic.LeastPeak), magnitudeMask(m)
	eachRow(m, src, steps, 4*strip, func(row word) {
		for i, v := range x {
			m.load(v, row, i*strip)
			m.apply(and, v, v, mask)
		}
		m.apply(greatest, x[0], x[0], x[1])
		m.apply(greatest, x[2], x[2], x[3])
		m.apply(greatest, x[0], x[0], x[2])
		m.apply(greatest, peak, peak, x[0])
	})
	inverse := filled(m, arithmetic.Largest)
	m.apply(div, x[0], peak, inverse)
	m.store(x[0], m.pointer("scales"), 0)
	m.apply(div, inverse, inverse, peak)

	// With 128 added, each rounded value is the rounder's bits and one byte. Those bits are XORed out at the end.
	rounder, stray := filled(m, arithmetic.Rounder+128), math.Float32bits(arithmetic.Rounder)
	stray ^= stray << 8
	if !m.unsigned() {
		stray ^= 0x80808080
	}
	m.constant(mask, stray)
	eachRow(m, src, steps, 4*strip, func(row word) {
		for i, v := range x {
			m.load(v, row, i*strip)
			m.mulAdd(v, v, inverse, rounder)
			if i > 0 {
				m.shiftLeft(v, 8*i)
				m.apply(xor, x[0], x[0], v)
			}
		}
		m.apply(xor, x[0], x[0], mask)
		m.store(x[0], dst, 0)
		m.advance(dst, tile)
	})
}
