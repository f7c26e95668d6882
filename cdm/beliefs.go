package cdm

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Each student of a later sitting has a prior of their own, so no sum over states can be shared between them. Belief
// propagation takes time in proportion to the paper, however many points it has. Its factors are the items and, for each
// point, the chance of holding it given its prerequisites, the student's ability and their past.

const (
	// sweeps of the messages are enough for them to settle to about a hundredth.
	sweeps = 5
	// abilitySD is how far a student's ability may be from its last estimate.
	abilitySD = 0.6
	// surestOdds bounds a message, so that products stay finite.
	surestOdds = 1e6
)

// beliefs holds the messages about one student at a time. Those to a point are odds.
type beliefs struct {
	hierarchy Hierarchy
	order     []int
	items     []ItemModel
	change    *change

	answers []byte
	// odds and ability are the products of all messages.
	odds    []float64
	ability byAbility
	// fromItem has a message for each of an item's points.
	fromItem [][]float64
	points   []pointFactor
	// locals is room for the distribution of an item's local index.
	locals []float64
}

// pointFactor is one point's prior, with its messages.
type pointFactor struct {
	// shares are the chances of the ways, and chances those of holding the point by each, given its prerequisites.
	shares  [ways]float64
	chances [ways]byAbility
	// held sums chances over the ways.
	held           byAbility
	toPoint        float64
	toAbility      byAbility
	toPrerequisite []float64
}

func newBeliefs(m *Model, items []ItemModel, c *change) *beliefs {
	points := len(m.Points)
	b := &beliefs{hierarchy: m.Hierarchy, order: m.Hierarchy.Order(points), items: items, change: c, odds: make([]float64, points), points: make([]pointFactor, points)}
	for _, item := range items {
		b.fromItem = append(b.fromItem, make([]float64, len(item.Points)))
	}
	for k := range b.points {
		b.points[k].toPrerequisite = make([]float64, len(m.Hierarchy.Prerequisites(k)))
	}
	return b
}

// settle works out the beliefs about a student.
func (b *beliefs) settle(answers []byte, before Standing) {
	b.answers, b.ability = answers, abilityPrior(before.Ability)
	for _, messages := range b.fromItem {
		setOnes(messages)
	}
	for _, k := range b.order {
		b.startPoint(k, before)
	}
	for range sweeps {
		for _, k := range b.order {
			b.sendPoint(k)
		}
		for j := range b.items {
			b.sendItem(j)
		}
	}
	for _, k := range b.order {
		b.sendPoint(k)
	}
}

func setOnes(values []float64) {
	for i := range values {
		values[i] = 1
	}
}

func abilityPrior(last float64) (w byAbility) {
	if IsMissing(last) {
		return abilityWeights()
	}
	for q := range w {
		gap := abilityAt(q) - last
		w[q] = math.Exp(-gap * gap / (2 * abilitySD * abilitySD))
	}
	normalise(w[:])
	return w
}

// startPoint sets a point's prior, once those of its prerequisites are set.
func (b *beliefs) startPoint(k int, before Standing) {
	p := &b.points[k]
	setOnes(p.toAbility[:])
	setOnes(p.toPrerequisite)
	ready := b.ready(k, -1)
	p.chances, p.shares, p.held = b.change.chances(k, before.Elapsed[k]), [ways]float64{fresh: 1}, byAbility{}
	if was := before.Mastery[k]; !IsMissing(was) {
		// The last estimate allowed for the prerequisites already, and this factor will do so again.
		was = min(was/ready, 1)
		p.shares = [ways]float64{learnt: 1 - was, kept: was}
	}
	for way, share := range p.shares {
		floats.AddScaled(p.held[:], share, p.chances[way][:])
	}
	chance := floats.Dot(b.ability[:], p.held[:]) * ready
	p.toPoint = oddsOf(chance, 1-chance)
	b.odds[k] = p.toPoint
}

func oddsOf(with, without float64) float64 {
	return min(max(max(with, math.SmallestNonzeroFloat64)/max(without, math.SmallestNonzeroFloat64), 1/surestOdds), surestOdds)
}

