package draft

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/ontology/rdf"
)

// WriteTurtle writes the concepts as a file for an expert to correct.
func WriteTurtle(w io.Writer, concepts []Concept) error {
	var body strings.Builder
	for _, c := range concepts {
		fmt.Fprintf(&body, "\n%s a owl:Class ; rdfs:label %s", reference(c.Name), label(c.Name))
		for _, synonym := range c.Synonyms {
			body.WriteString(" ;\n    skos:altLabel " + label(synonym))
		}
		for _, parent := range c.Parents {
			body.WriteString(" ;\n    rdfs:subClassOf " + reference(parent))
		}
		for _, whole := range c.Wholes {
			body.WriteString(" ;\n    dcterms:isPartOf " + reference(whole))
		}
		body.WriteString(" .\n")
	}
	// A namespace of its own keeps one draft's concepts apart from another's.
	digest := sha256.Sum256([]byte(body.String()))
	_, err := fmt.Fprintf(w, `# A draft, proposed by rule from a paper. Delete what is not a term, check every link, and add:
#   skos:altLabel "…"@zh    a name that earns the same marks
#   rdfs:subClassOf :…      is a kind of
#   dcterms:isPartOf :…     is a part of
#   dcterms:requires :…     is learnt after
#   owl:disjointWith :…     is a wrong answer in its place

@prefix : <https://zhubi.example/draft/%x#> .
@prefix dcterms: <%s> .
@prefix owl: <%s> .
@prefix rdfs: <%s> .
@prefix skos: <%s> .
%s`, digest[:4], rdf.DCTerms, rdf.OWL, rdf.RDFS, rdf.SKOS, body.String())
	return err
}

func label(name string) string {
	return rdf.Term{Kind: rdf.Literal, Value: name, Language: "zh"}.String()
}

// reference writes a prefixed name, with escapes for what Turtle might not allow in one.
func reference(name string) string {
	local := []byte{':'}
	for _, r := range name {
		if nlp.IsHan(r) || r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			local = utf8.AppendRune(local, r)
			continue
		}
		for _, b := range []byte(string(r)) {
			local = fmt.Appendf(local, "%%%02X", b)
		}
	}
	return string(local)
}
