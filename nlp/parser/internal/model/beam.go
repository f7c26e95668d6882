package model

// Move is a step of the arc-standard system. A shift also settles the word's tag, so syntax can overrule the tagger.
type Move uint8

// The moves.
const (
	Shift         Move = iota // push the next word with its best tag
	Left                      // the top of the stack takes the word below it as a dependent
	Right                     // the word below takes the top
	ShiftRunnerUp             // push the next word with its second tag
)

// Class is the move's class in Model.Arcs.
func (m Move) Class() int { return int(m % ShiftRunnerUp) }

const (
	// MaxWords bounds what a Beam parses at once.
	MaxWords = 256
	// MaxDoubt is the gap in tagger scores from which the runner-up is not tried.
	MaxDoubt = 96

	beamWidth = 8
)

// token is a word with its chosen tag. Places count from 1, so the zero token is no word.
type token struct {
	place int16
	tag   uint8
}

// State is a partial parse. It describes the top of its stack, and links to the states that describe the rest.
type State struct {
	Score    int32
	Previous int32
	below    int32
	Move     Move

	top, left, left2, right, right2 token // the outermost dependents, and the next ones in
	lefts, rights                   uint8
	leftTags, rightTags             uint32
	start, end                      int16 // the places that top's subtree covers
}

type candidate struct {
	score, from int32
	move        Move
}

// Beam searches for the best tree. States[0] is the empty parse, and States[Best:] are the live ones, best first.
type Beam struct {
	States []State
	Best   int32
	// Muted lists positions in the feature lists to blank out. Training does so at random, so that no feature is relied on alone.
	Muted []int
	// In training, each arc that is not in Answer gains Handicap, so that the right tree must win by more over a worse rival.
	Answer   []int
	Handicap int32

	words      []Word
	outlooks   []outlook
	candidates []candidate
	features   []uint64
}

// Start begins on from 1 to MaxWords tagged words. A whole parse takes 2*len(words)-1 calls of Advance.
func (b *Beam) Start(m *Model, words []Word) {
	b.words, b.States, b.Best = words, append(b.States[:0], State{}), 0
	b.survey(m)
}

// Advance extends the live states by one move and keeps the best.
func (b *Beam) Advance(weights Table) {
	b.candidates = b.candidates[:0]
	for i := b.Best; int(i) < len(b.States); i++ {
		s := &b.States[i]
		shift, left, right := weights.scoreMoves(b.MoveFeatures(s))
		if int(s.end) < len(b.words) {
			b.offerShifts(weights, i, s.Score+shift)
		}
		if s.below != 0 {
			if b.Answer != nil {
				top, under := int(s.top.place-1), int(b.States[s.below].top.place-1)
				left, right = left+b.handicap(top, under), right+b.handicap(under, top)
			}
			b.offer(candidate{s.Score + left, i, Left})
			b.offer(candidate{s.Score + right, i, Right})
		}
	}
	b.Best = int32(len(b.States))
	for _, c := range b.candidates {
		next := b.apply(c.from, c.move)
		next.Score = c.score
		b.States = append(b.States, next)
	}
}

func (b *Beam) handicap(head, dependent int) int32 {
	if b.Answer[dependent] == head {
		return 0
	}
	return b.Handicap
}

// Follow makes a given move from the best state, and keeps only its result.
func (b *Beam) Follow(weights Table, move Move) {
	s := &b.States[b.Best]
	shift, left, right := weights.scoreMoves(b.MoveFeatures(s))
	forTag, _, _ := weights.scoreMoves(b.ChoiceFeatures(s, move))
	next := b.apply(b.Best, move)
	next.Score = s.Score + [...]int32{shift, left, right}[move.Class()] + forTag
	b.Best, b.States = int32(len(b.States)), append(b.States, next)
}

func (b *Beam) offerShifts(weights Table, from, score int32) {
	s := &b.States[from]
	if b.words[s.end].Doubt >= MaxDoubt {
		b.offer(candidate{score, from, Shift})
		return
	}
	for _, move := range [...]Move{Shift, ShiftRunnerUp} {
		forTag, _, _ := weights.scoreMoves(b.ChoiceFeatures(s, move))
		b.offer(candidate{score + forTag, from, move})
	}
}

func (b *Beam) offer(c candidate) {
	if len(b.candidates) < beamWidth {
		b.candidates = append(b.candidates, c)
	} else if c.score <= b.candidates[beamWidth-1].score {
		return
	}
	i := len(b.candidates) - 1
	for ; i > 0 && b.candidates[i-1].score < c.score; i-- {
		b.candidates[i] = b.candidates[i-1]
	}
	b.candidates[i] = c
}

// apply returns the state that a legal move leads to, without its score.
func (b *Beam) apply(from int32, move Move) State {
	s := &b.States[from]
	under := &b.States[s.below]
	var next State
	switch move {
	case Left:
		next = *s
		next.left, next.left2, next.lefts = under.top, s.left, min(s.lefts+1, 4)
		next.leftTags |= 1 << (under.top.tag % 32)
		next.start, next.below = under.start, under.below
	case Right:
		next = *under
		next.end = s.end
		if !b.at(s.top.place).Pause {
			next.right, next.right2, next.rights = s.top, under.right, min(under.rights+1, 4)
			next.rightTags |= 1 << (s.top.tag % 32)
		}
	default:
		next = State{top: token{s.end + 1, b.shiftedTag(s, move)}, start: s.end + 1, end: s.end + 1, below: from}
	}
	next.Previous, next.Move = from, move
	return next
}

func (b *Beam) shiftedTag(s *State, move Move) uint8 {
	if move == ShiftRunnerUp {
		return b.words[s.end].Tags[1]
	}
	return b.words[s.end].Tags[0]
}

// Attach parses tagged words. It writes each word's head (-1 for the root) and makes the tag it chose the word's best.
func (b *Beam) Attach(m *Model, words []Word, heads []int) {
	b.Start(m, words)
	for range 2*len(words) - 1 {
		b.Advance(m.Arcs)
	}
	heads[b.States[b.Best].top.place-1] = -1
	for i := b.Best; i != 0; i = b.States[i].Previous {
		switch s := &b.States[i]; s.Move {
		case Left:
			heads[s.left.place-1] = int(s.top.place - 1)
		case Right:
			heads[b.States[s.Previous].top.place-1] = int(s.top.place - 1)
		default:
			words[s.top.place-1].Tags[0] = s.top.tag
		}
	}
	restorePauses(words, heads)
}
