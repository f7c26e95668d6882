package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	cdmdesign "zhubi/cdm/design"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
)

// maxSimulated bounds the students, and the replications, of a simulation.
const maxSimulated = 1_000_000

// simulationFlags are shared by the simulations, each of which registers those that it uses.
type simulationFlags struct{ cdmdesign.Simulation }

func (f *simulationFlags) register(command *cobra.Command) {
	f.Replications = 1
	command.Flags().IntVar(&f.Students, "students", 2000, "simulated students")
	command.Flags().Uint64Var(&f.Seed, "seed", 1, "seed of the random numbers")
	command.PreRunE = func(*cobra.Command, []string) error {
		if min(f.Students, f.Replications) < 1 || max(f.Students, f.Replications) > maxSimulated {
			return fmt.Errorf("--students and --replications must be from 1 to %d", maxSimulated)
		}
		return nil
	}
}

func (f *simulationFlags) registerReplications(command *cobra.Command) {
	command.Flags().IntVar(&f.Replications, "replications", 100, "replications, each with new slips and guesses")
}

func (f *simulationFlags) registerErrors(command *cobra.Command, low, high float64) {
	command.Flags().Float64Var(&f.Low, "min-error", low, "lower end of slips and guesses")
	command.Flags().Float64Var(&f.High, "max-error", high, "upper end of slips and guesses")
}

// roundedTo returns a figure for a table, or an empty cell for one that does not exist.
func roundedTo(decimals int, figure float64) any {
	if math.IsNaN(figure) {
		return nil
	}
	return math.Round(figure*math.Pow10(decimals)) / math.Pow10(decimals)
}

func newSimulateCommand() *cobra.Command {
	var flags designFlags
	var settings simulationFlags
	var copies int
	command := &cobra.Command{
		Use:   "simulate --hierarchy FILE | --questions FILE",
		Short: "Simulate how accurately a design, a paper or an adaptive test diagnoses",
		Long: "Give the share of simulated students whose whole knowledge state is found (pmr), and that of their knowledge points (mmr):\n" +
			"for a paper, or else for the reachability matrix and the best designs of a hierarchy.",
		Example: "  zhubi simulate --hierarchy hierarchy.csv --copies 3\n  zhubi simulate --questions questions.csv --max-error 0.25",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if copies < 1 || copies > 100 {
				return errors.New("--copies must be from 1 to 100")
			}
			in, err := flags.load(command)
			if err != nil {
				return err
			}
			tests, err := testsToSimulate(in)
			if err != nil {
				return err
			}
			var rows [][]any
			for _, test := range tests {
				questions := slices.Repeat(test.questions, copies)
				accuracy, err := design.SimulatePaper(command.Context(), questions, in.syllabus, flags.model, settings.Simulation)
				if err != nil {
					return err
				}
				rows = append(rows, []any{test.name, len(questions), roundedTo(4, accuracy.PMR), roundedTo(4, accuracy.MMR)})
			}
			printNotes(command, in.notes...)
			return flags.out.writeTable(command, []string{"test", "items", "pmr", "mmr"}, rows)
		},
	}
	flags.registerPaper(command)
	flags.registerModel(command)
	settings.register(command)
	settings.registerReplications(command)
	settings.registerErrors(command, 0, 0.15)
	command.Flags().IntVar(&copies, "copies", 1, "questions of each kind")
	command.AddCommand(newSimulateStudiesCommand(), newSimulateAdaptiveCommand())
	return command
}

type namedTest struct {
	name      string
	questions []exam.Question
}

// testsToSimulate names matrices as "zhubi design" does.
func testsToSimulate(in designInput) ([]namedTest, error) {
	if in.questions != nil {
		return []namedTest{{"paper", in.questions}}, nil
	}
	blueprint, err := design.NewBlueprint(in.syllabus, design.Options{})
	if err != nil {
		return nil, err
	}
	tests := []namedTest{{"R", design.OutlineQuestions(blueprint.Reachability)}}
	for n, m := range blueprint.Structured {
		tests = append(tests, namedTest{fmt.Sprintf("S%d", n+1), design.OutlineQuestions(m.Items)})
		if len(m.Unstructured) > 0 {
			tests = append(tests, namedTest{fmt.Sprintf("S%d-U1", n+1), design.OutlineQuestions(m.Unstructured[0])})
		}
	}
	return tests, nil
}

func newSimulateStudiesCommand() *cobra.Command {
	var out output
	var settings simulationFlags
	var study int
	command := &cobra.Command{
		Use:     "studies",
		Short:   "Repeat the published studies of simplest complete Q matrices",
		Example: "  zhubi simulate studies",
		Long: "Repeat the published simulations, long tests and short: study 1 has six knowledge points and three levels of error,\n" +
			"and study 2 has five to eight points. The paper's floors stand beside the conditions for which it gives them.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if study < 0 || study > 2 {
				return errors.New("--study must be 1 or 2")
			}
			results, err := design.SimulateStudies(command.Context(), study, settings.Students, settings.Replications, settings.Seed)
			if err != nil {
				return err
			}
			rows := make([][]any, len(results))
			for i, r := range results {
				rows[i] = []any{r.Study, r.Hierarchy, r.Points, r.High, r.Items, string(r.Core), r.CoreItems, roundedTo(4, r.PMR), roundedTo(4, r.MMR), nil, nil, nil}
				if floor := r.Published(); floor.PMR > 0 {
					copy(rows[i][9:], []any{floor.PMR, floor.MMR, r.PMR >= floor.PMR && r.MMR >= floor.MMR})
				}
			}
			return out.writeTable(command, []string{
				"study", "hierarchy", "points", "max_error", "items", "core", "core_items", "pmr", "mmr", "paper_pmr", "paper_mmr", "reached",
			}, rows)
		},
	}
	out.register(command)
	settings.register(command)
	settings.registerReplications(command)
	command.Flags().IntVar(&study, "study", 0, "1 or 2 (default: both)")
	return command
}
