package quantity

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func sameSize(a, b float64) bool { return near(complex(a, 0), complex(b, 0)) }

// sameForm reports whether two values are written alike, but for the order of terms and factors and the choice of signs.
func (v Value) sameForm(other Value) bool { return v.form == other.form }

// formOf is what sameForm compares, for a value that is not a statement.
func formOf(v Value, text []rune) string {
	if v.tree == nil || v.HasUnit() {
		return strings.ReplaceAll(string(text), " ", "")
	}
	return v.tree.shape() + strings.Repeat("分之", strings.Count(string(text), "分之"))
}

func (n *node) shape() string {
	switch {
	case n == nil:
		return ""
	case n.op == "number":
		return strconv.FormatFloat(n.number, 'g', 12, 64)
	case n.op == "variable":
		return n.name
	case n.op != "+" && n.op != "*":
		return n.op + "(" + n.left.shape() + "," + n.right.shape() + ")"
	}
	var shapes []string
	for _, operand := range n.operands(nil, n.op) {
		shapes = append(shapes, operand.shape())
	}
	slices.Sort(shapes)
	return n.op + "(" + strings.Join(shapes, ",") + ")"
}

// operands appends what a chain of the given operators joins.
func (n *node) operands(list []*node, operators ...string) []*node {
	if !slices.Contains(operators, n.op) {
		return append(list, n)
	}
	return n.right.operands(n.left.operands(list, operators...), operators...)
}

func (n *node) count(is func(*node) bool) int {
	if n == nil {
		return 0
	}
	return oneIf(is(n)) + n.left.count(is) + n.right.count(is)
}

func (n *node) isSum() bool { return n.op == "+" || n.op == "-" }

// size counts what simplifying takes away: variables and sums.
func (n *node) size() int {
	return n.count(func(n *node) bool { return n.op == "variable" || n.isSum() })
}

// whole is the value of a node that is a whole number above 0, and otherwise 0.
func (n *node) whole() int64 {
	if n != nil && n.op == "number" && n.number >= 1 && n.number < 1e9 && n.number == math.Trunc(n.number) {
		return int64(n.number)
	}
	return 0
}

// factors appends the factors of a product, each as often as its power says.
func (n *node) factors(list []*node) []*node {
	const highestPower = 16
	if n == nil {
		return list
	}
	for _, factor := range n.operands(nil, "*", "/") {
		if power := factor.right.whole(); factor.op == "^" && power > 0 && power <= highestPower {
			list = append(list, slices.Repeat(factor.left.operands(nil, "*"), int(power))...)
		} else {
			list = append(list, factor)
		}
	}
	return list
}

// hasFactorsOf reports whether each factor of the key that has a variable is among the node's, or its negative is.
func (n *node) hasFactorsOf(key *node) bool {
	own := n.factors(nil)
	for _, factor := range key.factors(nil) {
		if factor.collect(nil) == nil {
			continue
		}
		i := slices.IndexFunc(own, func(other *node) bool { return sameSize(math.Abs(factor.ratioTo(other)), 1) })
		if i < 0 {
			return false
		}
		own = slices.Delete(own, i, i+1)
	}
	return true
}

// ratioTo is the constant by which two expressions differ, or 0 if there is none.
func (n *node) ratioTo(other *node) float64 {
	ratio := n.at(point{}) / other.at(point{})
	for index := 1; index < samplePoints; index++ {
		if p := (point{index: index}); !near(n.at(p), ratio*other.at(p)) {
			return 0
		}
	}
	return real(ratio)
}

// isExpanded reports a sum without brackets, like terms or a variable twice in a term.
func (n *node) isExpanded() bool {
	terms := n.operands(nil, "+", "-")
	for i, term := range terms {
		names := term.collect(nil)
		slices.Sort(names)
		if term.count((*node).isSum) > 0 || len(slices.Compact(names)) < len(names) ||
			slices.ContainsFunc(terms[:i], func(earlier *node) bool { return term.ratioTo(earlier) != 0 }) {
			return false
		}
	}
	return true
}

func (n *node) isRoot() bool { return n.op == "^" && n.right.op == "number" && n.right.number == 0.5 }

// isReduced finds no fraction that cancels, no square under a root, and no root below a fraction's line.
func (v Value) isReduced() bool {
	return v.tree.count(func(n *node) bool {
		if n.isRoot() {
			return hasSquareFactor(n.left.whole())
		} else if n.op != "/" || v.kind == Number && v.measure.percent {
			return false
		}
		above, below := n.left.coefficient(), n.right.coefficient()
		return n.right.count((*node).isRoot) > 0 || new(big.Int).GCD(nil, nil, big.NewInt(above), big.NewInt(below)).Int64() > 1
	}) == 0
}

// coefficient is the first whole number among a product's factors, or 1.
func (n *node) coefficient() int64 {
	for _, factor := range n.operands(nil, "*") {
		if whole := factor.whole(); whole > 0 {
			return whole
		}
	}
	return 1
}

func hasSquareFactor(number int64) bool {
	for root := int64(2); root*root <= number; root++ {
		if number%(root*root) == 0 {
			return true
		}
	}
	return false
}

// unsigned is a constant's expression without a leading minus, or nil if it has a unit.
func (v Value) unsigned() *node {
	n := v.tree
	if n != nil && n.op == "/" {
		return apply("/", Value{tree: n.left}.unsigned(), n.right)
	}
	if n != nil && n.op == "*" && n.left.op == "number" && n.left.number == -1 {
		return n.right
	}
	return n
}

// isFraction reports 3/4 or 四分之三. A number with a unit is taken for one if it has no last digit.
func (v Value) isFraction() bool {
	n := v.unsigned()
	return n != nil && n.op == "/" && n.left.whole() > 0 && n.right.whole() > 0 && !v.measure.percent || v.measure.step == 0 && (n == nil || n.op == "number" && n.number != math.Pi)
}

// isCalculation reports a number that is still to be worked out, as 25×4 and √8 are, and 3/4 and 3×10⁸ are not.
func (v Value) isCalculation() bool {
	n := v.unsigned()
	return v.kind == Number && n != nil && !v.HasUnit() && n.op != "number" && v.measure.step == 0 && !v.isFraction()
}

// isSolved reports an inequality whose every relation has a lone variable on one side and a number on the other.
func (v Value) isSolved() bool {
	return v.statement != nil && v.statement.result == nil && !slices.ContainsFunc(v.statement.relations, func(r relation) bool {
		return (r.left.op != "variable" || r.right.collect(nil) != nil) && (r.right.op != "variable" || r.left.collect(nil) != nil)
	})
}
