package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"zhubi/nlp/cilin"
	"zhubi/nlp/plaintext"
	"zhubi/ontology"
)

// The full Cilin, as HanLP 1.x redistributes it.
const (
	cilinAddress  = "https://raw.githubusercontent.com/hankcs/HanLP/dadd5c76a53eb05cc84720628b89e4a334d5d753/data/dictionary/synonym/CoreSynonym.txt"
	cilinChecksum = "39ff2086284134df5aa530bbe9ed7296f22c2c657b1be07b1a5538c9ae3c4066"
)

const downloadTimeout = 5 * time.Minute

func newDictionariesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "dictionaries",
		Short: "List the dictionaries, or install the full Cilin",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newDictionariesInstallCommand(cilinAddress, cilinChecksum), newDictionariesListCommand())
	return command
}

func newDictionariesInstallCommand(address, checksum string) *cobra.Command {
	var data dataFolder
	var from string
	command := &cobra.Command{
		Use:     "install cilin",
		Short:   "Add the full Cilin thesaurus to the data folder, to be used from then on",
		Example: "  zhubi dictionaries install cilin --from cilin.txt",
		Long: "Add the full Cilin thesaurus (同义词词林扩展版) to the data folder, to be used from then on.\n" +
			"It belongs to its authors and has no known open licence: check that your use is allowed.",
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) != 1 || !strings.EqualFold(arguments[0], "cilin") {
				return errors.New(`the one dictionary to install is cilin: run "zhubi dictionaries install cilin"`)
			}
			path, err := data.cilinPath()
			if err != nil {
				return err
			}
			content, err := fetchCilin(command.Context(), from)
			if err != nil {
				return err
			}
			if got := fmt.Sprintf("%x", sha256.Sum256(content)); got != checksum {
				return fmt.Errorf("%s is not the expected Cilin (SHA-256 %s, expected %s), so nothing was installed; to use another edition, pass it with --cilin", from, got, checksum)
			}
			if err := installFile(path, content); err != nil {
				return err
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), "Installed the full Cilin as", path)
			return err
		},
	}
	data.register(command)
	command.Flags().StringVar(&from, "from", address, "`file or URL` to install from")
	return command
}

func fetchCilin(ctx context.Context, from string) ([]byte, error) {
	if scheme, _, _ := strings.Cut(strings.ToLower(from), "://"); scheme != "http" && scheme != "https" {
		return readResource(from, func(r io.Reader) ([]byte, error) { return plaintext.ReadBytes(r, cilin.MaxBytes) })
	}
	content, err := downloadCilin(ctx, from)
	if err != nil {
		return nil, fmt.Errorf("cannot download %s: %w; get the file another way and pass it with --from", from, err)
	}
	return content, nil
}

func downloadCilin(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Timeout: downloadTimeout}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	return plaintext.ReadBytes(response.Body, cilin.MaxBytes)
}

// installFile leaves either the whole of the new content at path, or what was there before.
func installFile(path string, content []byte) error {
	// The data folder also holds students' marks, so it is private from the start.
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return writeFile(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

func newDictionariesListCommand() *cobra.Command {
	var data dataFolder
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the thesauri and the bundled ontologies, with their versions",
		Example: "  zhubi dictionaries list",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return listDictionaries(command.OutOrStdout(), data) },
	}
	data.register(command)
	return command
}

func listDictionaries(out io.Writer, data dataFolder) error {
	core, err := cilin.Core()
	if err != nil {
		return err
	}
	installed, err := data.installedCilin()
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	thesaurusRow := func(t *cilin.Thesaurus, status string) {
		fmt.Fprintf(table, "%s\tthesaurus\t%s\t%d words\t%s\n", t.Name(), t.Version(), t.Len(), status)
	}
	fmt.Fprintln(table, "NAME\tKIND\tVERSION\tSIZE\tSTATUS")
	if installed == nil {
		thesaurusRow(core, "bundled, in use")
		fmt.Fprintln(table, "cilin\tthesaurus\t-\t-\tnot installed: zhubi dictionaries install cilin")
	} else {
		thesaurusRow(core, "bundled")
		thesaurusRow(installed, "installed, in use")
	}
	for _, name := range ontology.BundledNames() {
		pack, err := ontology.Bundled(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\tontology\t%s\t%d concepts\tbundled: --ontology %[1]s\n", name, pack.Version, ontology.New(pack).Len())
	}
	return table.Flush()
}
