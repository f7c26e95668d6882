package ontology

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/nlp"
)

// rank orders a concept's labels: the lowest is its name and the others are its synonyms.
type rank uint8

const (
	chinesePreferred rank = iota
	chineseName
	traditionalName
	chineseLocalName
	listedName // a term of a list or spreadsheet
	chineseSynonym
	foreignName
	foreignSynonym
	citedName // a term that only a link names
)

// rankLabel keeps Chinese, English and untagged labels. Other languages are no use in grading,
// and Japanese ones would pass for Chinese.
func rankLabel(relation Relation, text, tag string) (_ rank, usable bool) {
	language, region, _ := strings.Cut(tag, "-")
	tagged := language == "zh" || language == "cn" || language == "ch" || language == "cmn" || language == "zho" || language == "chi"
	if !tagged && language != "" && language != "en" || !nlp.HasHan(text) && fold(text) == "" {
		return 0, false
	}
	// Editors tag labels as English by default, so the script counts for more than that tag.
	switch chinese := tagged || nlp.HasHan(text); {
	case !chinese && relation == Synonym:
		return foreignSynonym, true
	case !chinese:
		return foreignName, true
	case relation == Synonym:
		return chineseSynonym, true
	case strings.HasPrefix(region, "hant") || region == "tw" || region == "hk":
		return traditionalName, true
	case relation == PreferredName:
		return chinesePreferred, true
	}
	return chineseName, true
}

func fold(term string) string { return strings.TrimSpace(nlp.Fold(term)) }

// withLocalNames adds the Chinese local name of each node that has no Chinese name among the labels.
func withLocalNames(nodes []node, labels []label) []label {
	named := make([]bool, len(nodes))
	for _, l := range labels {
		named[l.node] = named[l.node] || l.rank < chineseLocalName
	}
	for i, n := range nodes {
		if !named[i] && n.role == concept {
			if name := localName(n.iri); nlp.HasHan(name) {
				labels = append(labels, label{int32(i), chineseLocalName, name})
			}
		}
	}
	return labels
}

// indexLabels names the concepts, given labels whose nodes are concepts.
func (o *Ontology) indexLabels(labels []label) {
	byConcept := newTable(o.Len(), func(add func(Concept, label)) {
		for _, l := range labels {
			add(Concept(l.node), l)
		}
	})
	o.labelIDs = make(map[string]int32, len(labels))
	type use struct {
		label   int32
		concept Concept
	}
	uses := make([]use, 0, len(labels))
	lastUser := make([]Concept, 0, len(labels))
	for c := range Concept(o.Len()) {
		own := byConcept.row(c)
		slices.SortStableFunc(own, func(a, b label) int { return cmp.Compare(a.rank, b.rank) })
		if len(own) > 0 {
			o.names[c] = own[0].text
			if own[0].rank == citedName {
				o.onlyCited = append(o.onlyCited, c)
			}
		}
		for _, l := range own {
			folded := fold(l.text)
			id, known := o.labelIDs[folded]
			if folded == "" || known && lastUser[id] == c {
				continue
			}
			if !known {
				id = int32(len(o.labels))
				o.labelIDs[folded] = id
				o.labels, lastUser = append(o.labels, folded), append(lastUser, c)
			}
			lastUser[id] = c
			uses = append(uses, use{id, c})
		}
	}
	o.labelsOf = newTable(o.Len(), func(add func(Concept, string)) {
		for _, u := range uses {
			add(u.concept, o.labels[u.label])
		}
	})
	o.meanings = newTable(len(o.labels), func(add func(int32, Concept)) {
		for _, u := range uses {
			add(u.label, u.concept)
		}
	})
}
