package train

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"zhubi/nlp/conllu"
	"zhubi/nlp/parser/internal/model"
)

// rarestTag is the least share of a treebank's words that earns a tag.
const rarestTag = 0.001

type counts map[string]int

// ranked lists the keys, commonest first.
func (c counts) ranked() []string {
	return slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
}

// scheme is a treebank's way of annotating.
type scheme struct {
	tags, relations []string
	wordTags        map[string][]string // commonest first
	wordCounts      counts
}

func fullTag(t conllu.Token) string { return t.UPOS + "/" + t.XPOS }

func setTag(t *conllu.Token, tag string) { t.UPOS, t.XPOS, _ = strings.Cut(tag, "/") }

func newScheme(treebank []conllu.Sentence) *scheme {
	s := &scheme{wordTags: map[string][]string{}, wordCounts: counts{}}
	tags, relations, byWord := counts{}, counts{}, map[string]counts{}
	tokens := slices.Concat(treebank...)
	for _, t := range tokens {
		if byWord[t.Form] == nil {
			byWord[t.Form] = counts{}
		}
		byWord[t.Form][fullTag(t)]++
		s.wordCounts[t.Form]++
		tags[fullTag(t)]++
		if t.Head >= 0 {
			relations[t.Relation]++
		}
	}
	maps.DeleteFunc(tags, func(_ string, n int) bool { return float64(n) < rarestTag*float64(len(tokens)) })
	s.tags, s.relations = tags.ranked()[:min(len(tags), model.MaxClasses)], relations.ranked()[:min(len(relations), model.MaxClasses)]
	for word, c := range byWord {
		s.wordTags[word] = c.ranked()
	}
	return s
}

// nearest finds a token's tag in a list or, failing that, the first with the same universal tag. It returns -1 if there is neither.
func nearest(tags []string, t conllu.Token) int {
	if i := slices.Index(tags, fullTag(t)); i >= 0 {
		return i
	}
	return slices.IndexFunc(tags, func(tag string) bool { return strings.HasPrefix(tag, t.UPOS+"/") })
}

// conform retags another treebank's sentence where this one never tags a common word so, and drops its relations.
func (s *scheme) conform(sentence conllu.Sentence) conllu.Sentence {
	const common = 5
	sentence = slices.Clone(sentence)
	for i, t := range sentence {
		if tags := s.wordTags[t.Form]; s.wordCounts[t.Form] >= common {
			setTag(&sentence[i], tags[max(nearest(tags, t), 0)])
		}
		sentence[i].Relation = ""
	}
	return sentence
}

func (s *scheme) example(sentence conllu.Sentence, lexicon model.Lexicon, fold int) example {
	e := example{fold: fold}
	for _, t := range sentence {
		e.words = append(e.words, lexicon.Describe(t.Form))
		e.tags = append(e.tags, uint8(max(nearest(s.tags, t), 0)))
		e.heads = append(e.heads, t.Head)
		e.relations = append(e.relations, slices.Index(s.relations, t.Relation))
	}
	return e
}

// newLexicon classes each dictionary word by its tag and by whether it is rare, since rare words' tags are less reliable.
func newLexicon(dictionary []Entry, sentences []conllu.Sentence) model.Lexicon {
	const rareCount, tagLimit = 20, 63
	tags, seen := counts{}, counts{}
	for _, entry := range dictionary {
		tags[entry.Tag]++
	}
	for _, t := range slices.Concat(sentences...) {
		seen[t.Form]++
	}
	ranks := tags.ranked()
	lexicon := model.NewLexicon(len(dictionary) + len(seen))
	for _, entry := range dictionary {
		class := min(slices.Index(ranks, entry.Tag)+1, tagLimit)
		if entry.Count < rareCount {
			class += tagLimit + 1
		}
		lexicon.Add(entry.Word, byte(class))
	}
	for _, word := range seen.ranked() {
		if seen[word] >= knownCount {
			lexicon.Add(word, model.Known)
		}
	}
	return lexicon
}
