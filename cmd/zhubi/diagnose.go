package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/report/export"
)

type diagnoseFlags struct {
	diagnosisFlags
	predictions, save output
	state             string
	itemFit           bool
}

func newDiagnoseCommand() *cobra.Command {
	var f diagnoseFlags
	command := &cobra.Command{
		Use:   "diagnose --scores FILE --qmatrix FILE",
		Short: "Find which knowledge points each student has mastered",
		Long: "Find each student's probability of having mastered each knowledge point. " +
			"A .json output also has the items' parameters and how well the paper measures each point.",
		Example: "  zhubi diagnose --scores scores.xlsx --qmatrix questions.csv\n" +
			"  zhubi diagnose --scores all.csv --qmatrix q.csv --items items.csv --save model.json --out report.json\n" +
			"  zhubi diagnose --scores late.csv --load model.json --out mastery.xlsx",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.register(command)
	flags := command.Flags()
	flags.Var(&f.predictions, "predictions", "write every student's expected score on every labelled item to this `file`")
	flags.StringVar(&f.save.path, "save", "", "save the fitted model to this `file`, for --load")
	flags.StringVar(&f.state, "state", "eap", "how the JSON's 0/1 state is called: eap, map or mle")
	flags.BoolVar(&f.itemFit, "item-fit", false, "check each item against the model; always done without --out or with --predictions")
	return command
}

func (f *diagnoseFlags) run(command *cobra.Command) error {
	estimator, known := map[string]cdm.Estimator{"eap": cdm.EAP, "map": cdm.MAP, "mle": cdm.MLE}[strings.ToLower(f.state)]
	if !known {
		return fmt.Errorf("--state must be eap, map or mle, not %q", f.state)
	}
	if err := checkOutputs(f.inputs(), "--out, --predictions and --save", f.out, f.predictions, f.save); err != nil {
		return err
	}
	job, err := f.load()
	if err != nil {
		return err
	}
	job.options.Options = cdm.Options{Estimator: estimator, SkipPredictions: !f.itemFit && f.predictions.path == "" && f.out.path != ""}
	d, err := models.Diagnose(command.Context(), job.data, job.options)
	if err != nil {
		return err
	}
	d.Warnings = append(job.warnings, d.Warnings...)
	if f.predictions.path != "" {
		err = f.predictions.write(command, func(w io.Writer) error { return export.WritePredictions(w, f.predictions.format, d.Result) })
	}
	if err == nil && f.save.path != "" {
		err = f.save.write(command, d.Fitted.Save)
	}
	switch {
	case err != nil:
	case f.out.path != "":
		err = f.out.write(command, func(w io.Writer) error { return export.WriteDiagnosis(w, f.out.format, d) })
	case f.predictions.path != "-" && f.save.path != "-":
		err = f.out.write(command, func(w io.Writer) error { return printDiagnosis(w, d) })
	}
	if err == nil {
		warn(command, d.Warnings)
	}
	return err
}

// printDiagnosis numbers the knowledge points, so that the students' table fits a terminal.
func printDiagnosis(w io.Writer, d *models.Diagnosis) error {
	points := [][]string{{"", "knowledge point", "items", "mean mastery", "reliability"}}
	students := [][]string{{"student"}}
	for k, name := range d.Points {
		sum, scored := 0.0, 0
		for i, row := range d.Mastery {
			if d.Evidence.Answered[i] > 0 {
				sum, scored = sum+row[k], scored+1
			}
		}
		e, label := d.Evidence.Points[k], fmt.Sprint("K", k+1)
		points = append(points, []string{label, name, fmt.Sprint(e.Items), fmt.Sprintf("%.2f", sum/float64(scored)), fmt.Sprintf("%.2f", e.Reliability)})
		students[0] = append(students[0], label)
	}
	for i, student := range d.Students {
		row := []string{student}
		for k, mastery := range d.Mastery[i] {
			cell := fmt.Sprintf("%.2f±%.2f", mastery, d.Uncertainty[i][k])
			if d.Evidence.Answered[i] == 0 {
				cell = "-"
			}
			row = append(row, cell)
		}
		students = append(students, row)
	}
	if _, err := fmt.Fprintf(w, "Mastery ± standard deviation, by the model %s\n\n", printable(d.Model)); err != nil {
		return err
	}
	return errors.Join(writeAligned(w, append(students, nil)), writeAligned(w, points))
}
