package fit_test

import (
	"math"
	"testing"

	"zhubi/grader"
	"zhubi/grader/fit"
	"zhubi/grader/model"
	"zhubi/internal/labelled"
	"zhubi/nlp"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestFittingRecoversKnownWeights(t *testing.T) {
	g, known := must(grader.New(grader.Config{Segmenter: must(nlp.NewSegmenter())})), must(model.Default())
	var tasks []grader.Task
	for _, q := range must(labelled.ReadFolder("../../tuning/data"))[:150] {
		marker := must(g.Compile(t.Context(), q.AsProse()))
		for _, a := range q.Answers {
			tasks = append(tasks, grader.Task{Marker: marker, Answer: a.Text})
		}
	}
	var samples []fit.Sample
	for _, found := range must(g.Evidence(t.Context(), tasks)) {
		sample := fit.Sample{Parts: found.Parts, Fixed: found.Fixed, MaxScore: labelled.FullMarks, Weight: 1, Real: true}
		sample.Share, _ = sample.Score(known)
		samples = append(samples, sample)
	}
	shown, hidden := samples[:1000], samples[1000:]
	meanError := func(weights *model.Weights) (mean float64) {
		for i := range hidden {
			share, _ := hidden[i].Score(weights)
			mean += math.Abs(share-hidden[i].Share) / float64(len(hidden))
		}
		return mean
	}
	var fitted model.Weights
	before := meanError(&fitted)
	if fit.Mode(&fitted, false, shown); before < 0.15 || meanError(&fitted) > 0.05 {
		t.Errorf("the mean error went from %.3f to %.3f", before, meanError(&fitted))
	}
}
