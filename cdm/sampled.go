package cdm

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"zhubi/internal/parallel"
)

// sampler is the E-step where states are too many to list: Gibbs sampling of each row's state and ability.
// Its cost grows with the size of the Q matrix, and not with the number of states.
type sampler struct {
	model   *Model
	chances []byAbility
	ability byAbility
	// For each point: its prerequisites, the points that need it, and the items that test it.
	before []State
	after  [][]int
	uses   [][]use
	// tables holds each item's probabilities by category, the missing one last, and local index.
	tables [][][]float64
}

type use struct{ item, stride int }

func newSampler(m *Model) *sampler {
	points := len(m.Points)
	s := &sampler{model: m, chances: m.Population.chances(), ability: abilityWeights(),
		before: make([]State, points), after: make([][]int, points), uses: make([][]use, points)}
	for k := range points {
		s.before[k] = StateOf(m.Hierarchy.Prerequisites(k)...)
		for _, p := range m.Hierarchy.Prerequisites(k) {
			s.after[p] = append(s.after[p], k)
		}
	}
	for j, item := range m.discounted() {
		for n, k := range item.Points {
			s.uses[k] = append(s.uses[k], use{j, item.stride(n)})
		}
		table := NewMatrix(len(item.Scores)+1, item.local(^State(0))+1, 1)
		for local := range table[0] {
			for y, chance := range item.Table[item.groupOfLocal(local)] {
				table[y][local] = max(chance, leastChance)
			}
		}
		s.tables = append(s.tables, table)
	}
	return s
}

// chain is one row's place in its random walk. Its seed is the row itself, so equal answers get equal results.
type chain struct {
	state State
	node  int
	rng   rand.PCG
}

func newChain(row []byte, points int) chain {
	hash := fnv.New64a()
	hash.Write(row)
	return chain{state: 1<<points - 1, node: nodes / 2, rng: *rand.NewPCG(hash.Sum64(), 0)}
}

func (c *chain) uniform() float64 { return float64(c.rng.Uint64()>>11) / (1 << 53) }

// walker moves chains, one at a time.
type walker struct {
	*sampler
	*chain
	// For each item: the probability of the row's category by local index, and the present local index.
	answers [][]float64
	locals  []int
	// As the last sweep left them: each point's chance given all else, and the probability of the state with each ability.
	mastery []float64
	joint   byAbility
}

func (s *sampler) newWalker() *walker {
	return &walker{sampler: s, answers: make([][]float64, len(s.tables)), locals: make([]int, len(s.tables)), mastery: make([]float64, len(s.uses))}
}

func (w *walker) enter(c *chain, row []byte) {
	w.chain = c
	for j, category := range row {
		w.answers[j], w.locals[j] = w.tables[j][category], w.model.Items[j].local(c.state)
	}
}

func (w *walker) sweep() {
	for k, uses := range w.uses {
		held := int(w.state >> k & 1)
		w.mastery[k] = w.chanceOf(k, held)
		now := 0
		if w.uniform() < w.mastery[k] {
			now = 1
		}
		if now != held {
			w.state ^= 1 << k
			for _, u := range uses {
				w.locals[u.item] += (now - held) * u.stride
			}
		}
	}
	w.joint = w.ability
	for k := range w.uses {
		if w.state.Covers(w.before[k]) {
			held := float64(w.state >> k & 1)
			for q, chance := range &w.chances[k] {
				w.joint[q] *= 1 - held + (2*held-1)*chance
			}
		}
	}
	w.node = draw(w.joint[:], w.uniform()*floats.Sum(w.joint[:]))
}

// chanceOf is the probability that point k is mastered, given the answers, the ability and every other point.
func (w *walker) chanceOf(k, held int) float64 {
	if !w.state.Covers(w.before[k]) {
		return 0
	}
	with := w.chances[k][w.node]
	without := 1 - with
	for _, later := range w.after[k] {
		if w.state.Has(later) {
			return 1
		} else if (w.state | 1<<k).Covers(w.before[later]) {
			with *= 1 - w.chances[later][w.node]
		}
	}
	for _, u := range w.uses[k] {
		local := w.locals[u.item] - held*u.stride
		with, without = with*w.answers[u.item][local+u.stride], without*w.answers[u.item][local]
		if with+without < 1e-200 {
			with, without = with*1e200, without*1e200
		}
	}
	return with / (with + without)
}

const (
	// Stochastic EM first moves freely, and then averages its counts.
	freeIterations, averagedIterations = 60, 30
	// sweepsAnIteration is shared among the rows, each of which gets at least one.
	sweepsAnIteration = 2000
	samplingShards    = 8

	burnInSweeps, keptSweeps = 40, 600
)

