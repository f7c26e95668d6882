package web

import (
	"net/http"
	"testing"

	"zhubi/internal/service/access"
)

func TestAnOntologyIsNeitherReplacedNorDeletedUnawares(t *testing.T) {
	expert := newApp(t).user("expert", access.Admin)
	const add, turtle = "/ontologies?kind=ontology", `@prefix s: <http://www.w3.org/2004/02/skos/core#> . <http://example.org/a> a s:Concept; s:prefLabel "断路器" .`
	expert.led(expert.upload(add, "继电保护.txt", "距离保护\n差动保护\n"))
	expect(t, expert.upload(add, "继电保护.ttl", turtle), http.StatusConflict, "已经有“继电保护”了", "2 个概念")
	expert.see(expert.led(expert.upload(add+"&replace=on", "继电保护.ttl", turtle)), "断路器")

	// With answers in the exam, the choice waits for a regrade.
	exam := expert.choiceExam("测验", "s1,A,A")
	expert.act(exam+"/paper/settings", "ontology", "继电保护")
	remove := []string{"kind", "ontology", "name", "继电保护"}
	expert.act("/ontologies/delete", remove...)
	expect(t, expert.post("/ontologies/delete", remove...), http.StatusConflict, "有考试选用了")
	expert.see(exam + "/paper")
	expert.act(exam + "/paper/settings")
	expert.act("/ontologies/delete", remove...)
	expert.see(exam + "/paper")
}
