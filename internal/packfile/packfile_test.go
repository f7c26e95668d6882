package packfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/ontology"
)

func ontologySummary(t *testing.T, pack *ontology.Pack, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	report := pack.Check()
	summary := exam.OntologySummary(report, problem.English)
	for _, problem := range exam.OntologyProblems(report) {
		summary += " " + problem.Code
	}
	return summary
}

func TestTermSpreadsheets(t *testing.T) {
	var workbook bytes.Buffer
	err := sheet.WriteTable(&workbook, sheet.XLSX, []string{"术语", "同义词", "上位概念", "前驱"},
		[][]any{{"化学键"}, {"平均值"}, {"共价键", "原子键、covalent bond", "化学键", "平均值"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		workbook.String(),
		"术语,同义词,上位概念,前驱\n化学键,,,\n平均值\n共价键,\"原子键,covalent bond\",化学键,平均值\n",
		"\ufeff化学术语表\r\n\r\n序号;知识点;别名（可多个）;父概念;先修知识;定义\r\n1;化学键;无;;-;一种作用\r\n2;平均值\r\n3;共价键;原子键|covalent bond;化学键;平均值\r\n注：示例\r\n",
	} {
		pack, err := Read("terms", strings.NewReader(file), nil)
		want := "concepts: 3; synonyms: 2; is-a links: 1; part-of links: 0; prerequisites: 1; disjoint sets: 0"
		if got := ontologySummary(t, pack, err); got != want {
			t.Errorf("%.40q: %s", file, got)
		}
	}
	for list, want := range map[string]int{"术语\n电压\n电流\n": 2, "判断\n概念\n推理\n": 3, "电压,\n电流,\n": 2, "```text\n电压\n----\n```": 1} {
		if pack, err := Read("a.csv", strings.NewReader(list), nil); err != nil || pack.Check().Concepts != want {
			t.Errorf("%q: error %v, or not %d concepts", list, err, want)
		}
	}
}

func TestPackFolders(t *testing.T) {
	const head = "@prefix : <http://e/> . @prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .\n"
	folder := fstest.MapFS{}
	var archive bytes.Buffer
	zipped := zip.NewWriter(&archive)
	for name, text := range map[string]string{
		"a.ttl":          head + ":a a owl:Ontology ; owl:imports :b . :甲 :R1 :乙 ; rdfs:subClassOf [ owl:onProperty :在 ; owl:someValuesFrom :丙 ] .",
		"sub/b.ttl":      head + `:b a owl:Ontology . :R1 rdfs:label "前驱" . :乙 rdfs:subClassOf [ owl:onProperty :在 ; owl:someValuesFrom :甲 ] .`,
		"terms.csv":      "术语,叫法\n甲,子",
		"predicates.txt": "在=part-of\n叫法=ignore",
		"README.txt":     "一，二", ".git/x.txt": "一，二", "catalog-v001.xml": "<catalog/>", "图.png": "",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
		w, _ := zipped.Create("课程/" + name)
		_, _ = w.Write([]byte(text))
	}
	if err := zipped.Close(); err != nil {
		t.Fatal(err)
	}
	mapping := ontology.Predicates{"叫法": ontology.Synonym}
	const want = "concepts: 3; synonyms: 1; is-a links: 0; part-of links: 2; prerequisites: 1; disjoint sets: 0 skipped_file"
	onDisk, err := ReadFolder("课程", "课程", folder, mapping)
	if got := ontologySummary(t, onDisk, err); got != want {
		t.Errorf("folder: %s", got)
	}
	uploaded, err := Read("课程.zip", &archive, mapping)
	if got := ontologySummary(t, uploaded, err); got != want || uploaded.PackInfo != onDisk.PackInfo {
		t.Errorf("archive: %s; %v and %v", got, uploaded.PackInfo, onDisk.PackInfo)
	}
}

func TestBadOntologyFiles(t *testing.T) {
	for _, c := range [][3]string{
		{"a.ttl", "@prefix : x", "a.ttl：第 1 行第 11 列"},
		{"a.csv", "电压,电位差\n电流,电流强度", "表头"},
		{"a.csv", "术语,同义词\n电压、电流,", "第 2 行，“术语”列"},
		{"a.csv", "术语,同义词\n电压,\n,电位差", "第 3 行，“术语”列"},
		{"a.csv", "术语,同义词\n电压,电位差,电势差", "第 2 行"},
		{"a.owl", "Prefix(:=<http://e/>)", "另存为 Turtle"},
		{"a.xlsx", "PK\x03\x04", "工作簿"},
	} {
		_, err := Read(c[0], strings.NewReader(c[1]), nil)
		if p, ok := errors.AsType[problem.Problem](err); !ok || !strings.Contains(p.Message(problem.Chinese), c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}
