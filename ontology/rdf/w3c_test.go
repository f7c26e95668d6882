package rdf

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/sharedtest"
)

const manifestVocabulary = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"

func readFile(t *testing.T, read Reader, path, base string) ([]Triple, error) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	text, err := ReadText(file)
	if err != nil {
		t.Fatal(err)
	}
	return distinctTriples(read, text, base)
}

func distinctTriples(read Reader, text, base string) ([]Triple, error) {
	var triples []Triple
	seen := map[Triple]bool{}
	err := read(text, base, func(triple Triple) {
		if !seen[triple] {
			seen[triple], triples = true, append(triples, triple)
		}
	})
	return triples, err
}

// isomorphic searches for a renaming of blank nodes that turns a into b, extending the one given.
func isomorphic(a, b []Triple, renamed map[Term]Term) bool {
	if len(a) == 0 || len(a) != len(b) {
		return len(a) == len(b)
	}
	for i, candidate := range b {
		if candidate.Predicate != a[0].Predicate {
			continue
		}
		extended := maps.Clone(renamed)
		match := func(from, to Term) bool {
			if from.Kind != Blank || to.Kind != Blank {
				return from == to
			}
			if _, known := extended[from]; !known && !slices.Contains(slices.Collect(maps.Values(extended)), to) {
				extended[from] = to
			}
			return extended[from] == to
		}
		if match(a[0].Subject, candidate.Subject) && match(a[0].Object, candidate.Object) &&
			isomorphic(a[1:], slices.Concat(b[:i], b[i+1:]), extended) {
			return true
		}
	}
	return false
}

func TestW3CSuites(t *testing.T) {
	for _, suite := range []struct {
		folder string
		read   Reader
		tests  int
	}{{"rdf-turtle", ReadTurtle, 313}, {"rdf-n-triples", ReadNTriples, 70}, {"rdf-xml", RDFXML.read, 166}} {
		folder := sharedtest.Path(t, "w3c-rdf/"+suite.folder)
		base := "https://w3c.github.io/rdf-tests/rdf/rdf11/" + suite.folder + "/"
		manifest, err := readFile(t, ReadTurtle, filepath.Join(folder, "manifest.ttl"), "")
		if err != nil {
			t.Fatal(err)
		}
		values := map[[2]string]string{}
		for _, triple := range manifest {
			values[[2]string{triple.Subject.Value, triple.Predicate.Value}] = triple.Object.Value
		}
		tests := 0
		for _, triple := range manifest {
			if triple.Predicate.Value != manifestVocabulary+"action" {
				continue
			}
			tests++
			test, input := triple.Subject.Value, triple.Object.Value
			got, err := readFile(t, suite.read, filepath.Join(folder, input), base+input)
			_, refused := errors.AsType[*SyntaxError](err)
			if negative := strings.Contains(values[[2]string{test, RDF + "type"}], "Negative"); refused != negative {
				t.Errorf("%s: error %v", input, err)
			}
			if result, ok := values[[2]string{test, manifestVocabulary + "result"}]; ok {
				want, err := readFile(t, ReadNTriples, filepath.Join(folder, result), "")
				if err != nil || !isomorphic(got, want, map[Term]Term{}) {
					t.Errorf("%s: got %v, want %v (%v)", input, got, want, err)
				}
			}
		}
		if tests != suite.tests {
			t.Errorf("%s: %d tests, want %d", suite.folder, tests, suite.tests)
		}
	}
}

func TestRealFilesHaveRdflibsTripleCounts(t *testing.T) {
	detecting := func(text, base string, emit func(Triple)) error {
		syntax, _ := Detect(text)
		return syntax.read(text, base, emit)
	}
	for file, want := range map[string]int{"cs-vocabulary.ttl": 321, "hxa.nt": 1471, "geologic-time-skos.ttl": 12998, "calculus.owl": 575,
		"python-course.owl": 242, "highschool-physics.owl": 123, "xiangshan-culture.owl": 10282, "cnschema-core.jsonld": 16555} {
		triples, err := readFile(t, detecting, sharedtest.Path(t, "ontologies/"+file), "http://example.org/")
		if err != nil || len(triples) != want {
			t.Errorf("%s: %d triples, want %d (%v)", file, len(triples), want, err)
		}
	}
}
