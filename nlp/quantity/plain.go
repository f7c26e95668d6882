package quantity

import (
	"regexp"
	"strings"
	"sync"
)

// Plain rewrites LaTeX, and comparisons that are spelt out, in ordinary signs: $\mathrm{CO}_{2}$ is CO₂, and x不小于3 is x≥3.
// Only \frac stays as it is.
func Plain(text string) string {
	if strings.ContainsAny(text, `\$`) || strings.Contains(text, "_{") {
		text = plainLaTeX(text)
	}
	if strings.ContainsAny(text, "于过=") {
		text = signWords().Replace(text)
	}
	return text
}

// comparisons pairs the words for a comparison with its sign, the longest first.
var comparisons = []string{
	"大于或等于", "≥", "小于或等于", "≤", "大于等于", "≥", "小于等于", "≤", "不小于", "≥", "不低于", "≥", "不大于", "≤", "不超过", "≤", "不等于", "≠",
	"大于", ">", "小于", "<",
}

var signWords = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(append([]string{"<=>", "<=>", ">=", "≥", "<=", "≤", "等于", "="}, comparisons...)...)
})

// comparisonEnd passes the words for a comparison, if a number follows them.
func comparisonEnd(text []rune, at int) int {
	for i := 0; oneOf(runeAt(text, at), "大小不") && i < len(comparisons); i += 2 {
		end := after(text, at, comparisons[i])
		number := afterAny(text, skip(text, end, isSpace), "-", "−", "负")
		if _, stop := readNumber(text, number); end > at && (stop > number || afterAny(text, number, "√", "根号") > number) {
			return end
		}
	}
	return at
}

var latexPatterns = sync.OnceValue(func() (p struct{ font, shortFraction, yield, root, index, command, gap *regexp.Regexp }) {
	const group = `\{((?:[^{}]|\{[^{}]*\})*)\}`
	p.font = regexp.MustCompile(`\\(?:math(?:rm|bf|it|sf)|text(?:rm|bf|it)?|operatorname|boldsymbol|boxed|mbox|ce)\s*` + group + `|\{\s*\\rm\s*([^{}]*)\}`)
	p.shortFraction = regexp.MustCompile(`\\[dt]?frac\s*(\d)\s*(\w)`)
	p.yield = regexp.MustCompile(`\\(?:xlongequal|xrightarrow|stackrel|overset|underset)\s*(?:\[([^\[\]]*)\])?` + group + `(?:\s*\{([^{}]*)\})?`)
	p.root = regexp.MustCompile(`\\sqrt\s*\[(\d)\]\s*` + group)
	p.index = regexp.MustCompile(`\s*_\s*(?:\{\s*\d+\s*\}|\d)`)
	p.command = regexp.MustCompile(`\^\s*\{\s*\\circ\s*\}|\^\s*\\circ|\\[A-Za-z]+|\\.|[$~]`)
	p.gap = regexp.MustCompile(`\d +\d| +`)
	return p
})

var latexSigns = sync.OnceValue(func() map[string]string {
	signs := map[string]string{}
	for entry := range strings.FieldsSeq(`left: right: rm: displaystyle: quad: qquad: ,: ;: !: (: ): [: ]: %:% {:{ }:} dfrac:\frac tfrac:\frac sqrt:√ ` +
		`times:× cdot:· div:÷ pm:± leq:≤ le:≤ leqslant:≤ geq:≥ ge:≥ geqslant:≥ lt:< gt:> neq:≠ ne:≠ approx:≈ infty:∞ degree:° triangle:△ ` +
		`to:→ rightarrow:→ longrightarrow:→ rightleftharpoons:⇌ uparrow:↑ downarrow:↓ log:log ln:ln lg:lg sin:sin cos:cos tan:tan cot:cot exp:exp ` +
		`arcsin:arcsin arccos:arccos arctan:arctan pi:π alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε eta:η theta:θ lambda:λ mu:μ nu:ν ` +
		`rho:ρ sigma:σ tau:τ phi:φ varphi:φ omega:ω Delta:Δ Theta:Θ Phi:Φ Omega:Ω`) {
		command, sign, _ := strings.Cut(entry, ":")
		signs[`\`+command] = sign
	}
	signs[`\ `], signs["$"], signs["~"] = "", "", ""
	return signs
})

func plainLaTeX(text string) string {
	p := latexPatterns()
	if strings.Contains(text, `\ce`) {
		text = strings.NewReplacer(" v}", "↓}", " v ", "↓ ", " ^}", "↑}", " ^ ", "↑ ").Replace(text)
	}
	// One font may be set inside another.
	for range 2 {
		text = p.font.ReplaceAllString(text, " $1$2")
	}
	text = p.shortFraction.ReplaceAllString(text, `\frac{$1}{$2}`)
	text = p.yield.ReplaceAllString(text, "=$1=$2=$3=")
	text = p.root.ReplaceAllString(text, "($2)^(1/$1)")
	text = p.index.ReplaceAllStringFunc(text, func(index string) string {
		return strings.Map(func(r rune) rune {
			if !isDigit(r) {
				return -1
			}
			return r - '0' + '₀'
		}, index)
	})
	text = p.command.ReplaceAllStringFunc(text, func(command string) string {
		if sign, known := latexSigns()[command]; known {
			return sign
		} else if command[0] == '^' {
			return "°"
		}
		return command
	})
	// Spaces mean nothing, unless they keep two numbers apart.
	return p.gap.ReplaceAllStringFunc(text, strings.TrimSpace)
}

// scanLaTeX is the end of the $…$, $$…$$ or \(…\) at `at`, or `at`. Chinese may stand only inside braces.
func scanLaTeX(text []rune, at int) int {
	start, closer := afterAny(text, at, "$$", "$", `\(`, `\[`), "$"
	switch {
	case start == at:
		return at
	case text[at] == '\\':
		closer = [...]string{`\)`, `\]`}[oneIf(text[at+1] == '[')]
	case start == at+2:
		closer = "$$"
	}
	depth, hasCommand := 0, false
	for i := start; i < len(text) && (depth > 0 || !isHan(text[i])); i++ {
		if end := after(text, i, closer); end > i {
			if i == start || closer == "$" && !hasCommand && (isSpace(text[i-1]) || isDigit(runeAt(text, end))) { // $5 or $6
				return at
			}
			return end
		}
		depth += oneIf(text[i] == '{') - oneIf(text[i] == '}')
		hasCommand = hasCommand || oneOf(text[i], `\^_=`)
	}
	return at
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
