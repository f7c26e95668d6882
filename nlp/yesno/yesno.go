// Package yesno reads a clause that only says yes or no, such as 错误 or 这种说法是不对的.
package yesno

import (
	"maps"
	"slices"
	"strings"
	"sync"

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

// endings are the characters that may follow a verdict.
const endings = "的了啊呀!.。 "

// Says reads a clause that is a verdict and nothing else.
func (w Words) Says(clause string) (yes, ok bool) {
	for clause = strings.ToLower(clause); ; {
		bare := strings.TrimRight(strings.TrimLeft(clause, " "), endings)
		if yes, ok := w[bare]; ok {
			return yes, true
		}
		if yes, ok := w[strings.TrimPrefix(bare, "是")]; ok {
			return yes, true
		}
		if yes, ok := w[strings.TrimPrefix(bare, "不是")]; ok {
			return !yes, true
		}
		// Of two leads that start alike, the longer comes first in the list.
		leads := list("[lead]")
		at := slices.IndexFunc(leads, func(lead string) bool { return strings.HasPrefix(bare, lead) })
		if at < 0 {
			return false, false
		}
		clause = bare[len(leads[at]):]
	}
}

// OffersBoth reports whether a clause is two opposite verdicts: 正确或错误, 可能对也可能不对.
func (w Words) OffersBoth(clause string) bool {
	if _, single := w.Says(clause); single {
		return false
	}
	for at := range clause {
		if first, ok := w.Says(clause[:at]); ok {
			if second, ok := w.Says(strings.TrimLeft(clause[at:], "/、")); ok && first != second {
				return true
			}
		}
	}
	return false
}
