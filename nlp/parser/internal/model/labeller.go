package model

// family is what the labeller knows of a word's dependents. Places count from 1, and 0 is none.
type family struct {
	first, last         int
	elder, younger      int // the siblings on either side
	leftTags, rightTags uint64
	relations           uint64 // those given so far
	relation            uint64 // the word's own, plus one
}

// Label writes the index of each word's relation to its head, and leaves the root's alone. teach may be nil.
func (s *Workspace) Label(m *Model, words []Word, heads []int, relations []uint8, teach Teacher) {
	s.families = append(s.families[:0], make([]family, len(words)+1)...)
	for i, head := range heads {
		f := &s.families[head+1]
		if f.first == 0 {
			f.first = i + 1
		} else {
			s.families[f.last].younger, s.families[i+1].elder = i+1, f.last
		}
		f.last = i + 1
		if i < head {
			f.leftTags |= 1 << words[i].tag()
		} else {
			f.rightTags |= 1 << words[i].tag()
		}
	}
	for i, head := range heads {
		if head < 0 {
			continue
		}
		s.features = s.mute(s.labelFeatures(words, heads, i))
		m.Labeller.Score(s.features, &s.scores)
		best := s.scores.Best(len(m.Relations), -1)
		relations[i] = uint8(best)
		s.families[i+1].relation = uint64(best) + 1
		s.families[head+1].relations |= 1 << best
		if teach != nil {
			teach(i, s.features, &s.scores)
		}
	}
}

func (s *Workspace) labelFeatures(words []Word, heads []int, i int) []uint64 {
	head := heads[i]
	d, h, own, theirs := &words[i], &words[head], &s.families[i+1], &s.families[head+1]
	side, distance := as(1, 0), head-i
	if head < i {
		side, distance = as(1, 1), i-head
	}
	first, last := wordAt(words, own.first-1), wordAt(words, own.last-1)
	elder, younger := wordAt(words, own.elder-1), wordAt(words, own.younger-1)
	dt, ht, dw, hw := as(2, d.tag())+side, as(3, h.tag())+side, as(4, d.id), as(5, h.id)
	both, far := dt+ht, as(6, bucket(distance))
	firstWord, lastWord, youngerTag := as(7, first.id), as(8, last.id), as(9, younger.tag())
	lefts, rights := as(10, own.leftTags), as(11, own.rightTags)
	return append(s.features[:0],
		dt, ht, both, dw+dt, hw+ht, dw+ht, hw+dt, dw+hw, both+far, dt+as(12, d.last), dt+as(13, d.first),
		both+as(14, h.last), both+as(15, h.first), both+as(16, d.class), both+as(17, h.class),
		both+as(18, d.shape)+as(19, h.shape), dt+firstWord, dt+lastWord, both+as(20, first.tag())+as(21, last.tag()),
		both+lefts, both+rights, both+as(22, own.relations), hw+dt+lefts, both+as(23, theirs.relations),
		both+as(24, theirs.leftTags), both+as(25, theirs.rightTags), both+youngerTag, dt+as(26, younger.id),
		dt+as(27, elder.id), both+as(28, s.families[own.elder].relation)+youngerTag,
		dt+as(29, wordAt(words, i-1).id), dt+as(30, wordAt(words, i+1).id), both+as(31, wordAt(words, head-1).id),
		both+as(32, wordAt(words, heads[head]).tag())+as(33, theirs.relation), both+far+as(34, wordAt(words, i+1).tag()),
	)
}
