// Command zhubi grades Chinese subjective answers and explains every score.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"zhubi/grader"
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

// version is set by scripts/release.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "zhubi",
		Short:         "Grade Chinese subjective answers, explain every score, and diagnose what each student has mastered",
		Example:       "  zhubi example demo\n  zhubi report --questions demo/questions.csv --answers demo/answers.csv --ontology power-systems",
		Version:       currentVersion() + " (grader " + grader.Version + ")",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Grading", newExampleCommand(), newReportCommand(), newGradeCommand(), newRubricCommand(), newPickCommand(), newEvalCommand(), newSecondMarkerCommand())
	group("Diagnosis", newDiagnoseCommand(), newRecommendCommand(), newCourseCommand(), newDesignCommand(), newSimulateCommand(), newClassifyCommand())
	group("Language", newOntologyCommand(), newDictionariesCommand(), newMeaningCommand(modelStore), newSimilarityCommand(), newParseCommand())
	group("Service", newServeCommand(), newKeyCommand(), newSchoolCommand(), newHandoverCommand(), newBackupCommand(), newRestoreCommand())
	return root
}
