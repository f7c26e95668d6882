package ontology

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"zhubi/nlp/plaintext"
	"zhubi/ontology/rdf"
)

// Predicates is an expert's mapping, which adds to the built-in meanings and overrides them. A key is a predicate's
// IRI, its local name or label, a spreadsheet's header, or "A ~ B" for the claim that concepts A and B are equivalent.
type Predicates map[string]Relation

// relationWords holds each relation's word in English and in Chinese.
func relationWords() [][2]string {
	return [][2]string{{"ignore", "忽略"}, {"preferred-name", "首选名称"}, {"name", "名称"}, {"synonym", "同义词"},
		{"is-a", "上位概念"}, {"has-kind", "下位概念"}, {"part-of", "所属整体"}, {"has-part", "组成部分"},
		{"requires", "前驱"}, {"required-by", "后继"}, {"related", "相关"}, {"disjoint", "互斥"}, {"equivalent", "等价"}}
}

// Relations lists what a predicate can be mapped to.
func Relations() []Relation {
	var all []Relation
	for r := Ignored; r <= Equivalent; r++ {
		all = append(all, r)
	}
	return all
}

// RelationWords lists the English words of all the relations, for a message.
func RelationWords() string {
	var words []string
	for _, r := range Relations() {
		words = append(words, r.Word())
	}
	return strings.Join(words, ", ")
}

// Word is the relation as a mapping writes it.
func (r Relation) Word() string { return relationWords()[r][0] }

// ChineseWord says what the object is to the subject.
func (r Relation) ChineseWord() string { return relationWords()[r][1] }

// MarshalText writes the relation's Word.
func (r Relation) MarshalText() ([]byte, error) { return []byte(r.Word()), nil }

// UnmarshalText reads a relation's Word, its ChineseWord or one of its UsualNames.
func (r *Relation) UnmarshalText(text []byte) error {
	key := predicateKey(string(text))
	for _, relation := range Relations() {
		words := append(relation.UsualNames(), relation.Word(), relation.ChineseWord())
		if slices.ContainsFunc(words, func(word string) bool { return predicateKey(word) == key }) {
			*r = relation
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a meaning; use one of %s", text, RelationWords())
}

// Set adds one entry, written as PREDICATE=MEANING.
func (p Predicates) Set(entry string) error {
	entry = strings.ReplaceAll(entry, "＝", "=")
	at := strings.LastIndexByte(entry, '=')
	if at < 0 || strings.TrimSpace(entry[:at]) == "" {
		return fmt.Errorf("expected PREDICATE=MEANING, such as 先学=requires, found %.40q", entry)
	}
	var relation Relation
	if err := relation.UnmarshalText([]byte(strings.TrimSpace(entry[at+1:]))); err != nil {
		return err
	}
	p[strings.TrimSpace(entry[:at])] = relation
	return nil
}

// Over returns the entries of both mappings, with p's in place of any of base's for the same predicate.
func (p Predicates) Over(base Predicates) Predicates {
	merged, own := Predicates{}, map[string]bool{}
	for name, relation := range p {
		merged[name], own[predicateKey(name)] = relation, true
	}
	for name, relation := range base {
		if !own[predicateKey(name)] {
			merged[name] = relation
		}
	}
	return merged
}

const maxMappingBytes = 4 << 20

// ReadPredicates reads a mapping of one PREDICATE=MEANING a line. Lines that start with # are comments.
func ReadPredicates(r io.Reader) (Predicates, error) {
	text, err := plaintext.Read(r, maxMappingBytes)
	if err != nil {
		return nil, err
	}
	p, offset := Predicates{}, 0
	for line := range strings.Lines(text) {
		if entry := strings.TrimSpace(line); entry != "" && entry[0] != '#' {
			if err := p.Set(entry); err != nil {
				return nil, rdf.ErrorAt(text, offset, err.Error())
			}
		}
		offset += len(line)
	}
	return p, nil
}

// predicateKey is one spelling for all the ways to write a key: part_of, PartOf and ex:partOf are the same.
func predicateKey(name string) string {
	name = strings.Trim(name, "<> ")
	if strings.Contains(name, "://") || strings.HasPrefix(name, "urn:") {
		return name
	}
	if a, b, isPair := cutPair(name); isPair {
		return pairKey(a, b)
	}
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, fold(name[strings.LastIndexByte(name, ':')+1:]))
}

func cutPair(key string) (a, b string, isPair bool) {
	key = fold(key)
	if a, b, isPair = strings.Cut(key, " ~ "); !isPair && !strings.Contains(key, "://") {
		a, b, isPair = strings.Cut(key, "~")
	}
	return fold(a), fold(b), isPair
}

// pairKey takes folded names in either order.
func pairKey(a, b string) string { return min(a, b) + " ~ " + max(a, b) }
