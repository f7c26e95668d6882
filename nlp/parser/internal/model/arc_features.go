package model

import "strings"

// outlook sums up the words from one place on, which the stack cannot see. Most long arcs join clauses.
type outlook struct {
	pausesBefore int
	pausesAhead  uint64
	verb         uint64 // the next verb in this clause
	verbs        uint64 // how many there are
	particle     uint64 // the distance to this clause's next 的
	closing      uint64 // the clause's last word
}

func (b *Beam) survey(m *Model) {
	n := len(b.words)
	b.outlooks = append(b.outlooks[:0], make([]outlook, n+2)...)
	for i := n - 1; i >= 0; i-- {
		w, o := &b.words[i], b.outlooks[i+1]
		if o.particle > 0 {
			o.particle = min(o.particle+1, 6)
		}
		switch tag := m.Tags[w.Tags[0]]; {
		case w.Pause:
			o = outlook{pausesAhead: min(o.pausesAhead+1, 3)}
		case strings.HasPrefix(tag, "VERB") || tag == "AUX/VC":
			o.verb, o.verbs = w.id, min(o.verbs+1, 3)
		case w.last == '的':
			o.particle = 1
		}
		if o.closing == 0 && !w.Pause {
			o.closing = w.id
		}
		b.outlooks[i] = o
	}
	for i, w := range b.words {
		b.outlooks[i+1].pausesBefore = b.outlooks[i].pausesBefore
		if w.Pause {
			b.outlooks[i+1].pausesBefore++
		}
	}
}

func (b *Beam) at(place int16) *Word { return wordAt(b.words, int(place)-1) }

func (t token) kind() uint64 {
	if t.place == 0 {
		return MaxClasses
	}
	return uint64(t.tag)
}

