package train

import (
	"slices"

	"zhubi/nlp/parser/internal/model"
)

func (t *trainer) trainArcs(examples []example, runs int) {
	l := newLearner(arcsSettings)
	var right model.Beam
	t.fit(l, examples, runs, func(e example) {
		if len(e.words) > model.MaxWords {
			return
		}
		e.heads = slices.Clone(e.heads)
		model.HangPausesLeft(e.words, e.heads)
		if moves := oracle(e); moves != nil {
			t.space.Answer, t.space.Handicap = e.heads, l.margin
			right.Muted = t.space.Muted
			right.Start(&t.model, e.words)
			t.space.Start(&t.model, e.words)
			learnArcs(l, &right, &t.space.Beam, moves)
		}
	})
	t.model.Arcs = l.average()
}

// oracle returns the moves that build an example's tree, or nil if it has crossing arcs.
func oracle(e example) []model.Move {
	waiting := make([]int, len(e.heads)+1) // right dependents not yet attached, by head+1
	for i, head := range e.heads {
		if head < i {
			waiting[head+1]++
		}
	}
	var moves []model.Move
	var stack []int
	for next := 0; next < len(e.heads) || len(stack) > 1; {
		top := len(stack) - 1
		switch {
		case top > 0 && e.heads[stack[top-1]] == stack[top]:
			moves, stack = append(moves, model.Left), slices.Delete(stack, top-1, top)
		case top > 0 && e.heads[stack[top]] == stack[top-1] && waiting[stack[top]+1] == 0:
			waiting[stack[top-1]+1]--
			moves, stack = append(moves, model.Right), stack[:top]
		case next == len(e.heads):
			return nil
		default:
			move := model.Shift
			if w := e.words[next]; w.Tags[1] == e.tags[next] && w.Doubt < model.MaxDoubt {
				move = model.ShiftRunnerUp
			}
			moves, stack = append(moves, move), append(stack, next)
			next++
		}
	}
	return moves
}

// learnArcs makes a max-violation update: at the step where the best wrong parse most outscores the right one.
func learnArcs(l *learner, right, search *model.Beam, moves []model.Move) {
	l.step++
	var worst, worstRight, worstWrong int32
	onTrack := int32(0) // the right parse among search.States, or -1 once it has fallen out
	for _, move := range moves {
		right.Follow(l.table, move)
		search.Advance(l.table)
		from, wrong := onTrack, int32(-1)
		onTrack = -1
		for i := search.Best; int(i) < len(search.States); i++ {
			if s := &search.States[i]; s.Previous == from && s.Move == move {
				onTrack = i
			} else if wrong < 0 {
				wrong = i
			}
		}
		if wrong < 0 {
			continue
		}
		if lead := search.States[wrong].Score - right.States[right.Best].Score; lead >= worst {
			worst, worstRight, worstWrong = lead, right.Best, wrong
		}
	}
	reward(l, right, worstRight, 1)
	reward(l, search, worstWrong, -1)
}

// reward changes the weights of every move that led to a state.
func reward(l *learner, b *model.Beam, state int32, change int) {
	for ; state != 0; state = b.States[state].Previous {
		move, from := b.States[state].Move, &b.States[b.States[state].Previous]
		l.update(b.MoveFeatures(from), move.Class(), change)
		l.update(b.ChoiceFeatures(from, move), 0, change)
	}
}
