// Command compare-models reruns the comparisons of the HoCDF and two-stage recommendation papers on folders of exam data,
// each with scores.csv, qmatrix.csv and items.csv, and prints Markdown tables. Every run gives the same figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/models"
	"zhubi/internal/sheet/matrixsheet"
)

const itemMean = "item-mean"

func main() {
	if err := run(context.Background(), os.Stdout, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "compare-models:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, arguments []string) error {
	flags := flag.NewFlagSet("compare-models", flag.ExitOnError)
	only := flags.String("only", "", "run one comparison: prediction or recommendation")
	models := flags.String("models", "hocdf,hocdf-single-head,hocdf-no-linear,irt,dina,rp-dina,"+itemMean, "the models to compare")
	runs := flags.Int("runs", 5, "random splits for each share of training data")
	count := flags.Int("n", advice.DefaultCount, "items to recommend to a student")
	students := flags.Int("students", 0, "use only the first so many students (default all)")
	if err := flags.Parse(arguments); err != nil {
		return err
	}
	if flags.NArg() == 0 || min(*runs, *count) < 1 || *only != "" && *only != "prediction" && *only != "recommendation" {
		return errors.New("usage: compare-models [-only prediction|recommendation] [-models M,...] [-runs N] [-n N] [-students N] FOLDER")
	}
	for _, folder := range flags.Args() {
		d, err := readFolder(folder)
		if err != nil {
			return err
		}
		if *students > 0 && *students < len(d.Students) {
			d.Students, d.Scores = d.Students[:*students], d.Scores[:*students]
		}
		if *only != "recommendation" {
			fmt.Fprintf(w, "\n## %s: predicting hidden scores\n\n", filepath.Base(folder))
			if err := comparePredictions(ctx, w, d, strings.Split(*models, ","), *runs); err != nil {
				return err
			}
		}
		if *only != "prediction" {
			fmt.Fprintf(w, "\n## %s: recommending %d items\n\n", filepath.Base(folder), *count)
			if err := compareRecommendations(ctx, w, d, *count); err != nil {
				return err
			}
		}
	}
	return nil
}

func readFolder(folder string) (cdm.Data, error) {
	var sources []matrixsheet.Source
	for _, name := range []string{"scores.csv", "qmatrix.csv", "items.csv"} {
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return cdm.Data{}, err
		}
		defer file.Close()
		sources = append(sources, matrixsheet.Source{Name: file.Name(), Reader: file})
	}
	d, _, err := matrixsheet.Read(matrixsheet.Files{Scores: sources[0], QMatrix: sources[1], Items: sources[2]})
	return d, err
}

func predictorNamed(name string) predictor {
	if name == itemMean {
		return itemMeans
	}
	return func(ctx context.Context, shown cdm.Data) ([][]float64, error) {
		d, err := models.Diagnose(ctx, shown, models.Options{Model: name})
		if err != nil {
			return nil, err
		}
		return d.Predicted, nil
	}
}
