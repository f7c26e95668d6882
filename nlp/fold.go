package nlp

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhubi/dictionaries"
)

// dropped marks characters that have no visible form, such as zero-width spaces.
const dropped = 0

// foldTable maps each character of the Basic Multilingual Plane to its normal form, letter case apart.
var foldTable = sync.OnceValue(func() *[1 << 16]uint16 {
	var table [1 << 16]uint16
	for r := range table {
		table[r] = uint16(r)
	}
	for r := range ' ' {
		table[r] = dropped
	}
	for r := '！'; r <= '～'; r++ {
		table[r] = uint16(r - '！' + '!')
	}
	// Text copied from PDF files often holds radicals and compatibility ideographs in place of characters.
	for _, block := range [][2]rune{{0x2F00, 0x2FD5}, {0xF900, 0xFAD9}} {
		for r := block[0]; r <= block[1]; r++ {
			if plain, _ := utf8.DecodeRuneInString(norm.NFKC.String(string(r))); plain <= 0xFFFF {
				table[r] = uint16(plain)
			}
		}
	}
	for to, from := range map[uint16]string{
		dropped: "\u007f\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff",
		' ':     "\t\u00a0\u2002\u2003\u2009\u202f\u3000",
		'\n':    "\n\r\v\f\u0085\u2028\u2029",
		'"':     "“”「」『』",
		'\'':    "‘’",
		'-':     "−‐‑–﹣",
		',':     "﹐", ';': "﹔", ':': "﹕∶", '。': "｡", '、': "､﹑",
		'(': "﹙", ')': "﹚", 'Ω': "\u2126", 'μ': "\u00b5", 'K': "\u212a",
	} {
		for _, r := range from {
			table[r] = to
		}
	}
	for line := range strings.Lines(dictionaries.Simplified) {
		from, size := utf8.DecodeRuneInString(line)
		to, _ := utf8.DecodeRuneInString(line[size:])
		table[from] = uint16(to)
	}
	return &table
})

// Fold returns a word with its width, script and letter case folded: the form in which dictionaries hold it.
func Fold(word string) string {
	table := foldTable()
	return strings.Map(func(r rune) rune {
		if r <= 0xFFFF {
			if r = rune(table[r]); r == dropped {
				return -1
			}
		}
		if IsHan(r) {
			return r
		}
		return unicode.ToLower(r)
	}, word)
}

// IsHan reports whether r is a Chinese character.
func IsHan(r rune) bool {
	return r >= 0x4E00 && r <= 0x9FFF || r >= 0x3400 && r <= 0x4DBF || r >= 0x20000 && r <= 0x3FFFF
}
