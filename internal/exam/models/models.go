// Package models fits, saves and runs a diagnosis model that is chosen by name.
package models

import (
	"context"
	"strings"

	"zhubi/cdm"
	"zhubi/cdm/hocdf"
	"zhubi/internal/problem"
)

// Default is the one model that is sound for a class, and so the one that teachers get. The others are for comparison.
const Default = string(cdm.RPDINA)

// diagnoser is a fitted model of any family. It is saved and loaded as JSON, and validates itself when loaded.
type diagnoser interface {
	DiagnoseContext(context.Context, cdm.Data, cdm.Options) (*cdm.Result, error)
}

// modelKind is one value of the model option.
type modelKind struct {
	name string
	fit  func(context.Context, cdm.Data, Options) (diagnoser, error)
	// blank returns a pointer for a saved model to be decoded into.
	blank func() diagnoser
}

// modelKinds lists every model, the default first.
func modelKinds() []modelKind {
	var kinds []modelKind
	for _, rule := range cdm.Rules() {
		kinds = append(kinds, ruleKind(string(rule), cdm.Settings{Rule: rule}))
	}
	return append(kinds,
		ruleKind("ho-dina", cdm.Settings{Rule: cdm.DINA, HigherOrder: true}),
		hocdfKind("hocdf", hocdf.Ablation{}),
		hocdfKind("hocdf-single-head", hocdf.Ablation{SingleHead: true}),
		hocdfKind("hocdf-no-linear", hocdf.Ablation{NoLinearPath: true}),
		irtKind(),
		fusionKind(),
	)
}

func ruleKind(name string, settings cdm.Settings) modelKind {
	return modelKind{
		name: name,
		fit: func(ctx context.Context, data cdm.Data, options Options) (diagnoser, error) {
			settings.MaximumLikelihood = options.MaximumLikelihood
			return cdm.FitContext(ctx, data, settings)
		},
		blank: func() diagnoser { return new(cdm.Model) },
	}
}

// Names lists the models, the default first.
func Names() (names []string) {
	for _, kind := range modelKinds() {
		names = append(names, kind.name)
	}
	return names
}

var unknownModel = problem.NewKind("unknown_model", "there is no model %q; choose from %s", "没有名为“%s”的模型，可选：%s")

// findModel ignores letter case and hyphens, so that G-DINA is gdina. No name gives the default.
func findModel(name string) (modelKind, error) {
	plain := strings.NewReplacer("-", "", "_", "")
	for _, kind := range modelKinds() {
		if name == "" || strings.EqualFold(plain.Replace(name), plain.Replace(kind.name)) {
			return kind, nil
		}
	}
	return modelKind{}, unknownModel.At(problem.Place{}, name, strings.Join(Names(), ", "))
}

// Named returns the proper spelling of a model's name, or a [problem.Problem] that lists the models.
func Named(name string) (string, error) {
	kind, err := findModel(name)
	return kind.name, err
}
