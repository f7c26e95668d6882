package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 is what AVX2 and AVX-512 have in common.
type x86 struct {
	registers
	width     int
	words     []reg.Register
	loops     int
	constants map[uint32]operand.Mem
}

func (m *x86) lanes() int { return m.width }

func (m *x86) name() string { return map[int]string{8: "AVX2", 16: "AVX512"}[m.width] }

func (m *x86) begin(name, parameters string) {
	m.used, m.words, m.loops = 0, nil, 0
	build.TEXT(name+m.name(), build.NOSPLIT, "func("+parameters+")")
	build.Pragma("noescape")
}

func (m *x86) end() {
	build.VZEROUPPER()
	build.RET()
}

// v names a vector register. There are as many registers as half the bytes in one.
func (m *x86) v(v vec) reg.Register {
	if int(v) >= 2*m.width {
		panic("out of vector registers")
	}
	return reg.Vector.Lookup(reg.Index(v), map[int]reg.Spec{8: reg.S256, 16: reg.S512}[m.width])
}

func (m *x86) at(p word, offset int) operand.Mem {
	return operand.Mem{Base: m.words[p], Disp: 4 * offset}
}

func (m *x86) word(r reg.Register) word {
	m.words = append(m.words, r)
	return word(len(m.words) - 1)
}

func (m *x86) pointer(parameter string) word {
	return m.word(build.Load(build.Param(parameter).Base(), build.GP64()))
}

func (m *x86) number(parameter string) word {
	return m.word(build.Load(build.Param(parameter), build.GP64()))
}

func (m *x86) clone(w word) word {
	r := build.GP64()
	build.MOVQ(m.words[w], r)
	return m.word(r)
}

func (m *x86) times(w, factor word)   { build.IMULQ(m.words[factor], m.words[w]) }
func (m *x86) advance(p word, by int) { build.ADDQ(operand.U32(4*by), m.words[p]) }

func (m *x86) advanceBy(p, by word) {
	build.LEAQ(operand.Mem{Base: m.words[p], Index: m.words[by], Scale: 4}, m.words[p])
}

func (m *x86) repeat(count word, body func()) {
	m.loops++
	left, label := m.words[m.clone(count)], fmt.Sprint("loop", m.loops)
	build.Label(label)
	body()
	build.DECQ(left)
	build.JNZ(operand.LabelRef(label))
}

func (m *x86) load(dst vec, p word, offset int)      { build.VMOVUPS(m.at(p, offset), m.v(dst)) }
func (m *x86) store(src vec, p word, offset int)     { build.VMOVUPS(m.v(src), m.at(p, offset)) }
func (m *x86) broadcast(dst vec, p word, offset int) { build.VBROADCASTSS(m.at(p, offset), m.v(dst)) }
func (m *x86) sqrt(v vec)                            { build.VSQRTPS(m.v(v), m.v(v)) }
func (m *x86) toFloat(v vec)                         { build.VCVTDQ2PS(m.v(v), m.v(v)) }
func (m *x86) shiftLeft(v vec, bits int)             { build.VPSLLD(operand.U8(bits), m.v(v), m.v(v)) }

func (m *x86) constant(dst vec, bits uint32) {
	if m.constants == nil {
		m.constants = map[uint32]operand.Mem{}
	}
	if _, known := m.constants[bits]; !known {
		m.constants[bits] = build.ConstData(fmt.Sprintf("%s_%08x", m.name(), bits), operand.U32(bits))
	}
	build.VBROADCASTSS(m.constants[bits], m.v(dst))
}

func (m *x86) spread(dst vec, number word) {
	low := reg.Vector.Lookup(reg.Index(dst), reg.S128)
	build.VMOVQ(m.words[number], low)
	build.VPBROADCASTD(low, m.v(dst))
	m.toFloat(dst)
}

func (m *x86) apply(op operation, dst, a, b vec) {
	instructions := map[operation]func(...operand.Op){
		add: build.VADDPS, sub: build.VSUBPS, mul: build.VMULPS, div: build.VDIVPS, least: build.VMINPS,
		greatest: build.VMAXPS, and: build.VANDPS, xor: build.VXORPS, addWhole: build.VPADDD,
	}
	instructions[op](m.v(b), m.v(a), m.v(dst))
}

func (m *x86) mulAdd(dst, a, b, c vec) {
	if dst == c {
		build.VFMADD231PS(m.v(b), m.v(a), m.v(dst))
	} else {
		build.VFMADD213PS(m.v(c), m.v(b), m.v(dst))
	}
}

// prefetch asks for weights well before they are needed: each is read once for a tile, from far memory.
func (m *x86) prefetch(weights word) { build.PREFETCHT0(m.at(weights, 512)) }

type avx512 struct{ x86 }

func (*avx512) unsigned() bool      { return true }
func (*avx512) productVectors() int { return 3 }

func (m *avx512) dots(sums [][]vec, in, weights word) func() {
	tokens, weight := vecs(m, m.productVectors()), m.vec()
	return func() {
		m.prefetch(weights)
		for i, v := range tokens {
			m.load(v, in, i*m.width)
		}
		for row := range sums {
			m.broadcast(weight, weights, row)
			for i, sum := range sums[row] {
				build.VPDPBUSD(m.v(weight), m.v(tokens[i]), m.v(sum))
			}
		}
	}
}

// windows shifts registers, since a 64-byte load that is not aligned always costs two.
func (m *avx512) windows(p word) func(vec, int) {
	low, high := m.vec(), m.vec()
	m.load(low, p, 0)
	m.load(high, p, m.width)
	return func(dst vec, offset int) {
		if offset == 0 {
			build.VMOVAPS(m.v(low), m.v(dst))
		} else {
			build.VALIGND(operand.U8(offset), m.v(low), m.v(high), m.v(dst))
		}
	}
}

type avx2 struct{ x86 }

func (*avx2) unsigned() bool      { return false }
func (*avx2) productVectors() int { return 1 }

// dots moves the activations' signs to the weights, since two products of a full unsigned byte overflow 16 bits.
func (m *avx2) dots(sums [][]vec, in, weights word) func() {
	tokens, magnitudes, product, ones := m.vec(), m.vec(), m.vec(), m.vec()
	m.constant(ones, 0x00010001)
	return func() {
		m.prefetch(weights)
		m.load(tokens, in, 0)
		build.VPABSB(m.v(tokens), m.v(magnitudes))
		for row := range sums {
			build.VPBROADCASTD(m.at(weights, row), m.v(product))
			build.VPSIGNB(m.v(tokens), m.v(product), m.v(product))
			build.VPMADDUBSW(m.v(product), m.v(magnitudes), m.v(product))
			build.VPMADDWD(m.v(ones), m.v(product), m.v(product))
			m.apply(addWhole, sums[row][0], sums[row][0], product)
		}
	}
}

func (m *avx2) windows(p word) func(vec, int) {
	return func(dst vec, offset int) { m.load(dst, p, offset) }
}

// peak is the 8-bit product with nothing to load or store: the most that the processor can do, for a benchmark.
func (m *avx512) peak() {
	m.begin("peak", "steps int")
	defer m.end()
	factor, sums := filled(m, math.Pi), zeros(m, group*m.productVectors())
	m.repeat(m.number("steps"), func() {
		for _, sum := range sums {
			build.VPDPBUSD(m.v(factor), m.v(factor), m.v(sum))
		}
	})
}
