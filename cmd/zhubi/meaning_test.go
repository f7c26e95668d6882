package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
	"zhubi/nlp/meaning"
	"zhubi/nlp/meaning/meaningtest"
)

func TestMeaningCommands(t *testing.T) {
	store, hub := modeltest.Tiny(t)
	file := filepath.Join(t.TempDir(), "pairs.tsv")
	if err := os.WriteFile(file, []byte("abc\tab\n\tb\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	say := func(want string, arguments ...string) string {
		t.Helper()
		out, _, err := executeAlone(newMeaningCommand(func() (*modelstore.Store, error) { return store, nil }), arguments...)
		if err != nil {
			out = "error: " + err.Error()
		}
		if !regexp.MustCompile(want).MatchString(out) {
			t.Errorf("%v: got %q, want %q", arguments, out, want)
		}
		return out
	}
	const twoLines = `^(0\.\d{4}\t0\.\d{4}\t0\.\d{4}\n){2}$`
	say("^Status: +not installed", "status")
	say("^error: .*zhubi meaning install", "pairs", file)
	say("^Status: +installed", "install", "--from", hub.Folder(t))
	published := say(twoLines, "pairs", file)
	say("^Removed", "remove")
	say("not installed", "remove")

	store.Adapter = meaningtest.Adapter(t)
	say("^Status: +installed", "install")
	say(meaning.Version(store.Adapter), "status")
	if got := say(twoLines, "pairs", file); got != published {
		t.Errorf("with an adapter, pairs gives %q, want %q", got, published)
	}
}

func TestReadTextPairs(t *testing.T) {
	want := []meaning.Pair{{Premise: "甲", Hypothesis: "b"}, {Premise: "c"}}
	for _, text := range []string{"甲\tb\nc\t", "\ufeff甲\tb\r\nc\t\r\n\r\n", "\xbc\xd7\tb\t\t\nc\t\t\t\n"} {
		if got, err := readTextPairs(strings.NewReader(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"\n": "no pairs", "a,b": "line 1", "a\tb\n\nc\td": "line 2", "a\tb\n1\tc\td": "line 2"} {
		if _, err := readTextPairs(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
