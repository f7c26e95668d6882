package web

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/internal/service/grading"
	"zhubi/nlp"
	"zhubi/ontology"
)

const (
	// listedConcepts bounds one list. Search reaches the others.
	listedConcepts = 200
	openRoots      = 3
)

// conceptList is concepts under a heading, with how many more were left out.
type conceptList struct {
	Reference, Title string
	Concepts         []concept
	More             int
	// Open shows the level below at once.
	Open bool
}

type concept struct {
	ID   ontology.Concept
	Name string
	// Below counts its kinds and parts.
	Below int
}

// browser is an ontology under the name that the visit gave it.
type browser struct {
	*ontology.Ontology
	reference string
}

func (v *visit) browser() (browser, error) {
	o, err := v.service.Grading.Ontology(v.ctx, v.actor, v.field("name"))
	return browser{o, v.field("name")}, err
}

func (b browser) below(c ontology.Concept) []ontology.Concept {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.Children(c), b.Parts(c)))))
}

func (b browser) list(title string, concepts []ontology.Concept) conceptList {
	list := conceptList{Reference: b.reference, Title: title, More: max(0, len(concepts)-listedConcepts)}
	for _, c := range concepts[:len(concepts)-list.More] {
		list.Concepts = append(list.Concepts, concept{c, b.Name(c), len(b.below(c))})
	}
	return list
}

// search finds the concepts with the words in a label, the shortest labels first.
func (b browser) search(words string) (found []ontology.Concept) {
	words = nlp.Fold(words)
	labels := slices.DeleteFunc(slices.Clone(b.Labels()), func(label string) bool { return !strings.Contains(label, words) })
	slices.SortStableFunc(labels, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	seen := map[ontology.Concept]bool{}
	for _, label := range labels {
		for _, c := range b.Lookup(label) {
			if !seen[c] {
				seen[c], found = true, append(found, c)
			}
		}
	}
	return found
}

func (v *visit) concept(b browser) (ontology.Concept, error) {
	if n := v.whole("concept"); n >= 0 && n < int64(b.Len()) {
		return ontology.Concept(n), nil
	}
	return 0, noPage()
}

type browsePage struct {
	Reference, Search string
	Size              int
	Tree              conceptList
	// The rest describes the chosen concept.
	Name     string
	Synonyms []string
	Links    []conceptList
}

func browseOntology(v *visit) error {
	b, err := v.browser()
	if err != nil {
		return err
	}
	page := browsePage{Reference: b.reference, Search: v.text("search"), Size: b.Len()}
	top := b.Roots()
	if page.Search != "" {
		top = b.search(page.Search)
	}
	if page.Tree = b.list("", top); v.checked("concept") {
		c, err := v.concept(b)
		if err != nil {
			return err
		}
		page.describe(b, c)
	} else if page.Search != "" && len(top) > 0 {
		page.describe(b, top[0])
	}
	page.Tree.Open = page.Search == "" && len(top) <= openRoots
	if v.scripted() {
		return v.fragment("browse", "concept", page)
	}
	return v.page("browse", page)
}

func (p *browsePage) describe(b browser, c ontology.Concept) {
	p.Name, p.Synonyms = b.Name(c), b.Synonyms(c)
	p.Links = []conceptList{
		b.list(ontology.KindOf.ChineseWord(), b.Parents(c)), b.list(ontology.HasKind.ChineseWord(), b.Children(c)),
		b.list(ontology.PartOf.ChineseWord(), b.Wholes(c)), b.list(ontology.HasPart.ChineseWord(), b.Parts(c)),
		b.list("先修知识", b.Prerequisites(c)), b.list("后续知识", b.Dependents(c)), b.list("不可混用", b.Rivals(c)),
	}
}

func showBranch(v *visit) error {
	b, err := v.browser()
	if err != nil {
		return err
	}
	c, err := v.concept(b)
	if err != nil {
		return err
	}
	return v.fragment("browse", "branch", b.list("", b.below(c)))
}

func showSimilarity(v *visit) error {
	similarity, err := v.service.Grading.Similarity(v.ctx, v.actor, grading.Settings{Ontologies: []string{v.field("name")}}, v.text("first"), v.text("second"))
	if err != nil {
		return err
	}
	for i, link := range similarity.Path {
		for _, relation := range ontology.Relations() {
			if link.Relation == relation.String() {
				similarity.Path[i].Relation = relation.ChineseWord()
			}
		}
	}
	return v.fragment("browse", "similarity", similarity)
}