// MoveFeatures describes a state; the result lasts until the next call for features.
// In the names, s0 to s2 are the stack and q0 to q2 the queue; l and r are outermost dependents;
// w is a word, t a tag, c a last character, f a first one and k a dictionary class.
func (b *Beam) MoveFeatures(s0 *State) []uint64 {
	s1 := &b.States[s0.below]
	s2 := &b.States[s1.below]
	w0, w1, q0, q1 := b.at(s0.top.place), b.at(s1.top.place), b.at(s0.end+1), b.at(s0.end+2)
	s0w, s0t, s0c, s0f, s0k := as(1, w0.id), as(2, s0.top.kind()), as(3, w0.last), as(4, w0.first), as(5, w0.class)
	s1w, s1t, s1c, s1f, s1k := as(6, w1.id), as(7, s1.top.kind()), as(8, w1.last), as(9, w1.first), as(10, w1.class)
	s2w, s2t := as(11, b.at(s2.top.place).id), as(12, s2.top.kind())
	q0w, q0t, q1w, q1t, q2t := as(13, q0.id), as(14, q0.tag()), as(15, q1.id), as(16, q1.tag()), as(17, b.at(s0.end+3).tag())
	s0l, s0r, s1l, s1r := as(18, s0.left.kind()), as(19, s0.right.kind()), as(20, s1.left.kind()), as(21, s1.right.kind())
	s0lw, s0rw := as(22, b.at(s0.left.place).id), as(23, b.at(s0.right.place).id)
	s1lw, s1rw := as(24, b.at(s1.left.place).id), as(25, b.at(s1.right.place).id)
	s0l2, s0r2, s1l2, s1r2 := as(26, s0.left2.kind()), as(27, s0.right2.kind()), as(28, s1.left2.kind()), as(29, s1.right2.kind())
	s0ls, s0rs, s1ls, s1rs := as(30, uint64(s0.leftTags)), as(31, uint64(s0.rightTags)), as(32, uint64(s1.leftTags)), as(33, uint64(s1.rightTags))
	s0n, s1n := as(34, uint64(s0.lefts)<<4|uint64(s0.rights)), as(35, uint64(s1.lefts)<<4|uint64(s1.rights))
	s0start, s0end, s1start, s1end := as(36, b.at(s0.start).id), as(37, b.at(s0.end).id), as(38, b.at(s1.start).id), as(39, b.at(s1.end).id)
	distance := as(40, bucket(int(s0.top.place-s1.top.place)))
	pauses := as(41, uint64(min(b.outlooks[s0.top.place].pausesBefore-b.outlooks[s1.top.place].pausesBefore, 3)))
	ahead := &b.outlooks[s0.end]
	if q0.Pause {
		ahead = &b.outlooks[s0.end+1]
	}
	clauses, verbs, verb := as(42, ahead.pausesAhead), as(43, ahead.verbs), as(44, ahead.verb)
	particle, closing := as(45, ahead.particle), as(46, ahead.closing)
	// Whether each subtree begins and ends with its clause, and so may be a whole one.
	edges := as(49, b.edges(s0)<<2|b.edges(s1))
	both := s0t + s1t + as(60, b.edges(s1)&1)
	b.features = append(b.features[:0],
		s0t, s0w+s0t, s0c+s0t, s0f+s0t, s1t, s1w+s1t, s1c+s1t, s1f+s1t, q0w, q0t+q1t, q1w+q0t,
		both, s0w+s1w, s0w+both, s1w+both, s0c+both, s1c+both, s0f+both, s1f+both, s0k+s1k+both, s0c+s1c,
		s0t+q0t, s0w+q0t, s0t+q0w, s0w+q0w, s0c+q0t, s0k+s0t+q0t, s0t+q0t+as(47, q0.last), s0t+q0t+as(48, q0.class),
		both+q0t, both+q0w, s0w+s1t+q0t, s1w+s0t+q0t, s0t+q0t+q1t, s0t+q0t+q1w, both+q0t+q1t, s0t+q0t+q1t+q2t,
		both+s2t, both+s2w, both+s2t+q0t, s1w+s2t+s0t,
		both+s0l, both+s0r, both+s1l, both+s1r, both+s0lw, both+s0rw, both+s1lw, both+s1rw,
		s0w+s0l, s0w+s0r, s1w+s1l, s1w+s1r, s1w+s0t+s0l, s0t+s0r+q0t, both+s0l+s1l, both+s0l+s1r, both+s0r+s1r,
		s0t+s0l+s0l2, s0t+s0r+s0r2, s1t+s1l+s1l2, s1t+s1r+s1r2,
		both+s0ls, s0t+s0rs+q0t, both+s1ls, both+s1rs, both+s0n, both+s1n, s1w+s1n,
		both+s0start, s0t+s0end+q0t, both+s1start, both+s1end, s1end+s0start, s1lw+s0lw,
		both+distance, s1w+distance, s0w+distance, both+pauses+q0t, s1w+pauses+s0t, s0w+pauses+s1t, both+pauses+s0l+s1end,
		both+pauses+clauses+q0t, both+verbs+q0t, s0t+verb, both+particle+verbs, both+closing, s1w+verbs+q0t,
		both+edges, both+edges+q0t, edges+s0ls+s1ls, edges+s1start+s0start, edges+s0w, edges+s1w, edges+s0lw, edges+s1lw,
		edges+s0l+s1l+s2t, edges+both+verbs+clauses, edges+s0t+q0w, edges+s1rs+s1t, edges+s0rs+s0t+q0t,
	)
	return b.mute(b.features)
}

func (b *Beam) edges(s *State) (edges uint64) {
	if s.start <= 1 || b.at(s.start-1).Pause {
		edges = 2
	}
	if b.at(s.end).Pause {
		edges++
	}
	return edges
}

func (b *Beam) mute(features []uint64) []uint64 {
	for _, i := range b.Muted {
		if i < len(features) {
			features[i] = 0
		}
	}
	return features
}

// ChoiceFeatures describes the tag that a shift gives a doubtful word, and is empty for other moves.
// Its weights are those of class Shift.
func (b *Beam) ChoiceFeatures(s *State, move Move) []uint64 {
	if move.Class() != Shift.Class() || b.words[s.end].Doubt >= MaxDoubt {
		return nil
	}
	w := &b.words[s.end]
	tag := as(50, uint64(b.shiftedTag(s, move)))
	rank := as(51, uint64(move))
	doubt := rank + as(52, uint64(w.Doubt*8/MaxDoubt))
	s0t := as(53, s.top.kind())
	b.features = append(b.features[:0],
		rank, doubt, doubt+1, doubt+2, rank+as(54, uint64(w.Doubt*3/MaxDoubt)), rank+as(55, uint64(w.Doubt*2/MaxDoubt)),
		rank+as(56, uint64(w.Tags[0])<<8|uint64(w.Tags[1])), tag+as(57, w.class), tag+s0t,
		tag+s0t+as(58, b.States[s.below].top.kind()), tag+as(59, b.at(s.end).id),
	)
	return b.features
}
