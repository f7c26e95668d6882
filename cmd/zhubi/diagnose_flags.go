package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/matrixsheet"
)

// diagnosisFlags are the flags of every command that starts from a score matrix.
type diagnosisFlags struct {
	scores, qmatrix, items, hierarchy string
	model, estimate, saved            string
	out                               output
}

func (f *diagnosisFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.scores, "scores", "", "CSV or XLSX `file` with a row a student and a column an item, or the output of grade")
	flags.StringVar(&f.qmatrix, "qmatrix", "", "`file` of each item's knowledge points: a 0/1 column a point, or a question sheet")
	flags.StringVar(&f.items, "items", "", "`file` of each item's type and full marks")
	flags.StringVar(&f.hierarchy, "hierarchy", "", "`file` of prerequisite links between knowledge points")
	flags.StringVar(&f.model, "model", models.Default, strings.Join(models.Names(), ", "))
	flags.StringVar(&f.estimate, "estimate", "bayes", "bayes, or ml for maximum likelihood without priors")
	flags.StringVar(&f.saved, "load", "", "use the model in this `file`, from diagnose --save, instead of fitting one")
	f.out.register(command)
	_ = command.MarkFlagRequired("scores") // fails only for an unknown flag
	for _, fitting := range []string{"model", "estimate", "hierarchy"} {
		command.MarkFlagsMutuallyExclusive("load", fitting)
	}
}

func (f *diagnosisFlags) inputs() []string {
	return []string{f.scores, f.qmatrix, f.items, f.hierarchy, f.saved}
}

// diagnosisJob is what the flags named, ready for [models.Diagnose].
type diagnosisJob struct {
	data     cdm.Data
	options  models.Options
	warnings []problem.Problem
}

func (f *diagnosisFlags) load() (job diagnosisJob, err error) {
	job.options = models.Options{Model: f.model, MaximumLikelihood: strings.EqualFold(f.estimate, "ml")}
	switch {
	case !job.options.MaximumLikelihood && !strings.EqualFold(f.estimate, "bayes"):
		return job, fmt.Errorf("--estimate must be bayes or ml, not %q", f.estimate)
	case f.scores == "", f.qmatrix == "" && f.saved == "":
		return job, errors.New("give --scores, and --qmatrix or a saved model with --load")
	}
	if err := f.out.spare(f.inputs()...); err != nil {
		return job, err
	}
	var files matrixsheet.Files
	var saved matrixsheet.Source
	for n, source := range []*matrixsheet.Source{&files.Scores, &files.QMatrix, &files.Items, &files.Hierarchy, &saved} {
		if source.Name = f.inputs()[n]; source.Name == "" {
			continue
		}
		file, err := os.Open(source.Name)
		if err != nil {
			return job, err
		}
		defer file.Close()
		source.Reader = file
	}
	if saved.Reader != nil {
		if files.Fitted, err = models.Load(saved.Name, saved.Reader); err != nil {
			return job, err
		}
	}
	job.options.Fitted = files.Fitted
	job.data, job.warnings, err = matrixsheet.Read(files)
	return job, err
}
