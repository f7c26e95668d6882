package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/internal/exam/design"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/problem"
)

// targetPMR is the accuracy for which the table gives the items needed.
const targetPMR = 0.9

func newSimulateAdaptiveCommand() *cobra.Command {
	var flags designFlags
	var settings simulationFlags
	var bank adaptive.RandomBank
	var base adaptive.Options
	var length int
	var saved string
	command := &cobra.Command{
		Use:   "adaptive",
		Short: "Compare the rules of adaptive testing",
		Long: "Compare the rules of adaptive testing on a simulated bank, a fitted model, or your questions with assumed slips and guesses.\n" +
			"Each selection rule runs to a fixed length, and on to find the items that a pmr of 0.90 needs.\n" +
			"Each stopping rule and exposure control then runs with --selection.",
		Example: "  zhubi simulate adaptive\n  zhubi simulate adaptive --questions bank.xlsx --hierarchy hierarchy.csv",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			bank.Low, bank.High, bank.Seed, base.Seed = settings.Low, settings.High, settings.Seed, settings.Seed
			model, err := modelToSimulate(command, &flags, saved, bank)
			if err != nil {
				return err
			}
			quiz, err := quiz.New(model, base)
			if err != nil {
				return err
			}
			trials := adaptiveTrials(base, cmp.Or(length, 2*len(model.Points)))
			// Each selection rule runs a second time, for long enough that even random choice reaches the target.
			runs := slices.Clone(trials)
			for _, trial := range trials[:len(adaptive.Selections())] {
				trial.MaxItems = 15 * len(model.Points)
				runs = append(runs, trial)
			}
			outcomes, err := quiz.Simulate(command.Context(), runs, settings.Students)
			if err != nil {
				return err
			}
			rows := make([][]any, len(trials))
			for i, trial := range trials {
				var needed any
				if long := len(trials) + i; long < len(runs) && outcomes[long].ItemsFor(targetPMR) > 0 {
					needed = outcomes[long].ItemsFor(targetPMR)
				}
				rows[i] = adaptiveRow(trial, outcomes[i], needed)
			}
			return flags.out.writeTable(command, []string{
				"selection", "stop", "cut", "control", "items", "pmr", "mmr", "ability_r", "max_exposure", "bank_used", "items_for_0.90",
			}, rows)
		},
	}
	flags.registerPaper(command)
	settings.register(command)
	settings.registerErrors(command, 0.05, 0.25)
	command.Flags().IntVar(&bank.Points, "bank-points", 6, "knowledge points of the simulated bank")
	command.Flags().IntVar(&bank.Items, "bank-items", 300, "items of the simulated bank")
	command.Flags().BoolVar(&bank.PartialCredit, "partial-credit", false, "give the simulated items a mark for each knowledge point")
	command.Flags().IntVar(&length, "length", 0, "items of a test of fixed length (default: two a knowledge point)")
	command.Flags().StringVar((*string)(&base.Selection), "selection", string(adaptive.Selections()[0]), "selection `rule` for the other rows: "+fmt.Sprint(adaptive.Selections()))
	command.Flags().StringVar(&saved, "load", "", "take the bank from the model in this `file`, from diagnose --save")
	for _, other := range []string{"hierarchy", "ontology", "points"} {
		command.MarkFlagsMutuallyExclusive("load", other)
	}
	for _, simulated := range []string{"bank-points", "bank-items", "partial-credit", "min-error", "max-error"} {
		command.MarkFlagsMutuallyExclusive("questions", "qmatrix", "load", simulated)
	}
	return command
}

func modelToSimulate(command *cobra.Command, flags *designFlags, saved string, bank adaptive.RandomBank) (*cdm.Model, error) {
	if saved != "" {
		var fitted *models.Fitted
		err := readSheet(command, saved, func(r io.Reader) (_ []problem.Problem, err error) {
			fitted, err = models.Load(saved, r)
			return nil, err
		})
		if err = cmp.Or(err, flags.out.spare(saved)); err != nil {
			return nil, err
		}
		return fitted.QuizModel()
	}
	if flags.paper.questions+flags.qmatrix+flags.items != "" {
		in, err := flags.load(command)
		if err != nil {
			return nil, err
		}
		model, notes, err := design.AssumedModel(in.questions, in.syllabus)
		printNotes(command, append(in.notes, notes...)...)
		return model, err
	}
	if flags.hierarchy != "" || len(flags.points)+len(flags.paper.ontologies) > 0 {
		return nil, errors.New("--hierarchy, --ontology and --points describe your own bank; give it with --questions")
	}
	if bank.Items <= design.MaxBankQuestions {
		if model, err := bank.Model(); err == nil {
			return model, nil
		}
	}
	return nil, fmt.Errorf("a simulated bank needs 1 to %d points, from one item a point to %d items, and 0 ≤ --min-error ≤ --max-error < 0.5",
		cdm.MaxPoints, design.MaxBankQuestions)
}

// adaptiveTrials lists the selection rules, then the stopping rules, then the exposure controls.
func adaptiveTrials(base adaptive.Options, length int) (trials []adaptive.Options) {
	add := func(o adaptive.Options) {
		o.Selection, o.Stop, o.Seed = cmp.Or(o.Selection, base.Selection), cmp.Or(o.Stop, adaptive.Stops()[0]), base.Seed
		trials = append(trials, o)
	}
	for _, rule := range adaptive.Selections() {
		add(adaptive.Options{Selection: rule, Stop: adaptive.Length, MaxItems: length})
	}
	add(adaptive.Options{Stop: adaptive.LargestPosterior, Cut: 0.8})
	for _, rule := range adaptive.Stops() {
		if rule != adaptive.Length {
			add(adaptive.Options{Stop: rule})
		}
	}
	add(adaptive.Options{Among: 5})
	add(adaptive.Options{MaxExposure: 0.2})
	return trials
}

func adaptiveRow(trial adaptive.Options, o adaptive.Outcome, needed any) []any {
	var cut, control any
	if trial.Stop != adaptive.Length {
		cut = cmp.Or(trial.Cut, trial.Stop.DefaultCut())
	}
	if trial.Among > 0 {
		control = fmt.Sprint("among ", trial.Among)
	} else if trial.MaxExposure > 0 {
		control = fmt.Sprint("cap ", trial.MaxExposure)
	}
	return []any{
		string(trial.Selection), string(trial.Stop), cut, control, roundedTo(1, o.MeanLength), roundedTo(3, o.PMR), roundedTo(3, o.MMR),
		roundedTo(2, o.AbilityCorrelation), roundedTo(2, o.MaxExposure), roundedTo(2, o.Used), needed,
	}
}
