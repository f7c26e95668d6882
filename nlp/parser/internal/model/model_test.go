package model

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestScoreMatchesAPlainSum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	table := make(Table, 1000)
	for i := range table {
		table[i] = byte(random.Uint32())
	}
	features := make([]uint64, 256)
	var got, want Scores
	for i := range features {
		features[i] = random.Uint64()
		for class := range want {
			want[class] += int32(int8(table[table.Offset(i, features[i])+class]))
		}
	}
	if table.Score(features, &got); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPausesHangLeftAndComeBack(t *testing.T) {
	var words []Word
	for text := range strings.FieldsSeq("加热 后 , 水 沸腾 , 变成 气体 。") {
		words = append(words, NewLexicon(0).Describe(text))
	}
	tree := []int{4, 0, 0, 4, -1, 6, 4, 6, 4}
	heads := slices.Clone(tree)
	HangPausesLeft(words, heads)
	if want := []int{4, 0, 0, 4, -1, 4, 4, 6, 4}; !slices.Equal(heads, want) {
		t.Errorf("hung left: %v, want %v", heads, want)
	}
	if restorePauses(words, heads); !slices.Equal(heads, tree) {
		t.Errorf("restored: %v, want %v", heads, tree)
	}
}
