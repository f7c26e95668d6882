package docx

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/nlp"
)

// equation writes one of Word's own equations on the line.
func equation(n *node) string {
	if n == nil || slices.Contains(unseen, n.name) || strings.HasSuffix(n.name, "Pr") {
		return ""
	}
	part := func(name string) string { return equation(n.child(name)) }
	scripts := func() string { return nlp.Subscript(part("sub")) + nlp.Superscript(part("sup")) }
	switch n.name {
	case "t":
		return string(n.text)
	case "f":
		return fraction(part("num"), part("den"))
	case "rad":
		return root(part("deg"), part("e"))
	case "sSup", "sSub", "sSubSup":
		return part("e") + scripts()
	case "sPre":
		return scripts() + part("e")
	case "nary":
		return cmp.Or(n.value("naryPr", "chr"), "∫") + scripts() + " " + part("e")
	case "limLow":
		return part("e") + nlp.Subscript(part("lim"))
	case "func":
		return part("fName") + "(" + withoutBrackets(part("e")) + ")"
	case "d":
		return delimiter(n, "begChr", "(") + equations(n.all("e"), delimiter(n, "sepChr", "|")) + delimiter(n, "endChr", ")")
	case "eqArr", "mr":
		return equations(n.all("e"), ", ")
	case "m":
		return equations(n.all("mr"), "; ")
	case "acc":
		return part("e") + cmp.Or(n.value("accPr", "chr"), "\u0302")
	}
	return joinTerms(n.children)
}

// joinTerms brackets a fraction before a factor, so that ½x does not read as 1/(2x).
func joinTerms(terms []*node) string {
	var written []byte
	fractionAt := -1
	for _, term := range terms {
		text := equation(term)
		if text == "" {
			continue
		}
		if fractionAt >= 0 && startsFactor.MatchString(text) {
			written = append(slices.Insert(written, fractionAt, '('), ')')
		}
		if fractionAt = -1; term.name != "f" {
			written = append(written, text...)
		} else if joined := appendEquation(written, text); len(joined) == len(written)+len(text) {
			written, fractionAt = joined, len(written)
		} else {
			written = joined
		}
	}
	return string(written)
}

// appendEquation keeps an equation apart from a number before it: 2 and ¼ make (2+1/4).
func appendEquation(before []byte, text string) []byte {
	digits := len(bytes.TrimRight(before[max(0, len(before)-longestNumber):], "0123456789")) + max(0, len(before)-longestNumber)
	switch m := leadingFraction.FindStringSubmatch(text); {
	case digits == len(before) || text == "":
	case m != nil:
		before, text = slices.Insert(before, digits, '('), "+"+m[1]+m[2]+")"+text[len(m[0]):]
	case nlp.IsDigit(rune(text[0])):
		text = "(" + text + ")"
	}
	return append(before, text...)
}

// longestNumber is the most digits in the whole part of a mixed number.
const longestNumber = 20

var (
	startsFactor    = regexp.MustCompile(`^[\p{Latin}\p{Greek}\d(√]`)
	leadingFraction = regexp.MustCompile(`^(?:\((\d+/\d+)\)|(\d+/\d+))`)
)

func equations(parts []*node, separator string) string {
	written := make([]string, len(parts))
	for i, part := range parts {
		written[i] = equation(part)
	}
	return strings.Join(written, separator)
}

func delimiter(n *node, name, usual string) string {
	if given := n.child("dPr", name); given != nil {
		return fmt.Sprintf("%.1s", given.value())
	}
	return usual
}

func withoutBrackets(term string) string {
	if nlp.Grouped(term) == term && strings.HasPrefix(term, "(") && len(term) > 1 {
		return term[1 : len(term)-1]
	}
	return term
}

func fraction(above, below string) string {
	return nlp.Grouped(above) + "/" + nlp.Grouped(below)
}

func root(degree, radicand string) string {
	if degree = strings.TrimSpace(degree); degree == "" || degree == "2" {
		return "√" + nlp.Grouped(radicand)
	}
	return nlp.Grouped(radicand) + "^(1/" + nlp.Grouped(degree) + ")"
}

// longestField bounds an EQ field, and with it how deeply its switches nest.
const longestField = 1000

var (
	equationField = regexp.MustCompile(`(?is)^\s*eq\s+(.*)`)
	// fieldSwitch matches a switch with its options, up to the bracket that opens its arguments: \f( or \b\lc\{(.
	fieldSwitch = regexp.MustCompile(`^\\([a-zA-Z])((?:\s*\\[a-zA-Z]{2}\s*(?:-?\d+|\\.)?)*)\s*\(`)
)

// fieldEquation writes an EQ field, the older way of setting fractions and roots, on the line. It is empty for other fields.
func fieldEquation(instruction string) string {
	m := equationField.FindStringSubmatch(instruction)
	if m == nil {
		return ""
	} else if len(instruction) > longestField {
		return reading.MissingPicture
	}
	arguments, _ := fieldArguments(strings.TrimSpace(m[1]))
	return strings.Join(arguments, ",")
}

// fieldArguments reads up to the bracket that closes a switch, and returns what follows it.
func fieldArguments(text string) (arguments []string, rest string) {
	argument, depth := "", 0
	for text != "" && (text[0] != ')' || depth > 0) {
		if m := fieldSwitch.FindStringSubmatch(text); m != nil {
			var inner []string
			inner, text = fieldArguments(text[len(m[0]):])
			argument += applySwitch(strings.ToLower(m[1]), m[2], inner)
			continue
		}
		switch {
		case text[0] == '\\' && len(text) > 1:
			text = text[1:]
			argument += text[:1]
		case text[0] == ',' && depth == 0:
			arguments, argument = append(arguments, argument), ""
		default:
			depth += strings.Count(text[:1], "(") - strings.Count(text[:1], ")")
			argument += text[:1]
		}
		text = text[1:]
	}
	return append(arguments, argument), strings.TrimPrefix(text, ")")
}

func applySwitch(name, options string, arguments []string) string {
	last := arguments[len(arguments)-1]
	switch {
	case name == "f":
		return "(" + fraction(arguments[0], last) + ")"
	case name == "r":
		return root(strings.Join(arguments[:len(arguments)-1], ""), last)
	case name == "s" && strings.Contains(options, "up"):
		return nlp.Superscript(last)
	case name == "s" && strings.Contains(options, "do"):
		return nlp.Subscript(last)
	case name == "b" && strings.Contains(options, "{"):
		return "{" + last + "}"
	case name == "b" && strings.Contains(options, "|"):
		return "|" + last + "|"
	case name == "b":
		return "(" + last + ")"
	case name == "a":
		return strings.Join(arguments, ", ")
	}
	return strings.Join(arguments, "")
}
