package draft

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/ontology"
)

// wording is a way in which a sentence links the phrase before it to those after it.
type wording struct {
	relation ontology.Relation
	words    string
}

func wordings() []wording {
	return []wording{
		{ontology.Synonym, "又称 又称为 也称 也称为 亦称 又叫 也叫 又名 简称 简称为 俗称"},
		{ontology.KindOf, "是一种 是一类"},
		{ontology.HasKind, "分为 可分为 可以分为"},
		{ontology.HasPart, "包括 包含 主要包括"},
	}
}

func linkOf(text string) ontology.Relation {
	for _, w := range wordings() {
		if slices.Contains(strings.Fields(w.words), text) {
			return w.relation
		}
	}
	return ontology.Ignored
}

func isLinkWord(text string) bool { return linkOf(text) != ontology.Ignored }

// Concept is one proposal.
type Concept struct {
	Name                      string
	Synonyms, Parents, Wholes []string
	// Questions are the ids of those that use the name.
	Questions []string
}

// Concepts proposes the paper's [Paper.Terms], with the links that its sentences state or its compounds suggest. A stated
// link brings in the term at its other end.
func (p *Paper) Concepts(limit int) []Concept {
	var order []string
	byName := map[string]*Concept{}
	concept := func(name string) *Concept {
		if byName[name] == nil {
			byName[name], order = &Concept{Name: name}, append(order, name)
		}
		return byName[name]
	}
	for _, term := range p.Terms(limit) {
		concept(term)
	}
	aliases := map[string]string{}
	for _, sentence := range p.sentences {
		eachLink(sentence, func(subject string, relation ontology.Relation, object string) {
			if byName[subject] == nil && byName[object] == nil {
				return
			}
			switch s := concept(subject); relation {
			case ontology.Synonym:
				if aliases[subject] == "" && aliases[object] == "" && (byName[object] == nil || byName[object].Synonyms == nil) {
					s.Synonyms, aliases[object] = append(s.Synonyms, object), subject
				}
			case ontology.KindOf:
				s.Parents = append(s.Parents, concept(object).Name)
			case ontology.HasKind:
				concept(object).Parents = append(concept(object).Parents, subject)
			default:
				concept(object).Wholes = append(concept(object).Wholes, subject)
			}
		})
	}
	for _, c := range p.candidates {
		if proposed := byName[c.name]; proposed != nil {
			for _, u := range c.uses {
				proposed.Questions = append(proposed.Questions, p.ids[u.question])
			}
		}
	}
	var concepts []Concept
	for _, name := range order {
		if aliases[name] != "" {
			continue
		}
		c := byName[name]
		// A Chinese compound is a kind of its ending: 有功功率 of 功率.
		for at := range name {
			if head := name[at:]; at > 0 && c.Parents == nil && byName[head] != nil && head[0] >= utf8.RuneSelf {
				c.Parents = []string{head}
			}
		}
		c.Parents, c.Wholes = canonical(c.Parents, aliases, name), canonical(c.Wholes, aliases, name)
		concepts = append(concepts, *c)
	}
	return concepts
}

// canonical names each concept once and by its own name, leaving out self.
func canonical(names []string, aliases map[string]string, self string) []string {
	for i, name := range names {
		if aliases[name] != "" {
			names[i] = aliases[name]
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == self })
}

// eachLink finds "PHRASE wording PHRASE、PHRASE和PHRASE". A phrase counts only if it stands whole, between punctuation.
func eachLink(sentence []piece, link func(subject string, relation ontology.Relation, object string)) {
	isBreak := func(at int) bool {
		return at < 0 || at >= len(sentence) || !sentence[at].isPhrase && strings.ContainsAny(sentence[at].text, "。,;:、.?!()\n")
	}
	isJoin := func(at int) bool {
		return at < len(sentence) && slices.Contains([]string{"、", "和", "与", "及", "以及"}, sentence[at].text)
	}
	for i, subject := range sentence {
		if !subject.isPhrase || !isBreak(i-1) {
			continue
		}
		at, between := i+1, ""
		for ; at < len(sentence) && !sentence[at].isPhrase; at++ {
			between += sentence[at].text
		}
		relation := linkOf(strings.Trim(between, ",(:"))
		for ; relation != ontology.Ignored && at < len(sentence) && sentence[at].isPhrase && (isBreak(at+1) || isJoin(at+1)); at += 2 {
			if sentence[at].text != subject.text {
				link(subject.text, relation, sentence[at].text)
			}
			if !isJoin(at + 1) {
				break
			}
		}
	}
}
