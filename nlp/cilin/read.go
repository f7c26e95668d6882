package cilin

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"zhubi/nlp/plaintext"
)

// MaxBytes is the largest thesaurus that Read accepts; the full Cilin is under 1 MB.
const MaxBytes = 16 << 20

// The full Cilin gives a few third-level codes to two unrelated runs of lines. Each run is a node of its own.
const reuseLevel = 2

// ErrEmpty is returned for a file without entries.
var ErrEmpty = errors.New("the thesaurus has no entries")

// SyntaxError is a line that is not in Cilin's format.
type SyntaxError struct {
	Line    int
	Problem string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Read reads a thesaurus and gives it a name for reports. It skips blank lines and lines that start with "#".
func Read(r io.Reader, name string) (*Thesaurus, error) {
	text, err := plaintext.Read(r, MaxBytes)
	if err != nil {
		return nil, err
	}
	groups, err := parseGroups(text)
	if err != nil {
		return nil, err
	}
	markReusedCodes(groups)
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(
			bytes.Compare(a.code[:reuseLevel+1], b.code[:reuseLevel+1]),
			cmp.Compare(a.reuse, b.reuse),
			bytes.Compare(a.code[:], b.code[:]))
	})
	countBranches(groups)
	t := &Thesaurus{name: name, version: digest(groups), weights: ZhuWeights(), groups: groups}
	t.indexWords()
	return t, nil
}

func parseGroups(text string) ([]group, error) {
	var groups []group
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		g, ok := parseCode(line)
		if !ok {
			return nil, &SyntaxError{number, fmt.Sprintf("%.12q does not start with a code and a mark (=, # or @), as in \"Aa01A01= 人 人士\"", line)}
		}
		if g.words = strings.Fields(fold(line[codeLength:])); len(g.words) == 0 {
			return nil, &SyntaxError{number, "no words follow the code"}
		}
		groups = append(groups, g)
	}
	if len(groups) == 0 {
		return nil, ErrEmpty
	}
	return groups, nil
}

const codeLength = len("Aa01A01=")

func parseCode(line string) (group, bool) {
	if len(line) < codeLength {
		return group{}, false
	}
	ok := true
	letter := func(c byte) uint8 {
		label := (c | 0x20) - 'a'
		ok = ok && label < 26
		return label
	}
	digits := func(s string) uint8 {
		tens, units := s[0]-'0', s[1]-'0'
		ok = ok && tens < 10 && units < 10
		return tens*10 + units
	}
	g := group{code: code{letter(line[0]), letter(line[1]), digits(line[2:]), letter(line[4]), digits(line[5:])}, mark: line[7]}
	return g, ok && (g.mark == markSynonym || g.mark == markPeer || g.mark == markAlone)
}

func markReusedCodes(groups []group) {
	lastUse := make(map[code]int32, len(groups))
	var runs int32
	for i := range groups {
		g := &groups[i]
		if i > 0 && bytes.Equal(g.code[:reuseLevel+1], groups[i-1].code[:reuseLevel+1]) {
			g.reuse = groups[i-1].reuse
		}
		if run, used := lastUse[g.code]; used && (g.reuse == 0 || g.reuse == run) {
			runs++
			g.reuse = runs
		}
		lastUse[g.code] = g.reuse
	}
}

// countBranches needs the groups sorted, so that each node is one stretch of them.
func countBranches(groups []group) {
	for level := range levels {
		for start := 0; start < len(groups); {
			children, end := uint8(1), start+1
			for ; end < len(groups) && groups[end].sharedLevels(&groups[start]) >= level; end++ {
				if groups[end].code[level] != groups[end-1].code[level] {
					children++
				}
			}
			for ; start < end; start++ {
				groups[start].branches[level] = children
			}
		}
	}
}

func (t *Thesaurus) indexWords() {
	total := 0
	for _, g := range t.groups {
		total += len(g.words)
	}
	t.first = make(map[string]int32, total)
	t.senses = make([]sense, 1, total+1) // sense 0 ends every chain
	for i := len(t.groups) - 1; i >= 0; i-- {
		t.groups[i].words = slices.DeleteFunc(t.groups[i].words, func(word string) bool {
			next := t.first[word]
			if next != 0 && int(t.senses[next].group) == i {
				return true
			}
			t.first[word] = int32(len(t.senses))
			t.senses = append(t.senses, sense{int32(i), next})
			return false
		})
	}
}

func digest(groups []group) string {
	hash := sha256.New()
	var line []byte
	for _, g := range groups {
		line = append(append(line[:0], g.code[:]...), g.mark)
		for _, word := range g.words {
			line = append(append(line, word...), ' ')
		}
		hash.Write(append(line, '\n'))
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
}
