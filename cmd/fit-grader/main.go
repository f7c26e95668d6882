// Fit-grader fits the weights of the grader's model, and reports how they do on questions that were left out.
//
//	go run ./cmd/fit-grader --out grader/model/weights.csv --own tuning/data SET[=WEIGHT]...
//
// A set is a folder with questions.csv and answers.csv, whose teacher_score column is filled. Its weight, 1 by
// default, is how much it counts beside the others.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"zhubi/dictionaries"
	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/grader/fit"
	"zhubi/grader/model"
	"zhubi/internal/modelstore"
	"zhubi/internal/verdicts"
	"zhubi/nlp"
	"zhubi/nlp/meaning"
)

type options struct {
	out, own, verdicts, without, details string
	wordsOnly, leaveOut                  bool
	sets                                 []string
}

func main() {
	var o options
	flag.StringVar(&o.out, "out", "", "write the weights to this `file`")
	flag.StringVar(&o.own, "own", "tuning/data", "the `folder` of the project's labelled answers")
	flag.StringVar(&o.verdicts, "verdicts", os.TempDir()+"/zhubi-verdicts", "keep the meaning model's verdicts in this `folder`")
	flag.StringVar(&o.without, "without", "", "turn off the thesaurus, pairs or vetoes, to see what they add")
	flag.StringVar(&o.details, "details", "", "write each answer's points to this `file`, to read the errors")
	flag.BoolVar(&o.wordsOnly, "words-only", false, "keep the weights for the meaning model as they are")
	flag.BoolVar(&o.leaveOut, "leave-out", false, "also score each question by weights that were fitted without it")
	flag.Parse()
	o.sets = flag.Args()
	if err := run(context.Background(), o, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fit-grader:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return err
	}
	shipped, err := model.Default()
	if err != nil {
		return err
	}
	config := grader.Config{Segmenter: segmenter, Without: grader.Ablation{Thesaurus: o.without == "thesaurus", Pairs: o.without == "pairs", Vetoes: o.without == "vetoes"}}
	weights := slices.Repeat([]model.Weights{*shipped}, 1+folds)
	if err := fitMode(ctx, o, config, weights, out); err != nil {
		return err
	}
	if !o.wordsOnly {
		judge, closeJudge, err := openJudge(ctx, o.verdicts)
		if err != nil {
			return err
		}
		defer closeJudge()
		config.Meaning = judge
		if err := fitMode(ctx, o, config, weights, out); err != nil {
			return err
		}
	}
	return writeFile(o.out, weights[0].Write)
}

// folds is the number of groups of questions that are left out in turn.
const folds = 5

// fitMode fits one mode of weights[0] to every answer, and of the others to all but one fold's.
func fitMode(ctx context.Context, o options, config grader.Config, weights []model.Weights, out io.Writer) error {
	byMeaning := config.Meaning != nil
	sets, err := readSets(ctx, o, byMeaning)
	if err != nil {
		return err
	}
	answers, err := observe(ctx, config, sets)
	if err != nil {
		return err
	}
	for n := range weights {
		var samples []fit.Sample
		for _, a := range answers {
			if n == 0 || a.fold() != n-1 {
				samples = append(samples, a.Sample)
			}
		}
		if n == 0 || o.leaveOut {
			fit.Mode(&weights[n], byMeaning, samples)
		}
	}
	name := map[bool]string{false: "by words", true: "by meaning"}[byMeaning]
	report(out, name, sets, answers, func(observed) *model.Weights { return &weights[0] })
	if o.leaveOut {
		report(out, name+", left out", sets, answers, func(a observed) *model.Weights { return &weights[1+a.fold()] })
	}
	return writeFile(o.details, func(w io.Writer) error { return writeDetails(w, answers, &weights[0]) })
}

func openJudge(ctx context.Context, folder string) (entail.Judge, func(), error) {
	store, err := modelstore.FromEnvironment(dictionaries.Adapter)
	if err != nil {
		return nil, nil, err
	}
	opened, err := store.Open(ctx, meaning.Options{AlignmentLayer: entail.AlignmentLayer})
	if err != nil {
		return nil, nil, err
	}
	kept, err := verdicts.Open(folder)
	if err != nil {
		return nil, nil, err
	}
	closeBoth := func() { _, _ = kept.Close(), opened.Close() }
	return verdicts.Keeper{Store: kept, Version: opened.Version(), Asked: entail.Reader{Model: opened.Model}}, closeBoth, nil
}

func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err := write(file); err != nil {
		_ = file.Close()
		return err
	}
	return file.Close()
}
