package rdf

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// scanner reads the tokens that Turtle and N-Triples share. Its first error sticks and moves it to
// the end of the text, so callers need only stop there.
type scanner struct {
	text string
	at   int
	err  error
}

// peek returns the byte at a distance ahead, or 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

func (s *scanner) done() bool { return s.at >= len(s.text) }

func (s *scanner) take(token string) bool {
	found := strings.HasPrefix(s.text[s.at:], token)
	if found {
		s.at += len(token)
	}
	return found
}

func (s *scanner) failAt(offset int, format string, arguments ...any) {
	if s.err == nil {
		s.err = ErrorAt(s.text, offset, fmt.Sprintf(format, arguments...))
	}
	s.at = len(s.text)
}

func (s *scanner) expected(what string) {
	found := "the end of the file"
	if r, size := utf8.DecodeRuneInString(s.text[s.at:]); size > 0 {
		found = strconv.QuoteRune(r)
		if strings.ContainsRune("，。；：．“”‘’（）＜＞＠＃\u3000", r) {
			found += " (type punctuation and spaces in half width)"
		}
	}
	s.failAt(s.at, "expected %s, found %s", what, found)
}

// skipSpace drops leading white space and comments.
func skipSpace(text string) string {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case ' ', '\t', '\n', '\r':
		case '#':
			for i < len(text) && text[i] != '\n' && text[i] != '\r' {
				i++
			}
		default:
			return text[i:]
		}
	}
	return ""
}

func (s *scanner) space() { s.at = len(s.text) - len(skipSpace(s.text[s.at:])) }

func forbiddenInIRI(r rune) bool {
	switch r {
	case '<', '>', '"', '{', '}', '|', '^', '`', '\\':
		return true
	}
	return r <= ' '
}

// iriReference reads <...>, starting at the "<".
func (s *scanner) iriReference() string {
	var unescaped []byte
	s.at++
	for from := s.at; ; {
		for !s.done() && !forbiddenInIRI(rune(s.text[s.at])) {
			s.at++
		}
		piece, escapeAt := s.text[from:s.at], s.at
		if s.take(">") {
			return join(unescaped, piece)
		}
		if s.peek(0) != '\\' {
			s.expected(`">" to close the IRI`)
			return ""
		}
		r := s.codePoint()
		if forbiddenInIRI(r) {
			s.failAt(escapeAt, "an IRI cannot hold %q", r)
		}
		unescaped, from = utf8.AppendRune(append(unescaped, piece...), r), s.at
	}
}

// join avoids a copy in the usual case of a token without escapes.
func join(unescaped []byte, rest string) string {
	if unescaped == nil {
		return rest
	}
	return string(unescaped) + rest
}

// codePoint reads \uXXXX or \UXXXXXXXX.
func (s *scanner) codePoint() rune {
	end := s.at + len(`\uXXXX`)
	if s.peek(1) == 'U' {
		end += 4
	}
	if s.peek(1)|0x20 == 'u' && end <= len(s.text) {
		if value, err := strconv.ParseUint(s.text[s.at+2:end], 16, 31); err == nil && utf8.ValidRune(rune(value)) {
			s.at = end
			return rune(value)
		}
	}
	s.failAt(s.at, "the backslash does not start a valid escape")
	return utf8.RuneError
}

// quoted reads a string between two of the delimiter, starting at the first.
func (s *scanner) quoted(delimiter string) string {
	var unescaped []byte
	start := s.at
	s.at += len(delimiter)
	for from := s.at; !s.done(); {
		c := s.text[s.at]
		if len(delimiter) == 1 && (c == '\n' || c == '\r') {
			break
		}
		switch piece := s.text[from:s.at]; {
		case c == delimiter[0] && s.take(delimiter):
			return join(unescaped, piece)
		case c == '\\':
			unescaped = utf8.AppendRune(append(unescaped, piece...), s.escape())
			from = s.at
		default:
			s.at++
		}
	}
	s.failAt(start, "the string has no closing %s", delimiter)
	return ""
}

func (s *scanner) escape() rune {
	if i := strings.IndexByte(`tbnrf"'\`, s.peek(1)); i >= 0 {
		s.at += 2
		return rune("\t\b\n\r\f\"'\\"[i])
	}
	return s.codePoint()
}

// annotated makes a literal of value and the language tag or datatype that follows it, if any.
func (s *scanner) annotated(value string, datatype func() string) Term {
	literal := Term{Kind: Literal, Value: value}
	if s.take("@") {
		start := s.at
		if !s.languageTag() {
			s.expected("a language tag such as zh")
		}
		literal.Language = strings.ToLower(s.text[start:s.at])
	} else if s.take("^^") {
		if iri := datatype(); iri != XSD+"string" {
			literal.Datatype = iri
		}
	}
	return literal
}

// languageTag passes a language tag, and reports whether it is well formed.
func (s *scanner) languageTag() bool {
	valid := s.skip(isLetter) > 0
	for valid && s.take("-") {
		valid = s.skip(func(c byte) bool { return isLetter(c) || isDigit(c) }) > 0
	}
	return valid
}

// skip passes the bytes of a class and counts them.
func (s *scanner) skip(class func(byte) bool) int {
	start := s.at
	for class(s.peek(0)) {
		s.at++
	}
	return s.at - start
}

// labelledBlank reads _:label. The "b" keeps written labels apart from generated ones.
func (s *scanner) labelledBlank() Term {
	if !s.take("_:") || !s.startsName() {
		s.expected("a blank node such as _:b1")
	}
	return Term{Kind: Blank, Value: "b" + s.name()}
}

// startsName reports whether the next character may start a local name or a blank node's label.
func (s *scanner) startsName() bool {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	return size > 0 && (isNameLetter(r) || r == '_' || isDigit(s.peek(0)))
}

// name reads name characters, with any dots between them.
func (s *scanner) name() string {
	start := s.at
	s.skipNameCharacters()
	for s.at > start && s.text[s.at-1] == '.' {
		s.at--
	}
	return s.text[start:s.at]
}

func (s *scanner) skipNameCharacters() {
	for !s.done() {
		if c := s.text[s.at]; c < utf8.RuneSelf {
			if !isLetter(c) && !isDigit(c) && c != '_' && c != '-' && c != '.' {
				return
			}
			s.at++
			continue
		}
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		if !isNameLetter(r) && r != 0xB7 && (r < 0x300 || r > 0x36F) && r != 0x203F && r != 0x2040 {
			return
		}
		s.at += size
	}
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
func isDigit(c byte) bool  { return c-'0' < 10 }
func isHex(c byte) bool    { return isDigit(c) || (c|0x20)-'a' < 6 }

// isNameLetter is the grammar's PN_CHARS_BASE.
func isNameLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return isLetter(byte(r))
	}
	return r >= 0x3001 && r <= 0xD7FF || r >= 0xC0 && r <= 0x2FF && r != 0xD7 && r != 0xF7 ||
		r >= 0x370 && r <= 0x1FFF && r != 0x37E || r == 0x200C || r == 0x200D ||
		r >= 0x2070 && r <= 0x218F || r >= 0x2C00 && r <= 0x2FEF || r >= 0xF900 && r <= 0xFDCF ||
		r >= 0xFDF0 && r <= 0xFFFD || r >= 0x10000 && r <= 0xEFFFF
}
