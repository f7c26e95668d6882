package recommend

import (
	"context"
	"slices"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

const (
	// sure is the share of the marks that a student must be expected to earn. Anything more doubtful is withheld,
	// except that a student who would get nothing gets their one best item if it is likely.
	sure, likely = 0.75, 2.0 / 3
	// peerFloor withholds an item on which the covered students earned less, whatever the student's ability.
	peerFloor = 0.5
	// enoughPeers answers to an item end the search for covered students further away.
	enoughPeers = 20
	// abilityWeight is how many covered students the prediction from ability is worth.
	abilityWeight = 30
)

// FewestAnswers is the least evidence that is quoted, or on which an unlabelled item is set.
const FewestAnswers = 5

// tally sums some students' answers to one item.
type tally struct {
	students int
	// earned and expected are shares of the marks: what the students got, and what their abilities predicted.
	earned, expected float64
}

func (t tally) plus(other tally) tally {
	return tally{t.students + other.students, t.earned + other.earned, t.expected + other.expected}
}

// consolidator finds items that a student has not done and can do.
type consolidator struct {
	items []cdm.Item
	// open lists the items that some student to be advised has not done.
	open    []int
	answers []int
	// abilities is nil if no open item has enough answers to need it.
	abilities *irt.Model
	byState   map[cdm.State]map[int]tally
}

func newConsolidator(ctx context.Context, in Input, everyone []Student) (*consolidator, error) {
	c := &consolidator{items: in.Items, answers: countAnswers(len(in.Items), everyone), byState: map[cdm.State]map[int]tally{}}
	results, done := make([][]irt.Response, len(everyone)), countAnswers(len(in.Items), in.Students)
	for i, student := range everyone {
		results[i] = student.Results
	}
	fullMarks := make([]float64, len(in.Items))
	for j, item := range in.Items {
		if fullMarks[j] = item.MaxScore; done[j] < len(in.Students) && j >= in.Withheld {
			c.open = append(c.open, j)
		}
	}
	if !slices.ContainsFunc(c.open, c.tried) {
		return c, nil
	}
	var err error
	if c.abilities, err = irt.Fit(ctx, fullMarks, results); err != nil {
		return nil, err
	}
	for _, student := range everyone {
		if student.Mastery == nil {
			continue
		}
		state, ability := student.state(), c.abilities.Ability(student.Results)
		if c.byState[state] == nil {
			c.byState[state] = map[int]tally{}
		}
		for _, r := range student.Results {
			if full := fullMarks[r.Item]; done[r.Item] < len(in.Students) {
				c.byState[state][r.Item] = c.byState[state][r.Item].plus(tally{1, r.Score / full, c.abilities.Predict(&ability, r.Item) / full})
			}
		}
	}
	return c, nil
}

func countAnswers(items int, students []Student) []int {
	answers := make([]int, items)
	for _, student := range students {
		for _, r := range student.Results {
			answers[r.Item]++
		}
	}
	return answers
}

// Untried lists the items that can never be recommended, having no labels and too few answers.
func (in Input) Untried() (items []int) {
	for j, answers := range countAnswers(len(in.Items), slices.Concat(in.Students, in.Past)) {
		if answers < FewestAnswers && j >= in.Withheld && !in.Items[j].Labelled() {
			items = append(items, j)
		}
	}
	return items
}

func (c *consolidator) tried(item int) bool { return c.answers[item] >= FewestAnswers }

// covered tallies each item among the students whom a state covers, nearest first: those in the same state and then, while
// there are too few, those with one and two points less. Students further below say little about what this state can do.
func (c *consolidator) covered(state cdm.State) []tally {
	if c.abilities == nil {
		return nil
	}
	rings, held := [3][]cdm.State{{state}}, state.Points()
	for n, k := range held {
		rings[1] = append(rings[1], state&^cdm.StateOf(k))
		for _, l := range held[:n] {
			rings[2] = append(rings[2], state&^cdm.StateOf(k, l))
		}
	}
	peers := make([]tally, len(c.items))
	for _, ring := range rings {
		nearer := slices.Clone(peers)
		for _, lower := range ring {
			for j, t := range c.byState[lower] {
				if nearer[j].students < enoughPeers {
					peers[j] = peers[j].plus(t)
				}
			}
		}
	}
	return peers
}

// choose picks the surest items that the student has not done.
func (c *consolidator) choose(student Student, earned []float64, peers []tally, count int) []Pick {
	var ability irt.Ability
	if c.abilities != nil {
		ability = c.abilities.Ability(student.Results)
	}
	best := shortlist{limit: count}
	for _, j := range c.open {
		item := c.items[j]
		if !cdm.IsMissing(earned[j]) || !item.Labelled() && !c.tried(j) {
			continue
		}
		pick, merit := Pick{Item: j, Basis: Held, Points: item.Points}, 1.0
		for _, k := range item.Points {
			merit *= student.Mastery[k]
		}
		if c.tried(j) && merit >= likely {
			pick = judge(j, c.abilities.Predict(&ability, j)/item.MaxScore, peers[j])
			merit = pick.Chance
		}
		if merit >= likely && (pick.Basis != Covered || pick.PeerShare >= peerFloor) {
			best.offer(pick, merit)
		}
	}
	if doubtful := slices.IndexFunc(best.merits, func(merit float64) bool { return merit < sure }); doubtful >= 0 {
		return best.picks[:max(doubtful, 1)]
	}
	return best.picks
}

// judge corrects the share expected from a student's ability by how far the covered students beat or missed theirs.
func judge(item int, expected float64, peers tally) Pick {
	pick := Pick{Item: item, Basis: Ability, Chance: min(1, expected+(peers.earned-peers.expected)/(float64(peers.students)+abilityWeight))}
	if peers.students >= FewestAnswers {
		pick.Basis, pick.Peers, pick.PeerShare = Covered, peers.students, peers.earned/float64(peers.students)
	}
	return pick
}
