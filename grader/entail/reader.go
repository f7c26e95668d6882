package entail

import (
	"context"
	"slices"

	"zhubi/nlp/meaning"
)

// AlignmentLayer is the layer whose states say which words of an answer come closest to a point. Open the model with it.
const AlignmentLayer = 8

// How a query is laid out, as the adapter was tuned on it: see tuning/examples.py.
const (
	// promptLength is the number of characters that the model sees of a prompt's end, where the request stands.
	promptLength = 48
	// pointTokens is the most tokens of points that are read at once, and windowTokens the most of an answer.
	pointTokens, windowTokens = 180, 256
	// overlapTokens are shared by neighbouring windows, so that no statement is only ever seen cut in two.
	overlapTokens = 48
)

// Reader is a [Judge] that runs the meaning model, which must have the adapter merged in.
type Reader struct{ Model *meaning.Model }

// pass is one sequence: a window of an answer, and some of the points.
type pass struct {
	query, firstPoint int
	// window is the answer's tokens, which start at offset in the sequence.
	window []meaning.Token
	offset int
}

// Judge reads long answers in windows, and gives each point the verdict of the window that has most to say on it.
func (r Reader) Judge(ctx context.Context, queries []Query) ([]Verdict, error) {
	var passes []pass
	var sequences []meaning.Sequence
	verdicts := make([]Verdict, len(queries))
	for i, q := range queries {
		verdicts[i].Points = make([]Finding, len(q.Points))
		r.layOut(q, func(p pass, s meaning.Sequence) {
			p.query = i
			passes, sequences = append(passes, p), append(sequences, s)
		})
	}
	readings, err := r.Model.Run(ctx, sequences)
	if err != nil {
		return nil, err
	}
	for i, p := range passes {
		v, reading := &verdicts[p.query], readings[i]
		v.Whole = max(v.Whole, reading.Chances[0].Entailment)
		for n, chances := range reading.Chances[1:] {
			if f := &v.Points[p.firstPoint+n]; chances.Entailment+chances.Contradiction/2 > f.Stated+f.Contradicted/2 {
				f.Stated, f.Contradicted = chances.Entailment, chances.Contradiction
				f.Start, f.End = closest(p.window, reading.Alignment[n+1][p.offset:p.offset+len(p.window)])
			}
		}
	}
	return verdicts, nil
}

// Tokens counts what the model would read for a query, to which its time is proportional.
func (r Reader) Tokens(q Query) (count int) {
	r.layOut(q, func(_ pass, s meaning.Sequence) { count += len(s.IDs) })
	return count
}

// layOut yields [CLS] 问：prompt 答：window [SEP] point [SEP] point [SEP] … for each window and each group of points.
func (r Reader) layOut(q Query, yield func(pass, meaning.Sequence)) {
	prompt := []rune(q.Prompt)
	lead := ids(r.Model.Tokenize("问：" + string(prompt[max(len(prompt)-promptLength, 0):]) + " 答："))
	lead = append([]int32{meaning.CLS}, lead[:min(len(lead), meaning.MaxTokens-pointTokens-windowTokens-2)]...)
	answer, groups := r.Model.Tokenize(q.Answer), r.group(q.Points)
	for start := 0; start < len(answer); start += windowTokens - overlapTokens {
		p := pass{window: answer[start:min(start+windowTokens, len(answer))], offset: len(lead)}
		for _, group := range groups {
			s := meaning.Sequence{IDs: append(slices.Concat(lead, ids(p.window)), meaning.SEP), Read: []meaning.Span{{Start: 0, End: 1}}, Align: true}
			for _, point := range group {
				s.Read, s.IDs = append(s.Read, meaning.Span{Start: len(s.IDs), End: len(s.IDs) + len(point)}), append(s.IDs, point...)
			}
			yield(p, s)
			p.firstPoint += len(group)
		}
		if start+windowTokens >= len(answer) {
			break
		}
	}
}

// group returns the points' tokens in groups that fit one sequence.
func (r Reader) group(points []string) (groups [][][]int32) {
	room := 0
	for _, point := range points {
		tokens := ids(r.Model.Tokenize(point))
		if tokens = append(tokens[:min(len(tokens), pointTokens-1)], meaning.SEP); len(tokens) > room {
			groups, room = append(groups, nil), pointTokens
		}
		groups[len(groups)-1], room = append(groups[len(groups)-1], tokens), room-len(tokens)
	}
	return groups
}

func ids(tokens []meaning.Token) []int32 {
	numbers := make([]int32, len(tokens))
	for i, token := range tokens {
		numbers[i] = token.ID
	}
	return numbers
}

// closest returns the characters of the run of tokens that stands out most from the rest in its likeness to a point.
func closest(tokens []meaning.Token, likeness []float32) (start, end int32) {
	var mean float32
	for _, x := range likeness {
		mean += x / float32(len(likeness))
	}
	bar := (mean + slices.Max(likeness)) / 2
	best, run, first := float32(-1), float32(0), 0
	for i, x := range likeness {
		if run <= 0 {
			run, first = 0, i
		}
		if run += x - bar; run > best && tokens[i].End > tokens[first].Start {
			best, start, end = run, int32(tokens[first].Start), int32(tokens[i].End)
		}
	}
	return start, end
}
