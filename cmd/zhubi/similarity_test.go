package main

import (
	"strings"
	"testing"
)

func TestSimilarityOfPairs(t *testing.T) {
	thesaurus := resourceFile(t, "mine.txt", tinyThesaurus)
	terms := resourceFile(t, "terms.ttl", `<甲词> <http://www.w3.org/2004/02/skos/core#altLabel> "丁词" .`)
	const want = "甲詞\t乙词\t1.0000\n甲词\t丙词\t0.8825\n甲词\t丁词\t1.0000\n甲词\t生词\t0.0000\n"
	for _, separator := range []string{"\t", ",", " ", "；"} {
		pairs := resourceFile(t, "pairs.tsv", strings.ReplaceAll("\ufeff甲詞|乙词\r\n|\r\n甲词|丙词|\n\"甲词\"|丁词\n甲词|生词", "|", separator))
		out, messages, err := executeAlone(newSimilarityCommand(), "--cilin", thesaurus, "--ontology", terms, "--pairs", pairs)
		if err != nil || out != want || !strings.Contains(messages, "thesaurus: mine.txt") || !strings.Contains(messages, "ontology: terms") {
			t.Errorf("separator %q: got %q, %q, %v", separator, out, messages, err)
		}
	}
}

func TestSimilarityExplainsThePath(t *testing.T) {
	_, messages, err := executeAlone(newSimilarityCommand(), "--data", t.TempDir(), "--ontology", "power-systems", "有功功率", "无功功率")
	if err != nil || !strings.Contains(messages, "有功功率 is a ") || !strings.Contains(messages, " has the kind 无功功率") {
		t.Errorf("got %q, %v", messages, err)
	}
}

func TestSimilarityRefusesBadInputWithoutOutput(t *testing.T) {
	for want, arguments := range map[string][]string{
		"two words or --pairs": {"甲词"},
		"pairs.tsv: line 2":    {"--pairs", resourceFile(t, "pairs.tsv", "甲\t乙\n丙\n")},
		"found 3":              {"--pairs", resourceFile(t, "numbered.tsv", "1\t甲\t乙\n")},
		"bad.txt: line 1":      {"--cilin", resourceFile(t, "bad.txt", "甲 乙"), "甲", "乙"},
	} {
		if out, _, err := executeAlone(newSimilarityCommand(), arguments...); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, %v; want %q", out, err, want)
		}
	}
}

func TestPairsMayHaveFurtherColumns(t *testing.T) {
	pairs, err := readWordPairs(strings.NewReader("binary tree\t二叉树\t0.9\n"))
	if err != nil || len(pairs) != 1 || pairs[0] != [2]string{"binary tree", "二叉树"} {
		t.Errorf("got %q, %v", pairs, err)
	}
}
