package dictionaries

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

const wordPattern = `[\p{Han}A-Za-z0-9]+`

func entryLines(text string) []string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "# ") })
}

// wordSections maps each heading to its words; the words before any heading are under "".
func wordSections(text string) map[string][]string {
	sections, heading := map[string][]string{}, ""
	for _, line := range entryLines(text) {
		if strings.HasPrefix(line, "[") {
			heading = line
			continue
		}
		sections[heading] = append(sections[heading], line)
	}
	return sections
}

// synonymCodes maps each word to the codes of its "=" lines.
func synonymCodes() map[string][]string {
	codes := map[string][]string{}
	for _, line := range entryLines(Thesaurus) {
		if code, words, ok := strings.Cut(line, "= "); ok {
			for _, word := range strings.Fields(words) {
				codes[word] = append(codes[word], code)
			}
		}
	}
	return codes
}

func checkNeverSynonyms(t *testing.T, codes map[string][]string, left, right []string) {
	t.Helper()
	for _, a := range left {
		for _, b := range right {
			if a == b || slices.ContainsFunc(codes[a], func(code string) bool { return slices.Contains(codes[b], code) }) {
				t.Errorf("%s and %s are both opposed and the same", a, b)
			}
		}
	}
}

func TestThesaurusIsWellFormed(t *testing.T) {
	format := regexp.MustCompile(`^[A-L][a-z]\d\d[A-Z]\d\d([=#]( ` + wordPattern + `){2,}|@ ` + wordPattern + `)$`)
	distinct, previous := map[string]bool{}, ""
	for line := range strings.Lines(Thesaurus) {
		if !format.MatchString(strings.TrimSuffix(line, "\n")) {
			t.Fatalf("malformed line %q", line)
		}
		code, words := line[:7], strings.Fields(line)[1:]
		if code <= previous {
			t.Errorf("code %s follows %s", code, previous)
		}
		previous = code
		for i, word := range words {
			if slices.Contains(words[:i], word) {
				t.Errorf("%s repeats %s", code, word)
			}
			distinct[word] = true
		}
	}
	if len(distinct) < 5000 {
		t.Errorf("%d distinct words, want at least 5000", len(distinct))
	}
}

func TestPeersAreNeverSynonyms(t *testing.T) {
	codes := synonymCodes()
	for _, line := range entryLines(Thesaurus) {
		_, peers, _ := strings.Cut(line, "# ")
		words := strings.Fields(peers)
		for i, word := range words {
			checkNeverSynonyms(t, codes, words[:i], []string{word})
		}
	}
}

func TestAntonymsAreWellFormedAndNeverSynonyms(t *testing.T) {
	format := regexp.MustCompile(`^(` + wordPattern + ` )+\|( ` + wordPattern + `)+$`)
	codes, lines := synonymCodes(), entryLines(Antonyms)
	for _, line := range lines {
		if !format.MatchString(line) {
			t.Errorf("malformed line %q", line)
		}
		left, right, _ := strings.Cut(line, "|")
		checkNeverSynonyms(t, codes, strings.Fields(left), strings.Fields(right))
	}
	if len(lines) < 700 {
		t.Errorf("%d oppositions, want at least 700", len(lines))
	}
}

func TestWordListsAreWellFormed(t *testing.T) {
	format := regexp.MustCompile(`^\p{Han}+$`)
	for _, list := range []struct {
		name, text string
		least      map[string]int
	}{
		{"negations", Negations, map[string]int{"": 50, "[preventing]": 30, "[lookalikes]": 150}},
		{"stopwords", Stopwords, map[string]int{"": 400, "[light]": 200}},
	} {
		sections, seen := wordSections(list.text), map[string]bool{}
		if len(sections) != len(list.least) {
			t.Errorf("%s: %d sections, want %d", list.name, len(sections), len(list.least))
		}
		for heading, least := range list.least {
			if got := len(sections[heading]); got < least {
				t.Errorf("%s%s: %d words, want at least %d", list.name, heading, got, least)
			}
			for _, word := range sections[heading] {
				if !format.MatchString(word) || seen[word] {
					t.Errorf("%s: %q is malformed or repeated", list.name, word)
				}
				seen[word] = true
			}
		}
	}
}

func TestNoNegationIsAStopword(t *testing.T) {
	negations, stopwords := wordSections(Negations), entryLines(Stopwords)
	for _, word := range slices.Concat(negations[""], negations["[preventing]"]) {
		if slices.Contains(stopwords, word) {
			t.Errorf("%s negates, yet is a stop word", word)
		}
	}
}
