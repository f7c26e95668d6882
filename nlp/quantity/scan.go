package quantity

// Scan returns the end of the number, quantity, formula or identifier that starts at text[at], or `at` if none
// does. It allocates nothing and reads at most MaxLength code points.
func Scan(text []rune, at int) (end int) {
	first := runeAt(text, at)
	if !mayStart(first) {
		return at
	}
	text = text[:min(len(text), at+MaxLength)]
	previous := runeAt(text, at-1)
	switch {
	case isDigit(first) && isDigit(previous), isLetter(first) && isLetter(previous):
		return at
	case isMinus(first) && !isSign(text, at):
		return at
	case first == '$', first == '\\' && isOpening(runeAt(text, at+1)):
		return scanLaTeX(text, at)
	case first >= '〇' && first != '根':
		if _, end = readMixed(text, at); end > at && !isChineseDigit(previous) && previous != '第' {
			return end
		}
		if end = scanChinese(text, at); end == at || runeAt(text, end) != '的' {
			return end
		}
		return powerEnd(text, end)
	}
	s := scanner{text: text, start: at, at: at, end: at}
	return max(s.scan(), scanReaction(text, at))
}

func mayStart(r rune) bool {
	if r >= '〇' {
		return isChineseDigit(r) || magnitude(r) > 0 || r == '根' || r == '负' || r == '半'
	}
	return isDigit(r) || isLetter(r) || isOpening(r) || isMinus(r) || r == '±' || r == '√' || r == '\\' || r == '$'
}

// isSign tells the minus of -5 from a hyphen or a bullet.
func isSign(text []rune, at int) bool {
	previous, next := runeAt(text, at-1), runeAt(text, at+1)
	if isWordPart(previous) || isMinus(previous) || oneOf(previous, "%℃°年") {
		return false
	}
	if isLetter(next) {
		return skip(text, at+1, isLetter) == at+2 || functionEnd(text, at+1) > at+1
	}
	return isDigit(next) || oneOf(next, "(√根\\")
}

// scanChinese accepts Chinese numerals only where they cannot be part of an ordinary word.
func scanChinese(text []rune, at int) int {
	if previous := runeAt(text, at-1); isChineseDigit(previous) || oneOf(previous, "第唯统单之同") {
		return at
	}
	start := afterAny(text, at, "负", "零下")
	if _, end := readProportion(text, start); end > start {
		return end
	}
	_, end := readLiteral(text, start)
	if end == start {
		return at
	}
	certain := end-start > 1 || isDigit(text[start])
	if _, stop := readUnit(text, end); stop > end && (certain || start > at || stop-end > 1 || oneOf(text[end], "米克吨秒伏瓦安欧升牛焦")) {
		return stop
	}
	next := runeAt(text, end)
	if isDigit(text[start]) || (certain || start > at) && (!isHan(next) || oneOf(next, "个种次条项名位倍的")) || powerEnd(text, end) > end {
		return end
	}
	return at
}

// powerEnd is the end of the 的平方 or 的n-1次方 at `at`, or `at`.
func powerEnd(text []rune, at int) int {
	if runeAt(text, at) != '的' {
		if isLetter(runeAt(text, at-1)) {
			return afterAny(text, at, "平方", "立方")
		}
		return at
	}
	if end := afterAny(text, at, "的平方根", "的立方根", "的平方", "的立方"); end > at {
		if oneOf(runeAt(text, end), "和差") && !isWordPart(runeAt(text, end+1)) {
			return at
		}
		return end
	}
	stop := skip(text, at+1, func(r rune) bool {
		return isWordPart(r) || isChineseDigit(r) || oneOf(r, "+-−/(). 十负")
	})
	if end := afterAny(text, stop, "次方", "次幂"); stop > at+1 && end > stop && runeAt(text, end) != '程' {
		return end
	}
	return at
}

// operand is what a scanner has just passed.
type operand int

const (
	nothing operand = iota
	numeral
	symbol
	function
	bracketed
	measured
)

// scanner walks over operands and operators, and remembers the last place at which a token could end.
type scanner struct {
	text           []rune
	start, at, end int
	last           operand
	groups         [MaxDepth]group
	depth          int
	firstEnd       int  // where the first operand ends
	algebraic      bool // something beyond numbers joined by hyphens has been seen
	spelt          bool // a comparison in words has been seen
}

// A group is an open bracket. One that holds no operator and is nobody's argument belongs to the prose.
type group struct {
	opening           int
	operated, applied bool
}

