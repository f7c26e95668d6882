// Command zhubi grades Chinese subjective answers and explains every score.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// Commands that watch the context stop cleanly; a second signal ends the others.
	context.AfterFunc(ctx, stop)
	if err := newRootCommand().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "zhubi:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "zhubi",
		Short:         "Grade Chinese subjective answers and explain every score",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(newGradeCommand(), newEvalCommand(), newPickCommand(), newRubricCommand())
	root.AddCommand(newParseCommand(), newSimilarityCommand(), newDictionariesCommand())
	root.AddCommand(newReportCommand(), newExampleCommand())
	root.AddCommand(newOntologyCommand())
	root.AddCommand(newDiagnoseCommand())
	root.AddCommand(newDesignCommand(), newSimulateCommand(), newClassifyCommand())
	root.AddCommand(newRecommendCommand())
	root.AddCommand(newServeCommand(), newKeyCommand(), newBackupCommand(), newRestoreCommand())
	return root
}
