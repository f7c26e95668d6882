package quantity

import (
	"slices"
	"strings"
	"unicode"
)

// Spelling is the form in which to compare a word of Latin letters: in lower case, unless case carries its meaning.
// It does in a genotype (AA, Aa, aa, XᴬY) and in the symbols Co and Cs, which are not CO and CS.
func Spelling(word string) string {
	if word == "Co" || word == "Cs" {
		return word
	}
	if genotype, ok := readGenotype(word); ok {
		return genotype
	}
	return strings.ToLower(word)
}

const (
	raisedAlleles = "ᴬᴮᴰᴱᴴᴿᵀᵂᵃᵇᵈᵉʰʳᵗʷ"
	plainAlleles  = "ABDEHRTWabdehrtw"
	// longestGenotype has room for five pairs and the sex chromosomes, with their carets and brackets.
	longestGenotype = 24
)

// readGenotype spells a genotype in one way: loci in order, the dominant allele first, and nothing raised. BbaA is AaBb.
func readGenotype(word string) (genotype string, ok bool) {
	if len(word) < 2 || len(word) > longestGenotype {
		return "", false
	}
	letters := strings.Map(func(r rune) rune {
		if i := strings.IndexRune(raisedAlleles, r); i >= 0 {
			return rune(plainAlleles[len([]rune(raisedAlleles[:i]))])
		} else if oneOf(r, "^(){}") {
			return -1
		}
		return r
	}, word)
	var loci []string
	for letters != "" {
		pair, size := readLocus(letters)
		if size == 0 || slices.ContainsFunc(loci, func(other string) bool { return strings.EqualFold(other[:1], pair[:1]) }) {
			return "", false
		}
		loci, letters = append(loci, pair), letters[size:]
	}
	slices.SortFunc(loci, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return strings.Join(loci, ""), loci != nil
}

// readLocus reads a pair of alleles, or of chromosomes that carry one: Aa, XAXa, XaY, IAi.
func readLocus(text string) (pair string, size int) {
	at := func(i int) rune {
		if i < len(text) && (isUpper(rune(text[i])) || isLower(rune(text[i]))) {
			return rune(text[i])
		}
		return 0
	}
	carrier, allele := at(0), at(1)
	switch {
	case carrier == 0 || allele == 0:
		return "", 0
	case !oneOf(unicode.ToUpper(carrier), "XZI"):
		size = 2 * oneIf(unicode.ToLower(carrier) == unicode.ToLower(allele))
		return string(min(carrier, allele)) + string(max(carrier, allele)), size
	case isLower(carrier) || oneOf(unicode.ToUpper(allele), "XYZ") || carrier == 'I' && !oneOf(allele, "AB"):
		return "", 0
	case at(2) == carrier && at(3) != 0 && (carrier == 'I' || unicode.ToLower(at(3)) == unicode.ToLower(allele)):
		return string([]rune{carrier, min(allele, at(3)), carrier, max(allele, at(3))}), 4
	case at(2) != 0 && strings.Contains("XY ZW Ii", string([]rune{carrier, at(2)})):
		return text[:3], 3
	}
	return "", 0
}

// parseGenotype reads one with raised alleles, which would otherwise pass for powers.
func parseGenotype(text string) (Value, bool) {
	if !strings.ContainsAny(text, "^"+raisedAlleles) || !strings.ContainsAny(text, "XZI") {
		return Value{}, false
	}
	genotype, ok := readGenotype(text)
	return Value{kind: Formula, notation: genotype, form: genotype, variables: []string{"genotype"}}, ok
}

// CompareWords relates two words that are not values. They are Different if only letter case tells them apart and it carries
// meaning, and Unrelated if they are other words altogether.
func (d Demand) CompareWords(key, answer string) Relation {
	want, got := Spelling(key), Spelling(answer)
	mixed := func(word string) bool { return word != strings.ToLower(word) && word != strings.ToUpper(word) }
	switch {
	case key == answer:
		return Equal
	case !strings.EqualFold(want, got):
		return Unrelated
	case want != got:
		return Different
	case !strings.EqualFold(key, answer):
		return Equal
	// A gamete or a lone allele has no pairs to know it by.
	case d.asks&alleles != 0 && len(key) <= longestGamete && (len(key) <= 2 || mixed(key) || mixed(answer)) && want == strings.ToLower(key),
		d.asks&symbols != 0 && isElements([]rune(key)):
		return Different
	}
	return Equal
}

// longestGamete is the most loci that school genetics deals with.
const longestGamete = 4