func (s *scanner) scan() int {
	algebraic := false
	for s.operand() && s.suffixes() {
		if s.depth == 0 {
			s.end, algebraic = s.at, s.algebraic
			if s.firstEnd == 0 {
				s.firstEnd = s.at
			}
		}
		if !s.joint() {
			break
		}
	}
	switch {
	case s.end == s.start:
		return s.start
	case isOpening(s.text[s.start]) && s.end == s.firstEnd && s.text[s.end-1] == closerOf(s.text[s.start]):
		return s.start // brackets round a whole formula are the sentence's
	case !algebraic:
		return s.firstEnd // 3-5 and 1914-1918 are ranges
	}
	return s.end
}

func (s *scanner) peek(ahead int) rune { return runeAt(s.text, s.at+ahead) }

func (s *scanner) markOperator() {
	if s.depth > 0 {
		s.groups[s.depth-1].operated = true
	}
}

// operand passes signs and opening brackets, and then one number or word.
func (s *scanner) operand() bool {
	for signs := 0; signs < 3; {
		r := s.peek(0)
		if isOpening(r) {
			if s.depth == MaxDepth {
				return false
			}
			s.groups[s.depth] = group{opening: s.at, applied: s.takesArgument()}
			s.depth++
			s.at, s.last, s.algebraic, signs = skip(s.text, s.at+1, isSpace), nothing, true, 0
			continue
		}
		if r == '|' && s.depth > 0 { // O(|V|+|E|)
			s.at++
			continue
		}
		if isWordPart(r) {
			break
		}
		end := afterAny(s.text, s.at, "-", "−", "±", "√", "根号下", "根号")
		if s.spelt {
			end = max(end, after(s.text, s.at, "负"))
		}
		if end == s.at {
			break
		}
		s.markOperator()
		s.at, s.last, s.algebraic = end, nothing, s.algebraic || !isMinus(r)
		signs++
	}
	r, start := s.peek(0), s.at
	switch {
	case isDigit(r), (s.spelt || runeAt(s.text, s.at-1) == '号') && (isChineseDigit(r) || r == '十'):
		if _, end := readMixed(s.text, s.at); end > s.at {
			s.at, s.last = end, measured
			return true
		}
		_, s.at = readNumber(s.text, s.at)
		s.last = numeral
		return true
	case r == '\\' && isLower(s.peek(1)):
		s.at, s.last = skip(s.text, s.at+1, isLower), function
	case isLetter(r):
		return s.word()
	case r == '∞':
		s.at, s.last = s.at+1, symbol
	}
	s.algebraic = true
	return s.at > start
}

func (s *scanner) word() bool {
	start := s.at
	for s.at = skip(s.text, s.at, isWordPart); s.peek(0) == '_' && isWordPart(s.peek(1)); {
		s.at = skip(s.text, s.at+1, isWordPart)
	}
	word := s.text[start:s.at]
	if !isProduct(word) && !isElements(word) {
		if start == s.start || s.last == numeral && s.depth == 0 {
			s.end, s.firstEnd = s.at, s.at
		}
		return false
	}
	s.last, s.algebraic = symbol, true
	for i := range word {
		if end := functionEnd(word, i); end > i && skip(word, end, func(r rune) bool { return isIndex(r) || r == '_' }) == len(word) {
			s.last = function
		}
	}
	// C++, C#, B+ and Fe3+ end in a sign that joins nothing.
	if end := afterAny(s.text, s.at, "++", "+", "#"); isUpper(word[0]) && (len(word) <= 2 || isIndex(word[len(word)-1])) {
		next := runeAt(s.text, skip(s.text, end, isSpace))
		if end-s.at == 2 || !isWordPart(next) && !isOpening(next) && !oneOf(next, "√根\\") {
			s.at = end
		}
	}
	return true
}

// takesArgument reports whether the bracket at the scanner's position may hold a lone number or letter.
func (s *scanner) takesArgument() bool {
	previous := runeAt(s.text, s.at-1)
	alone := !isWordPart(runeAt(s.text, s.at-2))
	switch s.last {
	case nothing:
		return s.at > s.start
	case function:
		return true
	case symbol:
		return alone && (!isDigit(s.peek(1)) || oneOf(previous, "OoΘΩfgT"))
	case numeral:
		return alone && previous == '0' && (isLetter(s.peek(1)) || s.peek(1) == '1')
	}
	return previous == '}'
}

