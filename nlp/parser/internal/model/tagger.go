package model

// Teacher sees each decision of the tagger or the labeller: the word's index, its features and its scores.
type Teacher func(i int, features []uint64, scores *Scores)

// Workspace is the memory for one sentence at a time. Its zero value is ready to use.
type Workspace struct {
	Beam
	features []uint64
	scores   Scores
	families []family
}

// Tag fills in each word's Tags and Doubt. A first pass from the right gives the second pass tags on both sides.
// teach may be nil.
func (s *Workspace) Tag(m *Model, words []Word, teach Teacher) {
	decide := func(i int, before, beforeThat uint64, pass uint64) {
		s.features = s.mute(tagFeatures(s.features[:0], words, i, before, beforeThat, pass))
		m.Tagger.Score(s.features, &s.scores)
		best := s.scores.Best(len(m.Tags), -1)
		second := s.scores.Best(len(m.Tags), best)
		words[i].Tags, words[i].Doubt = [2]uint8{uint8(best), uint8(second)}, s.scores[best]-s.scores[second]
		if teach != nil {
			teach(i, s.features, &s.scores)
		}
	}
	for i := len(words) - 1; i >= 0; i-- {
		decide(i, wordAt(words, i-1).class, 0, 1)
	}
	for i := range words {
		decide(i, wordAt(words, i-1).tag(), wordAt(words, i-2).tag(), 2)
	}
}

func tagFeatures(features []uint64, words []Word, i int, before, beforeThat, pass uint64) []uint64 {
	w, p, n, pp, nn := &words[i], wordAt(words, i-1), wordAt(words, i+1), wordAt(words, i-2), wordAt(words, i+2)
	id, class, first, last, shape := as(1, w.id), as(2, w.class), as(3, w.first), as(4, w.last), as(5, w.shape)
	start, end := as(6, w.startClass), as(7, w.endClass)
	pw, nw := as(8, p.id), as(9, n.id)
	pt, ppt, nt, nnt := as(10, before|pass<<8), as(11, beforeThat), as(12, n.tag()), as(13, nn.tag())
	return append(features,
		pass, id, class, class+shape, first, last, first+shape, last+shape, as(14, w.prefix), as(15, w.suffix),
		start+shape, end+shape, start+end, class+end, class+start, class+last, class+first,
		pw, nw, as(16, pp.id), as(17, nn.id), id+pw, id+nw, class+pw, class+nw, pw+nw,
		as(18, p.last), as(19, n.first), as(20, n.last), class+as(21, n.class), shape+as(22, p.shape)+as(23, n.shape),
		pt, nt, pt+ppt, nt+nnt, pt+nt, id+pt, id+nt, class+pt+nt, nw+nnt, pw+ppt, id+nt+nnt,
	)
}
