package main

import (
	"math"

	"zhubi/nlp/meaning/internal/kernel/arithmetic"
)

func normalise(m machine) {
	m.begin("normalise", "x, gain, bias []float32, rows int")
	defer m.end()
	start, rows := m.pointer("x"), m.number("rows")
	x, count, mean, variance := m.vec(), m.vec(), filled(m, 0), filled(m, 0)
	m.spread(count, rows)
	eachRow(m, start, rows, tile, func(row word) {
		m.load(x, row, 0)
		m.apply(add, mean, mean, x)
	})
	m.apply(div, mean, mean, count)
	eachRow(m, start, rows, tile, func(row word) {
		m.load(x, row, 0)
		m.apply(sub, x, x, mean)
		m.mulAdd(variance, x, x, variance)
	})
	m.apply(div, variance, variance, count)
	m.apply(add, variance, variance, filled(m, arithmetic.NormEpsilon))
	m.sqrt(variance)
	inverse, gain, bias := filled(m, 1), m.vec(), m.vec()
	m.apply(div, inverse, inverse, variance)
	gains, biases := m.pointer("gain"), m.pointer("bias")
	eachRow(m, start, rows, tile, func(row word) {
		m.load(x, row, 0)
		m.apply(sub, x, x, mean)
		m.apply(mul, x, x, inverse)
		m.broadcast(gain, gains, 0)
		m.broadcast(bias, biases, 0)
		m.mulAdd(x, x, gain, bias)
		m.store(x, row, 0)
		m.advance(gains, 1)
		m.advance(biases, 1)
	})
}

// gelu works on three vectors at once, since each step of a polynomial waits for the one before.
func gelu(m machine) {
	m.begin("gelu", "x []float32, steps int")
	defer m.end()
	x, offCentre, sums, coefficient := vecs(m, 3), vecs(m, 3), vecs(m, 3), m.vec()
	mask, zero := magnitudeMask(m), filled(m, 0)
	reach, centre := filled(m, arithmetic.GELUReach), filled(m, arithmetic.GELUReach/2)
	eachRow(m, m.pointer("x"), m.number("steps"), len(x)*m.lanes(), func(row word) {
		for i, v := range offCentre {
			m.load(x[i], row, i*m.lanes())
			m.apply(and, v, x[i], mask)
			m.apply(least, v, v, reach)
			m.apply(sub, v, v, centre)
			m.constant(sums[i], math.Float32bits(arithmetic.GELU[0]))
		}
		for _, value := range arithmetic.GELU[1:] {
			m.constant(coefficient, math.Float32bits(value))
			for i, sum := range sums {
				m.mulAdd(sum, sum, offCentre[i], coefficient)
			}
		}
		for i, v := range x {
			m.apply(greatest, v, v, zero)
			m.apply(add, v, sums[i], v)
			m.store(v, row, i*m.lanes())
		}
	})
}

func softmax(m machine) {
	m.begin("softmax", "x []float32, rows int")
	defer m.end()
	start, rows := m.pointer("x"), m.number("rows")
	x, top, whole, power := m.vec(), m.vec(), m.vec(), m.vec()
	m.load(top, start, 0)
	eachRow(m, start, rows, strip, func(row word) {
		m.load(x, row, 0)
		m.apply(greatest, top, top, x)
	})
	sum, floor, rounder := filled(m, 0), filled(m, arithmetic.LeastExponent), filled(m, arithmetic.Rounder)
	var coefficients []vec
	for _, value := range arithmetic.Exp2[1:] {
		coefficients = append(coefficients, filled(m, value))
	}
	eachRow(m, start, rows, strip, func(row word) {
		m.load(x, row, 0)
		m.apply(sub, x, x, top)
		m.apply(greatest, x, x, floor)
		m.apply(add, whole, x, rounder)
		m.apply(sub, power, whole, rounder)
		m.apply(sub, x, x, power)
		m.constant(power, math.Float32bits(arithmetic.Exp2[0]))
		for _, coefficient := range coefficients {
			m.mulAdd(power, power, x, coefficient)
		}
		m.shiftLeft(whole, 23)
		m.apply(addWhole, power, power, whole)
		m.store(power, row, 0)
		m.apply(add, sum, sum, power)
	})
	inverse := filled(m, 1)
	m.apply(div, inverse, inverse, sum)
	eachRow(m, start, rows, strip, func(row word) {
		m.load(x, row, 0)
		m.apply(mul, x, x, inverse)
		m.store(x, row, 0)
	})
}
