package unigram

import (
	"math"
	"slices"
	"unicode/utf8"
)

// Token is a piece of a text. Start and End count runes of the text as it was given, and leave out the space before a word.
type Token struct {
	ID         int32
	Start, End int
}

// Tokenize returns the likeliest pieces of the text. It adds no special tokens, and finds none.
func (t *Tokenizer) Tokenize(text string) []Token {
	characters := t.normalise(text)
	var tokens []Token
	start := 0
	for end := 1; end <= len(characters); end++ {
		if end == len(characters) || characters[end].r == boundary {
			tokens = append(tokens, t.cut(characters[start:end])...)
			start = end
		}
	}
	return tokens
}

// path is the likeliest way to cut a word up to some place: its score, and its last piece.
type path struct {
	score float64
	from  int
	id    int32
}

// paths runs Viterbi's algorithm on a word.
func (t *Tokenizer) paths(word []character) []path {
	best := slices.Repeat([]path{{score: math.Inf(-1)}}, len(word)+1)
	best[0].score = 0
	var piece []byte
	for from := range word {
		piece = piece[:0]
		for to := from + 1; to <= min(len(word), from+t.longest); to++ {
			piece = utf8.AppendRune(piece, word[to-1].r)
			next := path{best[from].score + t.unknownScore, from, t.unknown}
			if id, known := t.ids[string(piece)]; known {
				next = path{best[from].score + t.scores[id], from, id}
			} else if to > from+1 {
				continue
			}
			if next.score > best[to].score {
				best[to] = next
			}
		}
	}
	return best
}

// cut returns a word's tokens. A run of unknown characters is one token.
func (t *Tokenizer) cut(word []character) []Token {
	best := t.paths(word)
	var tokens []Token
	for to := len(word); to > 0; to = best[to].from {
		token := Token{best[to].id, word[best[to].from].start, word[to-1].end}
		if last := len(tokens) - 1; last >= 0 && token.ID == t.unknown && tokens[last].ID == t.unknown {
			tokens[last].Start = token.Start
		} else {
			tokens = append(tokens, token)
		}
	}
	slices.Reverse(tokens)
	return tokens
}
