package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// TestMain keeps tests, and the programs that they start, away from the hub and from any installed model.
func TestMain(m *testing.M) {
	os.Setenv("ZHUBI_MEANING", "off")
	m.Run()
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	var check func(command *cobra.Command)
	check = func(command *cobra.Command) {
		if !command.HasSubCommands() && !strings.Contains(command.Example, command.CommandPath()) {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for line := range strings.Lines(strings.ReplaceAll(command.Example, "\\\n", "")) {
			if words := strings.Fields(line); len(words) > 1 && words[0] == "zhubi" {
				target, arguments, err := newRootCommand().Find(words[1:])
				if err == nil {
					err = target.ParseFlags(arguments)
				}
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
		for _, child := range command.Commands() {
			check(child)
		}
	}
	check(newRootCommand())
}

func TestVersionAndCompletion(t *testing.T) {
	for want, arguments := range map[string][]string{"(grader ": {"--version"}, "complete": {"completion", "bash"}} {
		if out, _, err := executeAlone(newRootCommand(), arguments...); err != nil || !strings.Contains(out, want) {
			t.Errorf("%v: got %.80q, %v", arguments, out, err)
		}
	}
}
