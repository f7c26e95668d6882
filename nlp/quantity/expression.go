package quantity

import (
	"math"
	"math/cmplx"
)

// A node is part of an expression. Values are complex so that √(b²-4ac) and (-1)^n have one at every sample point.
type node struct {
	op          string // an operator, a function's name, "number" or "variable"
	left, right *node
	number      float64
	name        string
}

func constant(x float64) *node { return &node{op: "number", number: x} }

func apply(op string, left, right *node) *node { return &node{op: op, left: left, right: right} }

// samplePoints is how many assignments of the variables two formulas must agree on.
const samplePoints = 6

type samples [samplePoints]complex128

// A point gives every variable a value that depends on its name alone, except the one that has been solved for.
type point struct {
	index  int
	solved string
	root   float64
	large  bool // for growth rates
}

func (p point) valueOf(name string) float64 {
	if name == p.solved {
		return p.root
	}
	// Odd points mirror even ones, so that of any two variables each is somewhere the larger.
	hash := uint64(p.index/2 + 1)
	for _, r := range name {
		hash = (hash ^ uint64(r)) * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>29) * 0xBF58476D1CE4E5B9
	}
	share := float64(hash>>11) / (1 << 53)
	if p.index%2 == 1 {
		share = 1 - share
	}
	if p.large {
		return math.Pow(10, 4+4*share)
	}
	return 0.3 + 1.2*share*float64(1+p.index/2)
}

func (n *node) at(p point) complex128 {
	switch n.op {
	case "number":
		return complex(n.number, 0)
	case "variable":
		return complex(p.valueOf(n.name), 0)
	}
	a := n.left.at(p)
	if imag(a) == 0 {
		a = complex(real(a), 0) // a negative zero would choose the other branch of a root
	}
	switch n.op {
	case "+":
		return a + n.right.at(p)
	case "-":
		return a - n.right.at(p)
	case "*":
		return a * n.right.at(p)
	case "/":
		return a / n.right.at(p)
	case "^":
		return raise(a, n.right.at(p))
	case "!":
		return complex(math.Gamma(real(a)+1), 0)
	case "ln":
		return cmplx.Log(a)
	case "sin":
		return cmplx.Sin(a)
	case "cos":
		return cmplx.Cos(a)
	case "tan":
		return cmplx.Sin(a) / cmplx.Cos(a)
	case "cot":
		return cmplx.Cos(a) / cmplx.Sin(a)
	case "arcsin":
		return cmplx.Asin(a)
	case "arccos":
		return cmplx.Acos(a)
	case "arctan":
		return cmplx.Atan(a)
	}
	return cmplx.NaN()
}

func raise(base, power complex128) complex128 {
	if x := math.Pow(real(base), real(power)); imag(base) == 0 && imag(power) == 0 && !math.IsNaN(x) {
		return complex(x, 0)
	}
	return cmplx.Exp(power * cmplx.Log(base))
}

// growth is the logarithm of the leading term at a large point, with constant factors dropped.
func (n *node) growth(p point) float64 {
	switch n.op {
	case "variable":
		return math.Log(p.valueOf(n.name))
	case "+", "-":
		return max(n.left.growth(p), n.right.growth(p))
	case "*":
		return n.left.growth(p) + n.right.growth(p)
	case "/":
		return n.left.growth(p) - n.right.growth(p)
	case "^":
		base := n.left.growth(p)
		if base == 0 && n.right.growth(p) != 0 {
			base = math.Log(cmplx.Abs(n.left.at(p)))
		}
		return base * real(n.right.at(p))
	case "!":
		size, _ := math.Lgamma(real(n.left.at(p)) + 1)
		return size
	case "ln":
		return math.Log(max(n.left.growth(p), 1))
	}
	return 0
}

func (n *node) sample() (s samples) {
	for i := range s {
		s[i] = n.at(point{index: i})
	}
	return s
}

// collect appends the names of the variables, with repeats.
func (n *node) collect(names []string) []string {
	switch {
	case n == nil:
		return names
	case n.op == "variable":
		return append(names, n.name)
	}
	return n.right.collect(n.left.collect(names))
}

func finite(x complex128) bool { return !cmplx.IsNaN(x) && !cmplx.IsInf(x) }

func near(a, b complex128) bool {
	return finite(a) && finite(b) && cmplx.Abs(a-b) <= 1e-9*max(cmplx.Abs(a), cmplx.Abs(b))
}

// agree reports whether two formulas match wherever either has a value, and that somewhere they have one.
func (s *samples) agree(t *samples) (some bool) {
	for i := range s {
		if finite(s[i]) || finite(t[i]) {
			if some = near(s[i], t[i]); !some {
				return false
			}
		}
	}
	return some
}
