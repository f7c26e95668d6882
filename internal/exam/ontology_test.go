package exam

import (
	"strings"
	"testing"

	"zhubi/internal/problem"
	"zhubi/ontology"
	"zhubi/ontology/rdf"
)

func TestBundledPacksCheckClean(t *testing.T) {
	for _, name := range ontology.BundledNames() {
		pack, err := ontology.Bundled(name)
		if err != nil {
			t.Fatal(err)
		}
		if report := pack.Check(); report.Concepts < 150 || OntologyProblems(report) != nil {
			t.Errorf("%s: %d concepts, problems %v", name, report.Concepts, OntologyProblems(report))
		}
	}
}

func TestEveryOntologyProblemIsWordedInBothLanguages(t *testing.T) {
	one := []string{"甲"}
	problems := OntologyProblems(ontology.Report{
		Unmapped: []ontology.PredicateUse{{Name: "甲"}}, UnusedMappings: one, Unnamed: one, Undefined: one, Missing: one,
		Cycles: []ontology.Cycle{{Relation: ontology.Requires, Concepts: one}}, Ambiguous: []ontology.Ambiguity{{Label: "甲"}},
		Equivalences: []ontology.Equivalence{{A: "甲"}},
		Skipped: []rdf.Skipped{{Kind: rdf.Import, Target: "甲"}, {Kind: rdf.ExternalEntity, Target: "甲"},
			{Kind: rdf.RemoteContext, Target: "甲"}, {Kind: rdf.OtherFile, Target: "甲"}},
	})
	if len(problems) != 13 {
		t.Errorf("%d problems", len(problems))
	}
	for _, p := range problems {
		for _, language := range []problem.Language{problem.English, problem.Chinese} {
			if message := p.Message(language); !strings.Contains(message, "甲") || strings.Contains(message, "%!") {
				t.Errorf("%s: %s", p.Code, message)
			}
		}
	}
}
