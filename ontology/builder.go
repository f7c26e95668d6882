package ontology

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"maps"
	"net/url"
	"slices"
	"strings"

	"zhubi/nlp/plaintext"
	"zhubi/ontology/rdf"
)

// Builder makes a Pack from one or more files, keeping only what the concept graph needs.
type Builder struct {
	pack     Pack
	defaults Predicates
	// unused holds, by predicateKey, the expert's spelling of each entry of the mapping that nothing has matched yet.
	unused map[string]string
	digest hash.Hash
	// blankScope keeps apart the blank nodes of different files.
	blankScope  string
	ids         map[string]int32
	terms       map[string]int32
	predicates  map[int32]*predicate
	byIRI       map[string]*predicate
	lastSubject rdf.Term
	lastNode    int32

	// The rest waits for the end, when every property and class expression is known.
	pending      []statement
	facts        map[fact]int32
	literalForms map[int32]rdf.Term
	expressions  []link
	disjointSets []int32
	classes      []int32
	imports      []string
	headers      map[string]bool
}

// statement is a triple. It has an object or a literal.
type statement struct {
	predicate       *predicate
	subject, object int32
	text, language  string
}

const noNode = -1

// NewBuilder starts an empty pack. The mapping may be nil.
func NewBuilder(mapping Predicates) *Builder {
	b := &Builder{defaults: defaultPredicates(), unused: map[string]string{}, digest: sha256.New(), blankScope: "_:",
		ids: map[string]int32{}, terms: map[string]int32{}, predicates: map[int32]*predicate{}, byIRI: map[string]*predicate{},
		facts: map[fact]int32{}, literalForms: map[int32]rdf.Term{}, headers: map[string]bool{}}
	b.pack.mapping = Predicates{}
	for _, name := range slices.Sorted(maps.Keys(mapping)) {
		b.pack.mapping[predicateKey(name)], b.unused[predicateKey(name)] = mapping[name], name
	}
	for _, key := range slices.Sorted(maps.Keys(b.pack.mapping)) {
		fmt.Fprintln(b.digest, key, b.pack.mapping[key].Word())
	}
	return b
}

// AddText takes in an RDF document or a list of one term a line, told apart by content.
func (b *Builder) AddText(text, name string) error {
	text = plaintext.UnixLines(text)
	syntax, isRDF := rdf.Detect(text)
	if !isRDF {
		return b.addTermList(text)
	}
	// In pieces, which spares a second copy of the text.
	const piece = 32 << 10
	for at := 0; at < len(text); at += piece {
		b.digest.Write([]byte(text[at:min(at+piece, len(text))]))
	}
	if len(b.ids) == 0 {
		// Growing by steps takes much of the time for a large file. Few have a concept in less text than this.
		const bytesPerConcept = 200
		expected := len(text) / bytesPerConcept
		b.ids = make(map[string]int32, expected)
		b.pack.nodes, b.pack.labels = slices.Grow(b.pack.nodes, expected), slices.Grow(b.pack.labels, 2*expected)
	}
	b.blankScope = fmt.Sprintf("_:%d:", len(b.pack.nodes))
	// The version keeps apart the relative IRIs of two files of one name.
	skipped, err := syntax.Parse(text, "pack://"+b.version()+"/"+url.PathEscape(name), b.Add)
	b.pack.skipped = append(b.pack.skipped, skipped...)
	return err
}

// Skip notes a file that was left out, for the report.
func (b *Builder) Skip(file string) {
	b.pack.skipped = append(b.pack.skipped, rdf.Skipped{Kind: rdf.OtherFile, Target: file})
}

func (b *Builder) version() string { return hex.EncodeToString(b.digest.Sum(nil)[:6]) }

// Add takes in one triple. Triples may come in any order.
func (b *Builder) Add(t rdf.Triple) {
	if inVocabulary(t.Predicate.Value) && b.addStructure(t) {
		return
	}
	p := b.byIRI[t.Predicate.Value]
	if p == nil {
		p = b.predicate(b.node(t.Predicate, machinery))
		b.byIRI[t.Predicate.Value] = p
	}
	if p.settled && p.relation == Ignored {
		return
	}
	// Statements about one subject mostly come together.
	if t.Subject != b.lastSubject || t.Subject.Kind == rdf.Blank || t.Subject.Value == "" {
		b.lastSubject, b.lastNode = t.Subject, b.node(t.Subject, mentioned)
	}
	s := statement{predicate: p, subject: b.lastNode, object: noNode}
	if t.Object.Kind == rdf.Literal {
		s.text, s.language = t.Object.Value, t.Object.Language
	} else {
		s.object = b.node(t.Object, mentioned)
	}
	if p.settled && !p.labelNodes {
		b.apply(s)
	} else {
		b.pending = append(b.pending, s)
	}
}

