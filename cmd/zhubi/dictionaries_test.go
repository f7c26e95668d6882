package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"zhubi/internal/sharedtest"
	"zhubi/nlp/cilin"
)

func TestInstallCilin(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/good":
			fmt.Fprint(w, tinyThesaurus)
		case "/other":
			fmt.Fprint(w, "Aa01A01= 别的")
		case "/huge":
			fmt.Fprint(w, strings.Repeat("x", cilin.MaxBytes+1))
		default:
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	data := filepath.Join(t.TempDir(), "new")
	t.Setenv("ZHUBI_DATA", data)
	install := func(arguments ...string) error {
		command := newDictionariesInstallCommand(server.URL+"/good", fmt.Sprintf("%x", sha256.Sum256([]byte(tinyThesaurus))))
		_, _, err := executeAlone(command, arguments...)
		return err
	}
	expectListed := func(pattern string) {
		t.Helper()
		if out, _, err := executeAlone(newDictionariesListCommand()); err != nil || !regexp.MustCompile(pattern).MatchString(out) {
			t.Errorf("want %q in:\n%s(%v)", pattern, out, err)
		}
	}

	if install("wordnet") == nil {
		t.Error("installed an unknown dictionary")
	}
	expectListed(`core .*in use\ncilin .*not installed(?s:.*)power-systems +ontology`)
	if err := install("cilin"); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{"/other": "SHA-256", "/huge": "limit of 16 MB", "/gone": "404"} {
		if err := install("cilin", "--from", server.URL+path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	expectListed(`cilin .* 4 words +installed, in use`)
	if files, _ := os.ReadDir(filepath.Join(data, "dictionaries")); len(files) != 1 {
		t.Errorf("files left: %v", files)
	}
}

func TestInstallTheFullCilinFromAFile(t *testing.T) {
	data := t.TempDir()
	if _, _, err := executeAlone(newDictionariesCommand(), "install", "cilin", "--data", data, "--from", sharedtest.Path(t, "language/cilin.txt")); err != nil {
		t.Fatal(err)
	}
	out, messages, err := executeAlone(newSimilarityCommand(), "--data", data, "轿车", "汽车")
	if err != nil || out != "轿车\t汽车\t0.8217\n" || !strings.HasPrefix(messages, "thesaurus: cilin (") {
		t.Errorf("got %q, %q, %v", out, messages, err)
	}
}
