package objective

import (
	"slices"
	"strings"

	"zhubi/nlp/quantity"
)

var (
	interval = pattern(`^(?:[a-z] ?∈ ?)?([(\[]) ?([^,]+?) ?, ?([^,]+?) ?([)\]])$`)
	// inequality captures the variable of x≤5 or of -1<x<2.
	inequality = pattern(`^((?:[^<>≤≥a-z]+[<≤] ?)?([a-z]) ?[<>≤≥][^<>≤≥a-z]+)$`)
	setBuilder = pattern(`^\{ ?[a-z] ?\| ?([^{}]+)\}$`)
	plusMinus  = pattern(`^([^±]*)±([^±]+)$`)
)

// withoutSetBraces turns {x|x>1} into its condition.
func withoutSetBraces(text string) string { return setBuilder().ReplaceAllString(text, "$1") }

// sameSolutions reports whether the short way to write some solutions, an interval or a ±, says what another answer spells out.
func (b *blank) sameSolutions(short, long accepted) bool {
	same := func(x, y string) bool {
		return quantity.Compare(b.prepare(x).value, b.prepare(y).value) == quantity.Equal
	}
	if m := plusMinus().FindStringSubmatch(short.text); m != nil {
		plus, minus, parts := m[1]+"+"+m[2], m[1]+"-"+m[2], splitAtOr(long.text)
		return len(parts) == 2 && slices.ContainsFunc([][2]int{{0, 1}, {1, 0}}, func(order [2]int) bool {
			return same(plus, parts[order[0]]) && same(minus, parts[order[1]])
		})
	}
	bounds := interval().FindStringSubmatch(short.text)
	if bounds == nil {
		return false
	}
	m := inequality().FindStringSubmatch(quantity.Plain(long.text))
	if m == nil {
		return false
	}
	signs := map[string]string{"(": "<", ")": "<", "[": "≤", "]": "≤"}
	spelt := m[2]
	if bounds[2] != "-∞" {
		spelt = bounds[2] + signs[bounds[1]] + spelt
	}
	if strings.TrimPrefix(bounds[3], "+") != "∞" {
		spelt += signs[bounds[4]] + bounds[3]
	}
	return same(spelt, m[1])
}
