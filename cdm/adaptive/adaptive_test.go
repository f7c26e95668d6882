package adaptive

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"zhubi/cdm"
	"zhubi/cdm/irt"
	"zhubi/internal/sharedtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func randomBank(points, items int, partial bool) *Bank {
	return must(NewBank(must(RandomBank{Points: points, Items: items, Low: 0.05, High: 0.25, PartialCredit: partial, Seed: 1}.Model())))
}

func TestIndexesMatchTheirDefinitions(t *testing.T) {
	for _, partial := range []bool{false, true} {
		b := randomBank(4, 30, partial)
		for _, rule := range []Selection{Entropy, KL, PWKL, MPWKL, GDI, DWI} {
			s := must(b.Start(Options{Selection: rule}, Response{0, 1}, Response{1, 0}, Response{9, 1}, Response{12, 0}))
			w, v := s.posterior, s.view()
			for j := range b.items {
				item, want, she := &b.items[j], map[Selection]float64{}, 0.0
				for c, state := range b.states {
					kl := stat.KullbackLeibler(item.Probabilities(b.states[floats.MaxIdx(w)]), item.Probabilities(state))
					want[KL], want[PWKL] = want[KL]+kl/16, want[PWKL]+w[c]*kl
					for d, other := range b.states {
						want[MPWKL] += w[c] * w[d] * stat.KullbackLeibler(item.Probabilities(state), item.Probabilities(other))
					}
				}
				for y := range item.Scores {
					chances := make([]float64, len(w))
					for c, state := range b.states {
						chances[c] = item.Probabilities(state)[y]
					}
					mean, variance := stat.PopMeanVariance(chances, w)
					want[GDI] += variance / 2
					floats.Mul(chances, w)
					floats.Scale(1/mean, chances)
					she += mean * stat.Entropy(chances)
				}
				want[Entropy], want[DWI] = stat.Entropy(w)-she, v.fisher(j)/she
				if got := v.index(rule)(j); math.Abs(got-want[rule]) > 1e-9 {
					t.Errorf("%s of item %d: got %v, want %v", rule, j, got, want[rule])
				}
			}
		}
	}
}