// replace puts a new message to a point in the place of an old one.
func (b *beliefs) replace(k int, message *float64, with, without float64) {
	next := oddsOf(with, without)
	b.odds[k], *message = min(max(b.odds[k]*next / *message, 1e-100), 1e100), next
}

// ready is the chance, on all other evidence, that a point's prerequisites are held, but for the one at a position.
func (b *beliefs) ready(k, except int) float64 {
	ready := 1.0
	for n, earlier := range b.hierarchy.Prerequisites(k) {
		if n != except {
			ready *= chanceOf(b.odds[earlier] / b.points[k].toPrerequisite[n])
		}
	}
	return ready
}

// around returns what all other factors say of a point's ability and of the point itself.
func (b *beliefs) around(k int) (ability byAbility, odds float64) {
	p := &b.points[k]
	floats.DivTo(ability[:], b.ability[:], p.toAbility[:])
	normalise(ability[:])
	return ability, b.odds[k] / p.toPoint
}

func (b *beliefs) sendPoint(k int) {
	p, ready := &b.points[k], b.ready(k, -1)
	ability, odds := b.around(k)
	held := floats.Dot(ability[:], p.held[:])
	for n, earlier := range b.hierarchy.Prerequisites(k) {
		chance := b.ready(k, n) * held
		b.replace(earlier, &p.toPrerequisite[n], chance*odds+1-chance, 1)
	}
	for q, chance := range &p.held {
		p.toAbility[q] = ready*chance*odds + max(1-ready*chance, leastChance)
	}
	floats.MulTo(b.ability[:], ability[:], p.toAbility[:])
	normalise(b.ability[:])
	b.replace(k, &p.toPoint, ready*held, 1-ready*held)
}

// spread returns the distribution, on all other evidence, of an item's local index without the point at a position.
func (b *beliefs) spread(j, except int) []float64 {
	item := &b.items[j]
	b.locals = append(b.locals[:0], 1)
	for n, k := range item.Points {
		if n == except {
			continue
		}
		held, stride, size := chanceOf(b.odds[k]/b.fromItem[j][n]), item.stride(n), len(b.locals)
		b.locals = append(b.locals, make([]float64, stride)...)
		for index := size - 1; index >= 0; index-- {
			b.locals[index+stride] += held * b.locals[index]
			b.locals[index] *= 1 - held
		}
	}
	return b.locals
}

func (b *beliefs) sendItem(j int) {
	item, category := &b.items[j], int(b.answers[j])
	if category == len(item.Scores) {
		return
	}
	for n, k := range item.Points {
		with, without := leastChance, leastChance
		for index, chance := range b.spread(j, n) {
			if chance > 0 {
				with += chance * item.Table[item.groupOfLocal(index+item.stride(n))][category]
				without += chance * item.Table[item.groupOfLocal(index)][category]
			}
		}
		b.replace(k, &b.fromItem[j][n], with, without)
	}
}

// count adds the student to the expected counts of an E-step.
func (b *beliefs) count(items [][][]float64, changes []changeCounts) {
	for j := range b.items {
		item, category := &b.items[j], int(b.answers[j])
		if category == len(item.Scores) {
			continue
		}
		locals := b.spread(j, -1)
		for index := range locals {
			locals[index] *= max(item.Table[item.groupOfLocal(index)][category], leastChance)
		}
		normalise(locals)
		for index, share := range locals {
			items[j][item.groupOfLocal(index)][category] += share
		}
	}
	for k := range b.points {
		p, ready := &b.points[k], b.ready(k, -1)
		ability, odds := b.around(k)
		total := floats.Dot(ability[:], p.toAbility[:])
		for way, share := range p.shares {
			n := &changes[k][way]
			for q, chance := range &p.chances[way] {
				weight := share * ready * ability[q] / total
				n.gradient += weight * chance * (1 - chance) * (odds - 1)
				n.information += weight * chance * (1 - chance) * (chance*odds + 1 - chance)
			}
		}
	}
}
