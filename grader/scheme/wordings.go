package scheme

import (
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	variant = Pattern(`\((?:或者?|也可[答写]?[为作成]?|又称|也称|亦称|即|简称|例?如|比如)[:为]?((?:[^()]|\([^()]*\))+)\)`)
	// aside matches brackets that hold words, as opposed to those of a formula.
	aside = Pattern(`\([^()]*\p{Han}[^()]*\)|(\p{Han})\([A-Za-z ]{2,}\)`)
	// slash matches a slash between Chinese words, which offers a choice.
	slash = Pattern(`(\p{Han}{2})[/|](\p{Han}{2,})`)
)

// maxWordings bounds the combinations of one point's variants.
const maxWordings = 16

// Wordings returns the ways to earn a point, the teacher's first. A variant such as （或周期） replaces the words before
// it; other bracketed words are optional, and are left out.
func (r Reader) Wordings(point Point) []string {
	wordings := r.expand(slash().ReplaceAllString(point.Text, "$1(或$2)"))
	for i, wording := range wordings {
		if bare := trim(aside().ReplaceAllString(wording, "$1")); bare != "" {
			wordings[i] = bare
		}
	}
	return slices.Compact(wordings)
}

func (r Reader) expand(text string) []string {
	at := variant().FindStringSubmatchIndex(text)
	if at == nil {
		return []string{text}
	}
	before, after := text[:at[0]], text[at[1]:]
	heads := []string{before}
	for _, option := range splitOutside(strings.NewReplacer("或者", "、", "或", "、", `"`, "").Replace(text[at[2]:at[3]]), "、;") {
		heads = append(heads, r.keptBefore(before, option, after == "")+option)
	}
	var wordings []string
	for _, tail := range r.expand(after) {
		for _, head := range heads {
			wordings = append(wordings, head+tail)
		}
	}
	return wordings[:min(len(wordings), maxWordings)]
}

// keptBefore returns what is left of the text before a variant once the words that the variant replaces are cut:
// the last words, to about the variant's length, or all of a point that the variant restates.
func (r Reader) keptBefore(before, option string, last bool) string {
	length := utf8.RuneCountInString(option)
	if last && length >= 4 && 2*length > utf8.RuneCountInString(before) {
		return ""
	}
	words := r.Words(before)
	for cut := 0; len(words) > 0; words = words[:len(words)-1] {
		word := words[len(words)-1]
		size := utf8.RuneCountInString(word)
		if cut > 0 && (2*cut+size > 2*length || strings.Contains(separators, word)) {
			break
		}
		cut += size
	}
	return strings.Join(words, "")
}

// Clauses cuts a wording into the claims that are matched one by one. A condition stays with what it governs.
func Clauses(wording string) []string {
	var clauses []string
	pending := ""
	pieces := splitOutside(strings.ReplaceAll(wording, "的、", "的,"), ",;。:!\n")
	for i, clause := range pieces {
		next := ""
		if i+1 < len(pieces) {
			next = pieces[i+1]
		}
		proportion := pending == "" && strings.Count(clause, "越") == 1 && strings.Contains(next, "越")
		if pending += clause; proportion || premise().MatchString(clause) && !strings.HasPrefix(next, "而") && !strings.HasPrefix(next, "但") {
			pending += ","
			continue
		}
		clauses, pending = append(clauses, pending), ""
	}
	if pending != "" {
		clauses = append(clauses, trim(pending))
	}
	return clauses
}

var premise = Pattern(`^(?:但是?|而|且)?(?:若|如果|假如|一旦|只要|只有|每?当|对于)|[时下后中]$|^.{1,2}$`)
