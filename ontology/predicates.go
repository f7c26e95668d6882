package ontology

import (
	"net/url"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhubi/nlp/plaintext"
	"zhubi/ontology/rdf"
)

// Relation is what a predicate says of its subject, given the object. As text it is a word such as is-a.
type Relation uint8

// The relations. The zero value means nothing, so mapping a predicate to it turns the predicate off.
const (
	Ignored       Relation = iota
	PreferredName          // the object is the subject's name, ahead of any Named
	Named                  // the object is a name of the subject
	Synonym                // the object is another name, or the same concept
	KindOf                 // the subject is a kind or an instance of the object
	HasKind
	PartOf
	HasPart
	Requires // the object is learnt before the subject
	RequiredBy
	Related
	Disjoint
	// Equivalent is a claim that two concepts are one. Real files misuse it, so it is believed only if they share
	// a label, one has no label, or the mapping confirms it.
	Equivalent
)

// String words the relation as it stands between its subject and object.
func (r Relation) String() string {
	return [...]string{"ignored", "is named", "is named", "is the same as", "is a", "has the kind", "is part of", "has the part",
		"requires", "is required by", "is related to", "is disjoint with", "is said to be equivalent to"}[r]
}

// inverse is the same link read from the object.
func (r Relation) inverse() Relation {
	switch r {
	case KindOf, PartOf, Requires:
		return r + 1
	case HasKind, HasPart, RequiredBy:
		return r - 1
	}
	return r
}

func (r Relation) isName() bool { return r == PreferredName || r == Named }

const (
	skosXL = "http://www.w3.org/2008/05/skos-xl#"
	obo    = "http://purl.obolibrary.org/obo/"
	oboOWL = "http://www.geneontology.org/formats/oboInOwl#"
)

// usualNames are the local names and labels that have a meaning in any namespace.
func usualNames() map[Relation]string {
	return map[Relation]string{
		Ignored: "定义 描述 说明 备注 注释 简介 释义 definition description comment",
		Named:   "名称 中文名 中文名称 术语名称 英文名 英文名称",
		Synonym: "同义 同义词 同义于 同义关系 别名 别称 又称 又名 也称 简称 全称 俗称 缩写 相同指代 synonym synonyms hasSynonym alias",
		KindOf:  "属于 是一种 上位 上位词 上位概念 父类 父概念 isA kindOf isKindOf",
		HasKind: "下位 下位词 下位概念 子类 子概念 分为 hasKind",
		PartOf:  "包含于 被包含 被包含于 是一部分 所属整体 所属章节 partOf isPartOf",
		HasPart: "包含 包括 包含关系 组成部分 hasPart",
		Requires: "前驱 前驱知识 前驱知识点 前驱概念 前置 前置知识 前置知识点 先修 先修知识 先修知识点 预备知识 前导知识 先决条件 " +
			"依赖 依赖于 prerequisite hasPrerequisite requires dependsOn",
		RequiredBy: "后继 后继知识 后继知识点 后继概念 后续 后续知识 后续知识点 后置知识点 prerequisiteOf isPrerequisiteOf isRequiredBy",
		Related:    "相关 相关于 相关概念 相关知识点 关联 近义 近义词 relatedTo",
		Disjoint:   "互斥 互斥于 不相交 反义 反义词 易混 易混淆 易混概念 区别于",
		Equivalent: "等价 等价于 等同 等同于",
	}
}

// UsualNames lists the names by which a predicate, or a spreadsheet's column, has this meaning without a mapping.
func (r Relation) UsualNames() []string { return strings.Fields(usualNames()[r]) }

// defaultPredicates returns the standard vocabularies and the usual names, by predicateKey.
func defaultPredicates() Predicates {
	p := Predicates{
		rdf.SKOS + "prefLabel":       PreferredName,
		skosXL + "prefLabel":         PreferredName,
		rdf.RDFS + "label":           Named,
		rdf.SKOS + "altLabel":        Synonym,
		skosXL + "altLabel":          Synonym,
		rdf.SKOS + "hiddenLabel":     Synonym,
		oboOWL + "hasExactSynonym":   Synonym,
		rdf.SKOS + "exactMatch":      Synonym,
		rdf.OWL + "sameAs":           Synonym,
		rdf.OWL + "equivalentClass":  Equivalent,
		rdf.RDFS + "subClassOf":      KindOf,
		rdf.SKOS + "broader":         KindOf,
		rdf.SKOS + "narrower":        HasKind,
		rdf.DCTerms + "isPartOf":     PartOf,
		obo + "BFO_0000050":          PartOf,
		rdf.DCTerms + "hasPart":      HasPart,
		obo + "BFO_0000051":          HasPart,
		rdf.DCTerms + "requires":     Requires,
		rdf.DCTerms + "isRequiredBy": RequiredBy,
		rdf.SKOS + "related":         Related,
		rdf.OWL + "disjointWith":     Disjoint,
	}
	for _, schema := range []string{"http://schema.org/", "https://schema.org/"} {
		p[schema+"name"], p[schema+"alternateName"] = Named, Synonym
	}
	for relation, names := range usualNames() {
		for name := range strings.FieldsSeq(names) {
			p[predicateKey(name)] = relation
		}
	}
	return p
}

// localName is the last part of an IRI, with percent escapes decoded.
func localName(iri string) string {
	_, name, _ := strings.Cut(iri, "#")
	if name == "" {
		name = iri[strings.LastIndexAny(iri, "/:")+1:]
	}
	if decoded, err := url.PathUnescape(name); err == nil && decoded != name {
		name, _ = plaintext.Decode([]byte(decoded)) // bytes that it cannot read are replaced
	}
	return name
}

// unescapeLetters decodes the percent escapes of characters beyond ASCII, which one tool writes and another does not.
func unescapeLetters(iri string) string {
	if strings.IndexByte(iri, '%') < 0 {
		return iri
	}
	var plain []byte
	for i := 0; i < len(iri); i++ {
		c := iri[i]
		if c == '%' && i+2 < len(iri) {
			if code, err := strconv.ParseUint(iri[i+1:i+3], 16, 8); err == nil && code >= utf8.RuneSelf {
				c, i = byte(code), i+2
			}
		}
		plain = append(plain, c)
	}
	if !utf8.Valid(plain) {
		return iri
	}
	return string(plain)
}

// inVocabulary reports whether an IRI belongs to RDF's own machinery, as owl:Thing does, and so to no subject.
func inVocabulary(iri string) bool {
	switch iri[:strings.IndexByte(iri, '#')+1] {
	case rdf.RDF, rdf.RDFS, rdf.OWL, rdf.SKOS, rdf.XSD, skosXL, "http://www.w3.org/2003/11/swrl#":
		return true
	}
	return false
}

// isBookkeeping reports whether a predicate is not worth asking the expert about.
func isBookkeeping(iri string) bool {
	return inVocabulary(iri) || strings.HasPrefix(iri, "http://purl.org/dc/")
}
