package train

import (
	"fmt"
	"slices"
	"strings"

	"zhubi/nlp/conllu"
)

// depths gives each word's distance from the root, or nil if the heads do not form one tree.
func depths(sentence conllu.Sentence) []int {
	depth, roots := make([]int, len(sentence)), 0
	for i, t := range sentence {
		for head := t.Head; head >= 0; head = sentence[head].Head {
			if depth[i]++; head >= len(sentence) || depth[i] > len(sentence) {
				return nil
			}
		}
		if t.Head < 0 {
			roots++
		}
	}
	if roots != 1 {
		return nil
	}
	return depth
}

func checkTree(sentence conllu.Sentence) error {
	if depths(sentence) == nil {
		return fmt.Errorf("the heads of %q do not form one tree", strings.Join(sentence.Forms(), ""))
	}
	return nil
}

// Recut returns a treebank's sentences as the segmenter cuts them, leaving out the few whose trees do not carry over.
func Recut(treebank []conllu.Sentence, segment func(string) []string) []conllu.Sentence {
	var sentences, result []conllu.Sentence
	for _, sentence := range treebank {
		sentences = append(sentences, folded(sentence))
	}
	scheme := newScheme(sentences)
	for _, sentence := range sentences {
		if recut := scheme.recut(sentence, segment); recut != nil {
			result = append(result, recut)
		}
	}
	return result
}

// recut carries a tree over to the segmenter's words, or returns nil. Each old word goes to one new word, its heir.
// A new word takes the place of the highest old word that it inherits; one that inherits none depends on its neighbour.
func (s *scheme) recut(old conllu.Sentence, segment func(string) []string) conllu.Sentence {
	text := strings.Join(old.Forms(), "")
	words, depth := segment(text), depths(old)
	if depth == nil || strings.Join(words, "") != text {
		return nil
	}
	var wordAt []int // by byte
	for i, word := range words {
		wordAt = append(wordAt, slices.Repeat([]int{i}, len(word))...)
	}
	heirs, sources := make([]int, len(old)), slices.Repeat([]int{-1}, len(words))
	partOf := make([]int, len(words))
	for i, t := range old {
		span := wordAt[:len(t.Form)]
		if wordAt = wordAt[len(span):]; len(span) == 0 {
			return nil
		}
		heirs[i] = s.heir(t, span, words)
		for _, j := range span {
			partOf[j] = i
		}
		if j := heirs[i]; sources[j] < 0 || depth[i] < depth[sources[j]] {
			sources[j] = i
		}
	}
	sentence := make(conllu.Sentence, len(words))
	for j, word := range words {
		if sources[j] < 0 {
			sentence[j] = s.fragment(word, old[partOf[j]], heirs[partOf[j]])
			continue
		}
		t := old[sources[j]]
		if t.Head >= 0 {
			t.Head = heirs[t.Head]
		}
		switch {
		case t.Form != word && t.XPOS == "SFN":
			setTag(&t, "NOUN/NN") // a stem with its suffix
		case len(t.Form) < len(word) && t.XPOS == "NNB" && t.Relation == "clf":
			setTag(&t, "NUM/CD")
		}
		t.Form = word
		sentence[j] = t
	}
	if depths(sentence) == nil {
		return nil
	}
	return sentence
}

// heir picks, of the new words that an old one overlaps, the last that usually has its tag, or else the one with most of it.
func (s *scheme) heir(t conllu.Token, span []int, words []string) int {
	heir, best := 0, 0
	shares := map[int]int{}
	for _, j := range span {
		shares[j]++
		score := shares[j]
		if tags := s.wordTags[words[j]]; len(tags) > 0 && nearest(tags[:1], t) == 0 && score == len(words[j]) {
			score += len(span)
		}
		if score >= best {
			heir, best = j, score
		}
	}
	return heir
}

// fragment annotates a lesser piece of an old word, such as the 不 of 不同意.
func (s *scheme) fragment(word string, whole conllu.Token, head int) conllu.Token {
	t := conllu.Token{Form: word, UPOS: whole.UPOS, XPOS: whole.XPOS, Head: head, Relation: "compound"}
	if tags := s.wordTags[word]; len(tags) > 0 && whole.UPOS != "PROPN" && whole.UPOS != "NOUN" {
		setTag(&t, tags[0])
	}
	switch t.UPOS {
	case "ADV":
		t.Relation = "advmod"
	case "SCONJ":
		t.Relation = "mark"
	case "PUNCT":
		t.Relation = "punct"
	}
	if whole.Relation == "" {
		t.Relation = ""
	}
	return t
}

// clauses returns the stretches between punctuation marks that are whole subtrees, without the marks.
func clauses(sentence conllu.Sentence) []conllu.Sentence {
	const shortest = 3
	var result []conllu.Sentence
	start := 0
	for end, t := range sentence {
		if !slices.Contains([]string{",", ";", "。"}, t.Form) {
			continue
		}
		clause := slices.Clone(sentence[start:end])
		for i := range clause {
			if clause[i].Head -= start; clause[i].Head < 0 || clause[i].Head >= len(clause) {
				clause[i].Head, clause[i].Relation = -1, "root"
			}
		}
		if len(clause) >= shortest && depths(clause) != nil {
			result = append(result, clause)
		}
		start = end + 1
	}
	return result
}