// Over a short reach δ, the integral tends to the Fisher information times δ³/3.
func TestAbilityDivergenceAgreesWithFisherInformation(t *testing.T) {
	item := irt.Item{Discrimination: 1.4, Thresholds: []float64{-0.5, 1}, Scores: []float64{0, 1, 2}}
	if got, want := abilityDivergence(item, 0.3, 0.1), item.Information(0.3)*0.001/3; math.Abs(got/want-1) > 0.01 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPriorityTurnsToTheNeglectedPoint(t *testing.T) {
	model := must(RandomBank{Points: 2, Items: 2, Low: 0.1, High: 0.1}.Model())
	for j := 2; j < 10; j++ {
		model.Items = append(model.Items, model.Items[j%2])
		model.Items[j].ID = fmt.Sprint("copy", j)
	}
	for first := range 2 {
		s := must(must(NewBank(model)).Start(Options{Selection: Priority, Stop: Length}, Response{first, 1}))
		if j, _ := s.Next(Exposure{}); j%2 == first {
			t.Errorf("item %d follows item %d, on the same point", j, first)
		}
	}
}

func TestShadowRulesChooseWithinTheirShortlists(t *testing.T) {
	b := randomBank(4, 60, false)
	next := func(o Options) int {
		j, _ := must(b.Start(o, Response{0, 1}, Response{1, 0}, Response{41, 1}, Response{2, 1})).Next(Exposure{})
		return j
	}
	byState, byAbility := next(Options{}), next(Options{Selection: AbilityThenState, Shadow: 1})
	if byState == byAbility || next(Options{Selection: AbilityThenState, Shadow: 60}) != byState ||
		next(Options{Selection: StateThenAbility, Shadow: 1}) != byState || next(Options{Selection: StateThenAbility, Shadow: 60}) != byAbility {
		t.Errorf("by state %d, by ability %d", byState, byAbility)
	}
}

func TestSessionsAreRebuiltExactlyAndNeverRepeat(t *testing.T) {
	b := randomBank(3, 12, true)
	sharedtest.Check(t, func(t *rapid.T) {
		options := Options{
			Selection: rapid.SampledFrom(Selections()).Draw(t, "selection"), Stop: rapid.SampledFrom(Stops()).Draw(t, "stop"),
			MaxItems: rapid.IntRange(1, 15).Draw(t, "cap"), Among: rapid.IntRange(1, 20).Draw(t, "among"),
			MaxExposure: 0.3, Seed: rapid.Uint64().Draw(t, "seed"),
		}
		exposure := Exposure{Sessions: 9, Given: rapid.SliceOfN(rapid.IntRange(0, 9), 12, 12).Draw(t, "given")}
		s := must(b.Start(options))
		var responses []Response
		for {
			rebuilt := must(b.Start(options, responses...))
			j, ok := s.Next(exposure)
			if again, _ := rebuilt.Next(exposure); again != j || !reflect.DeepEqual(s.Estimate(), rebuilt.Estimate()) {
				t.Fatalf("differs after %v", responses)
			}
			if !ok {
				break
			}
			r := Response{j, rapid.SampledFrom([]float64{0, 0.5, 1, cdm.Missing()}).Draw(t, "share") * b.Item(j).MaxScore}
			if responses = append(responses, r); s.Answer(r) != nil || !errors.Is(s.Answer(r), ErrRepeat) || len(responses) > options.MaxItems {
				t.Fatalf("after %v", responses)
			}
		}
	})
}

// One point, and items that are misleading a fifth of the time: right answers take the posterior to 0.8, 0.941, 0.985, 0.996, 0.999.
func TestEachStopEndsWhereItShould(t *testing.T) {
	b := must(NewBank(must(RandomBank{Points: 1, Items: 20, Low: 0.2, High: 0.2}.Model())))
	for _, c := range []struct {
		options Options
		length  int
	}{
		{Options{}, 2}, {Options{Cut: 0.79}, 1}, {Options{MinItems: 4}, 4}, {Options{Stop: TwoThresholds}, 2}, {Options{Stop: StandardError}, 3},
		{Options{Stop: LowEntropy}, 2}, {Options{Stop: EntropyChange}, 5}, {Options{Stop: KLChange}, 4}, {Options{Stop: PosteriorChange}, 5},
		{Options{Stop: Length}, 10},
	} {
		s := must(b.Start(c.options))
		for j, ok := s.Next(Exposure{}); ok; j, ok = s.Next(Exposure{}) {
			s.observe(j, 1)
		}
		if s.length != c.length || s.Stopped() != s.options.Stop {
			t.Errorf("%+v: %q after %d items, want %d", c.options, s.Stopped(), s.length, c.length)
		}
	}
	s := must(b.Start(Options{Stop: PosteriorChange}, Response{0, 1}, Response{1, cdm.Missing()}))
	if s.Stopped() != "" || math.Abs(s.Estimate().Mastery[0]-0.8) > 1e-12 {
		t.Errorf("an unscored answer counted: %+v", s.Estimate())
	}
}

func TestATestWaitsForEveryPointThatTheHierarchyLeavesOpen(t *testing.T) {
	bank := func(h cdm.Hierarchy) *Bank {
		model := must(RandomBank{Points: 2, Items: 2, Low: 0.01, High: 0.01}.Model())
		model.Items = append(model.Items, model.Items[0])
		model.Items[2].ID = "copy"
		b := must(NewBank(model))
		// Nearly everyone has both points or neither, so one answer seems to settle both.
		for c, state := range b.states {
			b.prior[c] = []float64{0.499, 0.001, 0.499}[state.Count()]
		}
		b.reach = h.Reachability(2)
		return b
	}
	chain := must(cdm.NewHierarchy([]string{"a", "b"}, []cdm.Link{{Prerequisite: "a", Point: "b"}}))
	for _, c := range []struct {
		hierarchy cdm.Hierarchy
		first     Response
		untested  cdm.State
	}{
		{cdm.Hierarchy{}, Response{0, 1}, cdm.StateOf(1)}, {cdm.Hierarchy{}, Response{0, 0}, cdm.StateOf(1)},
		{chain, Response{0, 1}, cdm.StateOf(1)}, {chain, Response{0, 0}, 0}, {chain, Response{1, 1}, 0}, {chain, Response{1, 0}, cdm.StateOf(0)},
	} {
		b := bank(c.hierarchy)
		s := must(b.Start(Options{MinItems: 1}, c.first))
		j, more := s.Next(Exposure{})
		if e := s.Estimate(); e.Confidence < 0.9 || e.Untested != c.untested || more != (c.untested != 0) || more && b.items[j].needs != c.untested {
			t.Errorf("%+v: next is %d, %v, with %+v", c, j, more, e)
		}
	}
}

func TestBadOptionsAndResponsesAreRefused(t *testing.T) {
	b := randomBank(2, 5, false)
	for _, o := range []Options{{Selection: "x"}, {Stop: "x"}, {Cut: 80}, {Cut: math.NaN()}, {MaxItems: -1}, {MinItems: 4, MaxItems: 3}, {MaxExposure: 2}} {
		if _, err := b.Start(o); !errors.Is(err, ErrOptions) {
			t.Errorf("%+v: %v", o, err)
		}
	}
	for r, want := range map[Response]error{{5, 0}: ErrItem, {-1, 0}: ErrItem, {0, 2}: ErrScore, {0, -1}: ErrScore} {
		if _, err := b.Start(Options{}, r); !errors.Is(err, want) {
			t.Errorf("%+v: %v", r, err)
		}
	}
}

func TestTheDefaultRuleNeedsHalfTheItemsOfRandomChoice(t *testing.T) {
	b := randomBank(6, 300, false)
	chosen := must(b.Simulate(t.Context(), Options{Stop: Length, MaxItems: 15}, 300)).ItemsFor(0.9)
	random := must(b.Simulate(t.Context(), Options{Stop: Length, MaxItems: 80, Selection: Random}, 300)).ItemsFor(0.9)
	if chosen == 0 || 2*chosen > random {
		t.Errorf("%d items against %d", chosen, random)
	}
}

func TestExposureIsCappedAndAbilityIsTracked(t *testing.T) {
	b := randomBank(4, 100, false)
	free, capped := must(b.Simulate(t.Context(), Options{}, 200)), must(b.Simulate(t.Context(), Options{MaxExposure: 0.2}, 200))
	if free.MaxExposure < 0.9 || capped.MaxExposure > 0.205 || capped.PMR < 0.85 {
		t.Errorf("free %+v, capped %+v", free, capped)
	}
	for _, rule := range []Selection{WeightedKL, Priority, DWI} {
		if o := must(b.Simulate(t.Context(), Options{Selection: rule, Stop: Length, MaxItems: 15}, 60)); o.AbilityCorrelation < 0.8 {
			t.Errorf("%s: %+v", rule, o)
		}
	}
}

func TestTiesAreSpreadBySeed(t *testing.T) {
	b := must(NewBank(must(RandomBank{Points: 1, Items: 4, Low: 0.2, High: 0.2}.Model())))
	counts := make([]int, 4)
	for seed := range uint64(100) {
		j, _ := must(b.Start(Options{Seed: seed})).Next(Exposure{})
		counts[j]++
	}
	if slices.Min(counts) < 10 {
		t.Errorf("first items: %v", counts)
	}
}

// BenchmarkNext chooses among 1,000 items. Two more points make four times the states, so a quadratic rule would take sixteen times as long.
func BenchmarkNext(b *testing.B) {
	for _, points := range []int{8, 10, 12} {
		bank := randomBank(points, 1000, false)
		for _, rule := range Selections() {
			b.Run(fmt.Sprintf("points=%d/%s", points, rule), func(b *testing.B) {
				s := must(bank.Start(Options{Selection: rule}, Response{0, 1}, Response{1, 0}, Response{2, 1}))
				for b.Loop() {
					s.Next(Exposure{})
				}
			})
		}
	}
}
