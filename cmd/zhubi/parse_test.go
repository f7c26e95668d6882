package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestParseKeepsTheWordsOfAFileAndIgnoresTheRest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in.conllu")
	rest := "\t_\tX\t_\t_\t9\tdep\t_\t_\n"
	if err := os.WriteFile(path, []byte("1\t電壓"+rest+"2\t升高"+rest), 0o600); err != nil {
		t.Fatal(err)
	}
	got, _, err := executeAlone(newParseCommand(), "--conllu", path)
	if want := "1\t電壓\t_\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t升高\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"; err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestParsePrintsPairsBySentence(t *testing.T) {
	got, _, err := executeAlone(newParseCommand(), "--pairs", "浮力不大于重力。\n價值决定价格")
	want := "大于\tsubject\t浮力\tnegated\n大于\tstandard\t重力\tnegated\n\n决定\tsubject\t價值\n决定\tobject\t价格\n\n"
	if err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestParseRefusesBadInput(t *testing.T) {
	for reason, arguments := range map[string][]string{
		"either a text or": {},
		"give either":      {"水", "--conllu", "f"},
		"has no words":     {"--conllu", os.DevNull},
		"line 1":           {"--conllu", "parse_test.go"},
	} {
		if out, _, err := executeAlone(newParseCommand(), arguments...); err == nil || !strings.Contains(err.Error(), reason) || out != "" {
			t.Errorf("%q: got %q, %v", arguments, out, err)
		}
	}
}
