package main

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"zhubi/examples"
)

func newExampleCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "example FOLDER",
		Short:   "Write an example exam to try",
		Long:    "Write an example exam on power system analysis into a folder. Its questions, answers and students are synthetic.",
		Example: "  zhubi example demo",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			folder := args[0]
			if err := writeExample(folder); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Wrote a synthetic example exam to %s. For its report, run this there:\n\n"+
				"  zhubi report --questions questions.csv --answers answers.csv --ontology %s --bank practice.csv\n", folder, examples.PowerSystems)
			return err
		},
	}
}

// writeExample writes nothing if that would replace a file with other contents.
func writeExample(folder string) error {
	entries, err := fs.ReadDir(examples.Files, examples.PowerSystems)
	if err != nil {
		return err
	}
	var files []plannedFile
	for _, entry := range entries {
		text, err := examples.Files.ReadFile(path.Join(examples.PowerSystems, entry.Name()))
		if err != nil {
			return err
		}
		// Without the byte-order mark, Chinese Excel would read the file as GBK.
		text = append([]byte("\ufeff"), text...)
		target := filepath.Join(folder, entry.Name())
		if old, err := os.ReadFile(target); err == nil && !bytes.Equal(old, text) {
			return fmt.Errorf("%s already exists; choose another folder", target)
		}
		files = append(files, plannedFile{target, func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		}})
	}
	return writeFiles(files)
}
