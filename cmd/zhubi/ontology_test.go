package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zhubi/ontology"
)

func TestOntologyCheckSaysWhatToMap(t *testing.T) {
	file := resourceFile(t, "a.jsonld", `{"@context": {"@vocab": "http://e/"}, "@id": "http://e/1", "code": "x", "nameZh": "电压"}`)
	check := func(arguments ...string) (report struct {
		Concepts int
		Problems []struct{ Code string }
	}) {
		out, _, err := executeAlone(newOntologyCommand(), append([]string{"check", file, "--json"}, arguments...)...)
		if err != nil || json.Unmarshal([]byte(out), &report) != nil {
			t.Fatalf("%s (%v)", out, err)
		}
		return report
	}
	if report := check(); report.Concepts != 0 || report.Problems[0].Code != "no_concepts" {
		t.Errorf("unmapped: %+v", report)
	}
	if report := check("--map", "nameZh=name", "--map", "code=ignore"); report.Concepts != 1 || len(report.Problems) != 0 {
		t.Errorf("mapped: %+v", report)
	}
	flags := resourceFlags{ontologies: []string{file}}
	if _, err := flags.load(); err == nil || !strings.Contains(err.Error(), "nameZh=name") {
		t.Errorf("grading with no concepts: %v", err)
	}
}

func TestOntologyTriplesPrintsAllOrNothing(t *testing.T) {
	out, _, err := executeAlone(newOntologyCommand(), "triples", resourceFile(t, "a", "<a> <b> 'c' ."), "--base", "http://e/")
	if err != nil || out != "<http://e/a> <http://e/b> \"c\" .\n" {
		t.Errorf("%q (%v)", out, err)
	}
	out, _, err = executeAlone(newOntologyCommand(), "triples", resourceFile(t, "a", strings.Repeat("<a> <b> 1 .\n", 1000)+"<a> ."))
	if err == nil || out != "" || !strings.Contains(err.Error(), "line 1001, column 5") {
		t.Errorf("%d bytes printed (%v)", len(out), err)
	}
}

func TestOntologyDraftCoversItsPaperAndIsNotOverwritten(t *testing.T) {
	questions := resourceFile(t, "q.csv", "question_id,question,max_score,reference\n1,光合作用在哪里进行？,2,在叶绿体中\n")
	checks := map[string]string{"power-systems": "叶绿体, 光合作用"}
	for _, name := range []string{"draft.ttl", "draft.xlsx", "draft.CSV"} {
		file := filepath.Join(t.TempDir(), name)
		checks[file] = "problems: 0"
		for _, wantError := range []bool{false, true} {
			if _, _, err := executeAlone(newOntologyCommand(), "draft", "--questions", questions, "--out", file); (err != nil) != wantError {
				t.Fatalf("%s: error %v", name, err)
			}
		}
	}
	for pack, want := range checks {
		if out, _, err := executeAlone(newOntologyCommand(), "check", pack, "--questions", questions); err != nil || !strings.Contains(out, want) {
			t.Errorf("%s (%v)", out, err)
		}
	}
}

// largeOntology hangs generated concepts from the power-systems pack's, with names that start as its terms do.
func largeOntology(b *testing.B, concepts int) string {
	pack, err := ontology.Bundled("power-systems")
	if err != nil {
		b.Fatal(err)
	}
	o, random := ontology.New(pack), rand.New(rand.NewPCG(1, 2))
	letters := []rune(strings.Join(o.Labels(), ""))
	name := func() string {
		at := random.IntN(len(letters) - 3)
		return string(letters[at:at+3]) + string(rune(0x4E00+random.IntN(20000)))
	}
	var text strings.Builder
	text.WriteString("@prefix : <http://example.org/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n")
	for i := range concepts {
		parent := fmt.Sprintf(":c%d", (i-o.Len())/8)
		if i < o.Len() {
			parent = fmt.Sprintf("%q", o.Name(ontology.Concept(i)))
		}
		fmt.Fprintf(&text, ":c%d a skos:Concept ; skos:prefLabel %q@zh ; skos:altLabel %q@zh ; :属于 %s .\n", i, name(), name(), parent)
	}
	return text.String()
}

// BenchmarkGradeWith100000Concepts runs the whole grade command, loading included, on the example paper. No two
// students' short answers are the same, since each is spliced from two of the example's.
func BenchmarkGradeWith100000Concepts(b *testing.B) {
	const example = "../../examples/power-systems/"
	source, err := os.ReadFile(example + "answers.csv")
	if err != nil {
		b.Fatal(err)
	}
	rows, _ := csv.NewReader(strings.NewReader(string(source))).ReadAll()
	write := func(name, text string) string {
		path := filepath.Join(b.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
		return path
	}
	large := write("large.ttl", largeOntology(b, 100_000))
	for _, students := range []int{50, 1500} {
		sheet, class := [][]string{rows[0]}, len(rows)-1
		for i := range students {
			row := append([]string{fmt.Sprint(i + 1)}, rows[1+i%class][1:]...)
			for column := 13; column < len(row); column++ {
				row[column] += rows[1+i/class][column]
			}
			sheet = append(sheet, row)
		}
		var text strings.Builder
		_ = csv.NewWriter(&text).WriteAll(sheet) // a strings.Builder never fails
		arguments := []string{"--questions", example + "questions.csv", "--answers", write("answers.csv", text.String()), "--out", "-", "--ontology", "power-systems"}
		for i, name := range []string{"without", "with"} {
			b.Run(fmt.Sprintf("%d-students/%s", students, name), func(b *testing.B) {
				for b.Loop() {
					if _, _, err := executeAlone(newGradeCommand(), append(arguments, []string{"--ontology", large}[:2*i]...)...); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestOntologyTryListsWhatMoves(t *testing.T) {
	questions := resourceFile(t, "q.csv", "question_id,question,max_score,reference\n1,光合作用在____中进行。,2,叶绿体\n")
	answers := resourceFile(t, "a.csv", "student_id,question_id,answer,teacher_score\nS001,1,青囊,2\nS002,1,绿珠,0\nS003,1,叶绿体,2\n")
	first, second := resourceFile(t, "terms.csv", "术语,同义词\n叶绿体,青囊、绿珠\n"), resourceFile(t, "terms.csv", "术语,同义词\n叶绿体,青囊\n")
	for _, c := range []struct {
		arguments     []string
		rows, summary string
	}{
		{[]string{first}, "\n1,0,2,0,2,further,1,绿珠,", "1 move towards the teacher and 1 away"},
		{[]string{second, "--ontology", first}, "\n1,2,0,0,2,closer,1,绿珠,", "from 0.333 to 0.000"},
	} {
		out, messages, err := executeAlone(newOntologyCommand(), append([]string{"try", "--questions", questions, "--answers", answers, "--out", "-"}, c.arguments...)...)
		if err != nil || !strings.Contains(out, c.rows) || !strings.Contains(messages, c.summary) {
			t.Errorf("%v: %s%s%v", c.arguments, out, messages, err)
		}
	}
}
