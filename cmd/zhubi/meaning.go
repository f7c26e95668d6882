package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"zhubi/dictionaries"
	"zhubi/internal/modelstore"
	"zhubi/nlp/meaning"
)

// modelStore returns the store that every command keeps the meaning model in.
var modelStore = func() (*modelstore.Store, error) { return modelstore.FromEnvironment(dictionaries.Adapter) }

func newMeaningCommand(open func() (*modelstore.Store, error)) *cobra.Command {
	command := &cobra.Command{
		Use:   "meaning",
		Short: "Install, check, remove or try the model that grades by meaning",
		Long: "Install, check, remove or try the model that grades by meaning.\n" +
			"It is kept in ZHUBI_MODELS, by default under your cache folder.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	add := func(child *cobra.Command, run func(*cobra.Command, *modelstore.Store, []string) error) *cobra.Command {
		child.RunE = func(child *cobra.Command, arguments []string) error {
			store, err := open()
			if err != nil {
				return err
			}
			return run(child, store, arguments)
		}
		command.AddCommand(child)
		return child
	}
	var from string
	add(&cobra.Command{
		Use: "install", Short: "Download the model and prepare it", Args: cobra.NoArgs,
		Long: "Download the model (574 MB) from Hugging Face's hub, or from the mirror in HF_ENDPOINT, and prepare it.\n" +
			"It is " + meaning.Repository + ", under the MIT licence. Its author tuned it on XNLI,\n" +
			"which is CC BY-NC 4.0: take advice before you sell a service that uses it.",
		Example: "  zhubi meaning install\n  zhubi meaning install --from /media/usb/model",
	}, func(command *cobra.Command, store *modelstore.Store, _ []string) error {
		if err := installModel(command.Context(), store, from, command.ErrOrStderr()); err != nil {
			return err
		}
		return printModelStatus(command.OutOrStdout(), store.Status())
	}).Flags().StringVar(&from, "from", "", "`folder` that holds model.safetensors and tokenizer.json, in place of the hub")
	add(&cobra.Command{
		Use: "status", Short: "Say whether the model is installed, and check its files", Args: cobra.NoArgs,
		Example: "  zhubi meaning status",
	}, checkModel)
	add(&cobra.Command{
		Use: "remove", Short: "Delete the model", Args: cobra.NoArgs, Example: "  zhubi meaning remove",
	}, removeModel)
	add(&cobra.Command{
		Use: "pairs FILE", Short: "Print the chances that each premise states, leaves out or contradicts its hypothesis",
		Long: "Each line of FILE holds a premise, a tab and a hypothesis. Each line printed holds the chances of entailment,\n" +
			"neutral and contradiction, from the model as published, with no adapter.",
		Args: cobra.ExactArgs(1), Example: "  zhubi meaning pairs pairs.tsv",
	}, judgePairs)
	return command
}

// installModel installs the model, and shows its progress: a bar on a terminal, and otherwise a line for each quarter.
func installModel(ctx context.Context, store *modelstore.Store, from string, out io.Writer) error {
	const description, lines = "fetching the meaning model", 4
	total, shown := store.Status().DownloadBytes, int64(-1)
	show := func(p modelstore.Progress) {
		if reached := lines * p.Done / total; reached > shown {
			shown = reached
			fmt.Fprintf(out, "%s: %d of %d MB\n", description, modelstore.Megabytes(p.Done), modelstore.Megabytes(total))
		}
	}
	if isTerminal(out) {
		bar := progressbar.NewOptions64(total, progressbar.OptionSetWriter(out), progressbar.OptionSetDescription(description),
			progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		defer bar.Clear() //nolint:errcheck // a bar that cannot be drawn must not stop the install
		show = func(p modelstore.Progress) { _ = bar.Set64(p.Done) }
	}
	preparing := false
	return store.Install(ctx, from, func(p modelstore.Progress) {
		show(p)
		if p.Done == total && !preparing {
			preparing = true
			fmt.Fprintln(out, "checking and preparing the weights")
		}
	})
}

func checkModel(command *cobra.Command, store *modelstore.Store, _ []string) error {
	status := store.Status()
	if status.Installed {
		if err := store.Verify(); err != nil {
			return err
		}
	}
	return printModelStatus(command.OutOrStdout(), status)
}

func printModelStatus(out io.Writer, status modelstore.Status) error {
	state := `not installed; run "zhubi meaning install"`
	if status.Installed {
		state = "installed"
	}
	_, err := fmt.Fprintf(out, "Status:   %s\nModel:    %s\nVersion:  %s\nFolder:   %s (%d MB)\nKernels:  %s\n",
		state, meaning.Repository, status.Version, status.Folder, modelstore.Megabytes(status.Bytes), meaning.Kernels())
	return err
}

func removeModel(command *cobra.Command, store *modelstore.Store, _ []string) error {
	status := store.Status()
	if err := store.Remove(command.Context()); err != nil {
		return err
	}
	if status.Bytes == 0 {
		_, err := fmt.Fprintln(command.OutOrStdout(), "The meaning model is not installed.")
		return err
	}
	_, err := fmt.Fprintf(command.OutOrStdout(), "Removed %s (%d MB).\n", status.Folder, modelstore.Megabytes(status.Bytes))
	return err
}
