// Package yesno reads a clause that only says yes or no, such as 错误 or 这种说法是不对的.
package yesno

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"zhubi/dictionaries"
)

// Words maps each word that gives a verdict to whether that is a yes. It is read-only.
type Words map[string]bool

// lists holds the lines of the dictionary by their names.
var lists = sync.OnceValue(func() map[string][][]string {
	named := map[string][][]string{}
	for line := range strings.Lines(dictionaries.Verdicts) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			named[fields[0]] = append(named[fields[0]], fields[1:])
		}
	}
	return named
})

func list(name string) []string { return lists()[name][0] }

func (w Words) with(entries ...string) Words {
	all := make(Words, len(w)+len(entries))
	maps.Copy(all, w)
	for _, entry := range entries {
		text, isNo := strings.CutPrefix(entry, "!")
		all[text] = !isNo
	}
	return all
}

// Plain returns the words that are a verdict wherever they stand alone, and so show a key to be one.
var Plain = sync.OnceValue(func() Words { return Words{}.with(list("[plain]")...) })

// OnStatement returns the words that say whether a statement is true.
var OnStatement = sync.OnceValue(func() Words { return Plain().with(list("[opinion]")...) })

// OnWhether returns the words that answer a question on whether something can, will or does happen.
func OnWhether(question string) Words {
	words := OnStatement().with(list("[modal]")...)
	for _, family := range lists()["[echo]"] {
		if strings.Contains(question, family[0]) {
			words = words.with(family...)
		}
	}
	// Asked whether something is at fault, 错误 means yes.
	_, predicate, _ := strings.Cut(strings.NewReplacer("有无", "是否有", "有没有", "是否有").Replace(question), "是否")
	for text, yes := range words {
		if hasAny(predicate, list("[fault]")) && hasAny(text, list("[appraisal]")) {
			words[text] = !yes
		}
	}
	// 是否有效 is answered by 有效 or 无效.
	if len(predicate) == len("有效") {
		words = words.with(predicate, "!不"+predicate, "!没"+predicate)
		if rest, has := strings.CutPrefix(predicate, "有"); has {
			words = words.with("!无" + rest)
		}
	}
	return words
}

func hasAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsModal reports whether a word of the vocabulary says that something can, will or does happen, or the reverse.
func (w Words) IsModal(text string) bool {
	_, known := w[text]
	_, onStatement := OnStatement()[text]
	return known && !onStatement
}

// isEnding reports whether a character may follow a verdict.
func isEnding(r rune) bool {
	switch r {
	case '的', '了', '啊', '呀', '!', '.', '。', ' ':
		return true
	}
	return false
}

// leads are what may come before a verdict, by their first characters. Of two that start alike, the longer comes first.
var leads = sync.OnceValue(func() map[rune][]string {
	byInitial := map[rune][]string{}
	for _, lead := range list("[lead]") {
		initial, _ := utf8.DecodeRuneInString(lead)
		byInitial[initial] = append(byInitial[initial], lead)
	}
	return byInitial
})

// Says reads a clause that is a verdict and nothing else.
func (w Words) Says(clause string) (yes, ok bool) {
	return w.says(strings.ToLower(clause))
}

func (w Words) says(clause string) (yes, ok bool) {
	bare := strings.TrimRightFunc(strings.TrimLeft(clause, " "), isEnding)
	if yes, ok := w[bare]; ok {
		return yes, true
	}
	predicate, affirmed := strings.CutPrefix(bare, "是")
	if !affirmed {
		predicate = strings.TrimPrefix(bare, "不是")
	}
	if predicate != bare {
		if yes, ok := w[predicate]; ok {
			return yes == affirmed, true
		}
	}
	initial, _ := utf8.DecodeRuneInString(bare)
	for _, lead := range leads()[initial] {
		if rest, led := strings.CutPrefix(bare, lead); led {
			return w.says(rest)
		}
	}
	return false, false
}

// OffersBoth reports whether a clause is two opposite verdicts: 正确或错误, 可能对也可能不对.
func (w Words) OffersBoth(clause string) bool {
	clause = strings.ToLower(clause)
	if _, single := w.says(clause); single {
		return false
	}
	for at := range clause {
		if first, ok := w.says(clause[:at]); ok {
			if second, ok := w.says(strings.TrimLeft(clause[at:], "/、")); ok && first != second {
				return true
			}
		}
	}
	return false
}
