package adaptive

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Outcome is how a set of options did with simulated students.
type Outcome struct {
	// PMR is the share of students whose whole state was found, and MMR the share of their knowledge points.
	PMR, MMR   float64
	MeanLength float64
	// PMRByLength is the PMR after 1, 2, … items. A student whose test has ended counts with the final estimate.
	PMRByLength []float64
	// MaxExposure is the share of students who saw the most used item, and Used the share of items that anyone saw.
	MaxExposure, Used float64
	// AbilityCorrelation is that of estimated ability with the number of points mastered.
	AbilityCorrelation float64
}

// ItemsFor returns the shortest length at which the PMR is reached, or 0 if it never is.
func (o Outcome) ItemsFor(pmr float64) int {
	return 1 + slices.IndexFunc(o.PMRByLength, func(reached float64) bool { return reached >= pmr })
}

// Simulate tests students drawn from the bank's own shares, who answer by its own chances. The seed in the options
// settles the students, so different rules meet the same ones.
func (b *Bank) Simulate(ctx context.Context, options Options, students int) (Outcome, error) {
	options, err := options.For(b)
	if err != nil || students < 1 {
		return Outcome{}, ErrOptions
	}
	o := Outcome{PMRByLength: make([]float64, options.MaxItems)}
	exposure, source := Exposure{Given: make([]int, b.Len())}, rand.NewPCG(options.Seed, 0)
	population := distuv.NewCategorical(b.prior, source)
	var abilities, counts []float64
	for ; exposure.Sessions < students; exposure.Sessions++ {
		truth := int(population.Rand())
		options.Seed = source.Uint64()
		s, err := b.Start(options)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return Outcome{}, err
		}
		answers := rand.New(rand.NewPCG(source.Uint64(), 0))
		for n := range o.PMRByLength {
			if j, ok := s.Next(exposure); ok {
				s.observe(j, b.items[j].Draw(b.states[truth], answers))
				exposure.Given[j]++
			}
			if slices.Index(s.posterior, slices.Max(s.posterior)) == truth {
				o.PMRByLength[n]++
			}
		}
		e := s.Estimate()
		o.MMR += 1 - float64((e.State^b.states[truth]).Count())/float64(len(b.points))
		o.MeanLength += float64(s.length)
		abilities, counts = append(abilities, e.Ability), append(counts, float64(b.states[truth].Count()))
	}
	total := float64(students)
	for n := range o.PMRByLength {
		o.PMRByLength[n] /= total
	}
	o.PMR, o.MMR, o.MeanLength = o.PMRByLength[options.MaxItems-1], o.MMR/total, o.MeanLength/total
	o.MaxExposure = float64(slices.Max(exposure.Given)) / total
	o.Used = float64(len(slices.DeleteFunc(exposure.Given, func(n int) bool { return n == 0 }))) / float64(b.Len())
	o.AbilityCorrelation = stat.Correlation(abilities, counts, nil)
	return o, nil
}