// Pack finishes the pack. The builder must not be used afterwards.
func (b *Builder) Pack(name string) *Pack {
	b.settlePredicates()
	for _, s := range b.pending {
		if form, isLabel := b.literalForms[s.object]; isLabel {
			s.object, s.text, s.language = noNode, form.Value, form.Language
		}
		b.apply(s)
	}
	b.unfoldExpressions()
	for _, set := range b.disjointSets {
		b.addDisjoint(b.takeList(set, members)...)
	}
	// A class stays a concept even where its IRI also names a property.
	for _, class := range b.classes {
		b.pack.nodes[class].role = concept
	}
	for _, iri := range b.imports {
		if !b.headers[strings.TrimRight(iri, "#/")] {
			b.pack.skipped = append(b.pack.skipped, rdf.Skipped{Kind: rdf.Import, Target: iri})
		}
	}
	b.reportPredicates()
	pack := b.pack
	pack.unused = slices.Sorted(maps.Values(b.unused))
	pack.PackInfo = PackInfo{name, b.version()}
	return &pack
}

func (b *Builder) node(term rdf.Term, least role) int32 {
	key := term.Value
	if term.Kind == rdf.Blank {
		key = b.blankScope + key
	} else {
		key = unescapeLetters(key)
	}
	id, known := b.ids[key]
	if !known {
		if term.Kind == rdf.Blank || inVocabulary(key) {
			least = machinery
		}
		// A copy lets the document's text be freed.
		id, key = int32(len(b.pack.nodes)), strings.Clone(key)
		b.ids[key] = id
		b.pack.nodes = append(b.pack.nodes, node{iri: key})
	}
	b.raise(id, least)
	return id
}

func (b *Builder) raise(id int32, least role) {
	b.pack.nodes[id].role = max(b.pack.nodes[id].role, least)
}

func (b *Builder) apply(s statement) {
	p := s.predicate
	if b.pack.nodes[s.subject].role != machinery {
		if p.uses++; p.uses == 1 || p.example.object == noNode && p.example.text == "" {
			p.example = s
		}
	}
	switch {
	case p.relation == Ignored:
	case s.object != noNode:
		b.addLink(s.subject, p.relation, s.object)
	case p.relation.isName() || p.relation == Synonym && p.standard:
		b.addLabel(s.subject, p.relation, s.text, s.language)
	case b.pack.nodes[s.subject].role != machinery:
		b.addByName(s.subject, p.relation, s.text, s.language)
	}
}

func (b *Builder) addLink(subject int32, relation Relation, object int32) {
	switch {
	case relation == Ignored || relation.isName():
		return
	case b.pack.nodes[object].isBlank():
		b.expressions = append(b.expressions, link{subject, object, relation})
	case relation == Equivalent && b.pack.nodes[subject].isBlank():
		b.expressions = append(b.expressions, link{object, subject, relation})
	case relation == Disjoint:
		b.addDisjoint(subject, object)
	case relation == HasKind || relation == HasPart || relation == RequiredBy:
		b.pack.links = append(b.pack.links, link{object, subject, relation.inverse()})
	default:
		b.pack.links = append(b.pack.links, link{subject, object, relation})
	}
	b.raise(subject, concept)
	b.raise(object, concept)
}

func (b *Builder) addDisjoint(set ...int32) {
	for _, member := range set {
		b.raise(member, concept)
	}
	b.pack.disjoint = append(b.pack.disjoint, set)
}

func (b *Builder) addLabel(subject int32, relation Relation, text, language string) {
	b.raise(subject, concept)
	if rank, usable := rankLabel(relation, text, language); usable {
		b.pack.labels = append(b.pack.labels, label{subject, rank, strings.Clone(strings.TrimSpace(text))})
	}
}
