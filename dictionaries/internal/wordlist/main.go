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
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-ego/gse"
)

// The fewest occurrences, in gse's corpus, for which a word is kept.
const (
	rarestName     = 20
	rarestCompound = 5
	// listedCount is the least that a word from Zhubi's lists is given, so that it is not cut into commoner pieces.
	listedCount = 20
)

type entry struct {
	count float64
	tag   string
}

func main() {
	source := gse.Segmenter{NotLoadHMM: true, SkipLog: true}
	if err := source.LoadDictEmbed("zh_s"); err != nil {
		log.Fatal(err)
	}
	entries := map[string]entry{}
	for _, token := range source.Dict.Tokens {
		if keep(token.Text(), token.Freq(), token.Pos()) {
			entries[token.Text()] = entry{token.Freq(), token.Pos()}
		}
	}
	for _, name := range []string{"thesaurus.txt", "antonyms.txt", "negations.txt", "stopwords.txt"} {
		list, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		for word := range strings.FieldsSeq(string(list)) {
			if count, tag, _ := source.Find(word); isChinese(word) && utf8.RuneCountInString(word) > 1 {
				entries[word] = entry{max(count, listedCount), tag}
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