func (f *fitter) fitBySampling(ctx context.Context, r responses) {
	chains := make([]chain, len(r.rows))
	for i, row := range r.rows {
		chains[i] = newChain(row, len(f.model.Points))
	}
	mean := newSampledCounts(f.model)
	for iteration := 0; iteration < freeIterations+averagedIterations && ctx.Err() == nil; iteration++ {
		s := newSampler(f.model)
		size := (len(chains) + samplingShards - 1) / samplingShards
		shards := make([]counts, (len(chains)+size-1)/size)
		parallel.Ranges(len(chains), size, func(from, to int) {
			n, w := newSampledCounts(f.model), s.newWalker()
			for i := from; i < to; i++ {
				// A row that many students share needs as many draws as they would have had.
				sweeps := max(1, sweepsAnIteration/len(chains), int(r.weights[i]))
				w.enter(&chains[i], r.rows[i])
				for range sweeps {
					w.sweep()
					w.tally(n, r.rows[i], r.weights[i]/float64(sweeps))
				}
			}
			shards[from/size] = n
		})
		gain := 1 / float64(max(1, iteration+1-freeIterations))
		mean.blend(1-gain, gain, shards[0])
		for _, shard := range shards[1:] {
			mean.blend(1, gain, shard)
		}
		if f.maximise(mean); iteration == freeIterations/2 || f.soft && (iteration == freeIterations/4 || iteration == 3*freeIterations/4) {
			f.recentre()
		}
	}
}

func newSampledCounts(m *Model) counts {
	n := newCounts(m)
	n.points = make([]pointCounts, len(m.Points))
	return n
}

func (w *walker) tally(n counts, row []byte, weight float64) {
	for j, category := range row {
		if item := &w.model.Items[j]; int(category) < len(item.Scores) {
			n.items[j][item.groupOfLocal(w.locals[j])][category] += weight
		}
	}
	for k := range n.points {
		if w.state.Covers(w.before[k]) {
			n.points[k].eligible[w.node] += weight
			n.points[k].held[w.node] += weight * float64(w.state>>k&1)
		}
	}
}

// blend sets n to keep × n + gain × other.
func (n counts) blend(keep, gain float64, other counts) {
	mix := func(into, from []float64) {
		floats.Scale(keep, into)
		floats.AddScaled(into, gain, from)
	}
	for j, table := range n.items {
		for group, row := range table {
			mix(row, other.items[j][group])
		}
	}
	for k := range n.points {
		mix(n.points[k].held[:], other.points[k].held[:])
		mix(n.points[k].eligible[:], other.points[k].eligible[:])
	}
}

// diagnose fills a posterior for each row.
func (s *sampler) diagnose(ctx context.Context, r responses, options Options, out *posteriors) {
	parallel.Ranges(len(r.rows), 16, func(from, to int) {
		w, visited := s.newWalker(), map[State]struct{}{}
		for i := from; i < to && ctx.Err() == nil; i++ {
			c := newChain(r.rows[i], len(s.uses))
			w.enter(&c, r.rows[i])
			clear(visited)
			out.states[i], out.logLikelihoods[i] = w.survey(out.means[i], visited, options.Estimator)
		}
	})
}

// survey fills a row's means, and returns the best state that it met. The marginal likelihood is the mass of the states
// visited in the first half of the walk, divided by the share of the second half spent among them.
func (w *walker) survey(means []float64, visited map[State]struct{}, estimator Estimator) (best State, logLikelihood float64) {
	for range burnInSweeps {
		w.sweep()
	}
	points, bestMerit := len(w.mastery), math.Inf(-1)
	masses := make([]float64, 0, keptSweeps/2)
	// The second half's sweeps, and those of them that return, carry the log weights that undo the model's doubt.
	sweeps, returns := make([]float64, 0, keptSweeps/2), make([]float64, 0, keptSweeps/2)
	undo := w.model.Doubt / (1 - w.model.Doubt)
	for sweep := range keptSweeps {
		w.sweep()
		floats.AddScaled(means[:points], 1.0/keptSweeps, w.mastery)
		means[points] += abilityAt(w.node) / keptSweeps
		for j := range means[points+1:] {
			item := &w.model.Items[j]
			means[points+1+j] += floats.Dot(item.Table[item.groupOfLocal(w.locals[j])], item.Scores) / keptSweeps
		}
		_, seen := visited[w.state]
		if sweep >= keptSweeps/2 {
			if sweeps = append(sweeps, undo*w.logLikelihood()); seen {
				returns = append(returns, sweeps[len(sweeps)-1])
			}
		} else if !seen {
			visited[w.state] = struct{}{}
			merit := w.logLikelihood()
			mass := merit + math.Log(floats.Sum(w.joint[:]))
			if masses = append(masses, mass+undo*merit); estimator == MAP {
				merit = mass
			}
			if merit > bestMerit {
				best, bestMerit = w.state, merit
			}
		}
	}
	share := -math.Log(keptSweeps / 2)
	if len(returns) > 0 {
		share = floats.LogSumExp(returns) - floats.LogSumExp(sweeps)
	}
	return best, floats.LogSumExp(masses) - share
}

// logLikelihood is that of the answers in the present state.
func (w *walker) logLikelihood() (sum float64) {
	product := 1.0
	for j, local := range w.locals {
		if product *= w.answers[j][local]; product < 1e-200 {
			sum, product = sum+math.Log(product), 1
		}
	}
	return sum + math.Log(product)
}
