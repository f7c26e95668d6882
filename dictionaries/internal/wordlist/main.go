// Command wordlist generates the segmenter's dictionary from gse's and from Zhubi's own word lists.
//
// gse's whole dictionary takes over a second to load, and using it links 33 MB of data into the binary. Most of it is rare
// names and compounds, and a compound is matched as well by its parts, so those are left out.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The fewest occurrences, in gse's corpus, for which a word is kept.
const (
	rarestName     = 20
	rarestCompound = 5
)

// Words on Zhubi's lists are commoner in answers than in gse's corpus of news, and must not be cut into pieces.
const (
	listedBoost = 4
	listedCount = 50
)

type entry struct {
	count float64
	tag   string
}

func main() {
	source, err := readSource()
	if err != nil {
		log.Fatal(err)
	}
	estimateLostCounts(source)
	entries := maps.Clone(source)
	maps.DeleteFunc(entries, func(word string, e entry) bool { return !keep(word, e.count, e.tag) })
	for _, name := range []string{"thesaurus.txt", "antonyms.txt", "negations.txt", "stopwords.txt"} {
		list, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		for word := range strings.FieldsSeq(string(list)) {
			if isChinese(word) && utf8.RuneCountInString(word) > 1 {
				entries[word] = entry{max(listedBoost*source[word].count, listedCount), source[word].tag}
			}
		}
	}
	var out strings.Builder
	for _, word := range slices.Sorted(maps.Keys(entries)) {
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("%s %.0f %s", word, entries[word].count, entries[word].tag)))
	}
	if err := os.WriteFile("segmenter.txt", []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

// readSource reads the dictionary file in gse's module, since gse's own loader discards the counts of single characters.
func readSource() (map[string]entry, error) {
	folder, err := exec.Command("go", "list", "-f", "{{.Dir}}", "github.com/go-ego/gse").Output()
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "data", "dict", "zh", "s_1.txt"))
	entries := map[string]entry{}
	for line := range strings.Lines(string(text)) {
		var word string
		var e entry
		if _, err := fmt.Sscan(line, &word, &e.count, &e.tag); err == nil {
			entries[word] = e
		}
	}
	return entries, err
}

// estimateLostCounts repairs the single characters tagged zg, whose counts are far too low (会 has 9). A character
// stands alone about a tenth as often as it stands in longer words.
func estimateLostCounts(entries map[string]entry) {
	inWords := map[string]float64{}
	for word, e := range entries {
		for _, r := range word {
			inWords[string(r)] += e.count
		}
	}
	for character, count := range inWords {
		if e := entries[character]; e.tag == "zg" {
			entries[character] = entry{max(e.count, count/10), ""}
		}
	}
}

func keep(word string, count float64, tag string) bool {
	switch length := utf8.RuneCountInString(word); {
	case !isChinese(word):
		return false
	case length == 1:
		return true
	case slices.Contains([]string{"nr", "nrt", "nrfg", "ns", "nt", "m"}, tag):
		return count >= rarestName
	default:
		return length == 2 && count >= 3 || count >= rarestCompound
	}
}

func isChinese(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Han, r) })
}
