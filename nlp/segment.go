package nlp

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-ego/gse"

	"zhubi/dictionaries"
	"zhubi/nlp/quantity"
)

// Kind says what sort of thing a token is.
type Kind uint8

// The kinds of token. Spaces make no token; a line break is Punctuation.
const (
	Word Kind = iota
	// Term is a word from the [Terms] given to the segmenter.
	Term
	// Latin is a word or identifier in an alphabet, such as GPS or S1.
	Latin
	// Quantity is a number, with or without a unit, or a formula.
	Quantity
	Punctuation
)

// Token is one word of a [Text].
type Token struct {
	// Text is lower-cased, except in a Quantity and where case carries meaning: see [quantity.Spelling].
	Text string
	// Start and End index the text's Runes.
	Start, End int
	Kind       Kind
}

// Segmenter cuts text into words with gse. It is safe for concurrent use; one is enough for a process.
type Segmenter struct{ gse gse.Segmenter }

// NewSegmenter loads the dictionary, which takes a few tenths of a second.
func NewSegmenter() (*Segmenter, error) {
	s := &Segmenter{gse.Segmenter{Dict: gse.NewDict(), NotLoadHMM: true, SkipLog: true}}
	s.gse.Dict.Tokens = make([]gse.Token, 0, strings.Count(dictionaries.Segmenter, "\n")+1)
	// gse's own loader gives every single character a count of 2, and so cuts 能|降低|血糖 as 能降|低血糖.
	for line := range strings.Lines(dictionaries.Segmenter) {
		word, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		number, tag, _ := strings.Cut(rest, " ")
		count, err := strconv.ParseFloat(number, 64)
		if err == nil {
			err = s.gse.AddToken(word, count, tag)
		}
		if err != nil {
			return nil, fmt.Errorf("loading the segmenter's dictionary: %w", err)
		}
	}
	s.gse.CalcToken()
	return s, nil
}

// Entry is what the dictionary knows of a word.
type Entry struct {
	// Frequency is the word's share of general text. It is zero for an unknown word.
	Frequency float64
	// Tag is jieba's part of speech, such as n, v or a.
	Tag string
}

// Lookup returns a folded word's dictionary entry.
func (s *Segmenter) Lookup(word string) Entry {
	count, tag, _ := s.gse.Find(word)
	return Entry{count / s.gse.Dict.TotalFreq(), tag}
}

// Tokens cuts a text into words. Terms, numbers and formulas are taken out first, and gse gets the Chinese between them.
func (s *Segmenter) Tokens(text Text, terms *Terms) []Token {
	runes, folded := text.Runes, text.String()
	tokens := make([]Token, 0, len(runes)*3/4+1)
	pending, pendingByte, atByte := 0, 0, 0 // runes[pending:at] is Chinese that awaits gse
	for at := 0; at < len(runes); {
		end, kind := s.special(runes, at, pending, terms)
		if end == at {
			atByte, at = atByte+utf8.RuneLen(runes[at]), at+1
			continue
		}
		tokens = s.appendWords(tokens, folded[pendingByte:atByte], pending)
		pendingByte = atByte
		for _, r := range runes[at:end] {
			pendingByte += utf8.RuneLen(r)
		}
		word := folded[atByte:pendingByte]
		word, kind = spell(word, kind)
		if word != " " {
			tokens = append(tokens, Token{word, at, end, kind})
		}
		at, pending, atByte = end, end, pendingByte
	}
	return s.appendWords(tokens, folded[pendingByte:], pending)
}

// spell gives a token's text the form in which it is compared. LaTeX may hold just a word: $\mathrm{Aa}$.
func spell(word string, kind Kind) (string, Kind) {
	if kind == Quantity && (word[0] == '$' || word[0] == '\\') {
		if plain := quantity.Plain(word); plain != "" && isIdentifier([]rune(plain)) {
			word, kind = plain, Latin
		}
	}
	switch kind {
	case Term:
		return strings.ToLower(word), kind
	case Latin:
		return quantity.Spelling(word), kind
	}
	return word, kind
}

// special returns the end and kind of the token at runes[at] if it is not gse's to cut, and otherwise at.
func (s *Segmenter) special(runes []rune, at, pending int, terms *Terms) (int, Kind) {
	termEnd, valueEnd := terms.longest(runes, at), quantity.Scan(runes, at)
	switch {
	case termEnd > at && termEnd >= valueEnd && !s.cutsWord(runes, pending, at, termEnd):
		return termEnd, Term
	case valueEnd > at && isIdentifier(runes[at:valueEnd]):
		return valueEnd, Latin
	case valueEnd > at:
		return valueEnd, Quantity
	case IsHan(runes[at]):
		return at, Word
	case !isAlphanumeric(runes[at]):
		return at + 1, Punctuation
	}
	end := at
	for end < len(runes) && isAlphanumeric(runes[end]) {
		end++
	}
	if unicode.IsDigit(runes[at]) {
		return end, Quantity
	}
	return end, Latin
}

// cutsWord reports whether a term at runes[start:end] is an accident of two neighbouring words, as 电机 is in 供电机构:
// both of its ends fall inside a dictionary word.
func (s *Segmenter) cutsWord(runes []rune, pending, start, end int) bool {
	isWord := func(at int) bool { return s.Lookup(string(runes[at-1:at+1])).Frequency > 0 }
	return end-start == 2 && start > pending && end < len(runes) && IsHan(runes[end]) && isWord(start) && isWord(end)
}

func isIdentifier(runes []rune) bool {
	for _, r := range runes {
		if !isAlphanumeric(r) {
			return false
		}
	}
	return unicode.IsLetter(runes[0])
}

// appendWords cuts a run of Chinese characters that begins at rune offset start.
func (s *Segmenter) appendWords(tokens []Token, run string, start int) []Token {
	if _, size := utf8.DecodeRuneInString(run); size > 0 && size == len(run) {
		return append(tokens, Token{run, start, start + 1, Word})
	}
	for _, segment := range s.gse.Segment([]byte(run)) {
		word := run[segment.Start():segment.End()]
		end := start + utf8.RuneCountInString(word)
		tokens = append(tokens, Token{word, start, end, Word})
		start = end
	}
	return tokens
}