// suffixes passes units, powers and closing brackets. It fails on a bracket that belongs to the prose.
func (s *scanner) suffixes() bool {
	for {
		r, spaced := s.peek(0), skip(s.text, s.at, isSpace)
		power := powerEnd(s.text, s.at)
		switch {
		case power > s.at:
			s.at, s.algebraic = power, true
			s.markOperator()
		case isSuperscript(r), r == '!' && s.isFactorial():
			s.at, s.algebraic = s.at+1, s.algebraic || s.last == numeral
			s.markOperator()
		case r == '|' && s.depth > 0:
			s.at++
		case r == '%' || r == '‰':
			s.at, s.last = s.at+1, measured
		case s.depth > 0 && runeAt(s.text, spaced) == closerOf(s.text[s.groups[s.depth-1].opening]):
			s.depth--
			g := s.groups[s.depth]
			s.at, s.last = spaced+1, bracketed
			if g.opening > s.start && isIndex(s.peek(0)) && isElements(s.text[g.opening+1:spaced]) { // Ca(OH)2
				s.at = skip(s.text, s.at, isIndex)
			} else if !g.operated && !g.applied {
				return false
			}
			s.markOperator()
		case s.last == numeral || s.last == bracketed && isHan(r) || runeAt(s.text, s.at-1) == 'π':
			u, end := readUnit(s.text, spaced)
			if end == spaced || spaced > s.at && u.guessed || isLetter(s.text[end-1]) && isIndex(runeAt(s.text, end)) {
				return true
			}
			// A range repeats its unit (3m-5m), so the letter of 2m-1 is a variable.
			if minus := skip(s.text, end, isSpace); end == s.at+1 && isLetter(s.text[s.at]) && isMinus(runeAt(s.text, minus)) {
				next := skip(s.text, minus+1, func(r rune) bool { return isDigit(r) || isSpace(r) || r == '.' })
				s.algebraic = s.algebraic || u.guessed || !isLetter(runeAt(s.text, next))
			}
			s.at, s.last = end, measured
		default:
			return true
		}
	}
}

// isFactorial tells n! from an exclamation.
func (s *scanner) isFactorial() bool {
	return s.last == bracketed || s.last == symbol && isLower(s.peek(-1)) && !isLetter(s.peek(-2)) ||
		s.last == numeral && oneOf(s.peek(1), "=/)")
}

// joint passes an operator, or finds that two operands stand side by side as a product.
func (s *scanner) joint() bool {
	at := skip(s.text, s.at, isSpace)
	r := runeAt(s.text, at)
	end := at
	if isTimes(r) || isMinus(r) || oneOf(r, "+/÷^=<>≤≥≠≈±⩽⩾") {
		end = max(at+1, afterAny(s.text, at, "**", "<=", ">=", "==", "<>"))
	} else if r == '!' {
		end = after(s.text, at, "!=")
	}
	if end == at && isHan(r) {
		end = s.spelledComparison(at)
	}
	if end > at {
		if at > s.at && isMinus(r) && !isSpace(runeAt(s.text, end)) && s.depth == 0 {
			return false // 3 -5 is two numbers
		}
		s.markOperator()
		s.at, s.last, s.algebraic = skip(s.text, end, isSpace), nothing, s.algebraic || !isMinus(r)
		return true
	}
	if r == '_' && isOpening(runeAt(s.text, at+1)) {
		s.at, s.last = at+1, nothing
		return true
	}
	if at > s.at {
		name := functionEnd(s.text, at)
		startsFunction := name > at && skip(s.text, name, isLetter) <= name+1
		if s.last != function && !startsFunction && r != '\\' {
			return false
		}
		s.markOperator()
	} else if isHan(s.peek(-1)) || s.last == measured && !isOpening(r) && !isLetter(s.peek(-1)) && !isSuperscript(s.peek(-1)) {
		return false
	}
	s.at = at
	return isLetter(r) || isOpening(r) || oneOf(r, "√\\根") || isDigit(r) && s.last == function
}

// spelledComparison passes the words of x大于3, and the second bound of x大于1且小于3. Only a lone small letter is taken for a
// variable: in pH大于7 and A大于B, the words can be said in too many other ways.
func (s *scanner) spelledComparison(at int) int {
	start := at
	if s.spelt {
		start = afterAny(s.text, at, "且", "并且")
	} else if s.at != s.start+1 || !isLower(s.text[s.start]) {
		return at
	}
	end := comparisonEnd(s.text, start)
	if end == start {
		return at
	}
	s.spelt = true
	return end
}
