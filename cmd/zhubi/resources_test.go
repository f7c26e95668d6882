package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const tinyThesaurus = "Aa01A01= 甲词 乙词\nAa01A02= 丙词 丁词\n"

func resourceFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func executeAlone(command *cobra.Command, arguments ...string) (stdout, stderr string, err error) {
	var out, messages strings.Builder
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetOut(&out)
	command.SetErr(&messages)
	command.SetArgs(append([]string{}, arguments...))
	err = command.Execute()
	return out.String(), messages.String(), err
}

func TestThesaurusIsTheFlagThenTheInstalledOneThenTheCore(t *testing.T) {
	flags := resourceFlags{data: dataFolder(t.TempDir())}
	expect := func(name string) {
		t.Helper()
		if loaded, err := flags.load(); err != nil || loaded.thesaurus.Name() != name {
			t.Errorf("got %v (%v), want %s", loaded, err, name)
		}
	}
	expect("core")
	path, _ := flags.data.cilinPath()
	if err := installFile(path, []byte(tinyThesaurus)); err != nil {
		t.Fatal(err)
	}
	expect("cilin")
	if err := installFile(path, []byte("damaged")); err != nil {
		t.Fatal(err)
	}
	if _, err := flags.load(); err == nil || !strings.Contains(err.Error(), "install cilin") {
		t.Errorf("a damaged installation: %v", err)
	}
	flags.cilin = resourceFile(t, "mine.txt", tinyThesaurus)
	expect("mine.txt")
	flags = resourceFlags{}
	expect("core")
}

func TestBadOntologiesAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"power":                                 "neither a file nor a bundled pack",
		resourceFile(t, "empty.txt", "\n"):      "empty.txt: it has no concepts",
		resourceFile(t, "a.ttl", "@prefix : x"): "a.ttl: line 1, column 11",
	} {
		flags := resourceFlags{ontologies: []string{"power-systems", source}}
		if _, err := flags.load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
