package train

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"zhubi/nlp/conllu"
	"zhubi/nlp/parser"
)

// sentence reads words written FORM:TAG:HEAD:RELATION.
func sentence(text string) (s conllu.Sentence) {
	for item := range strings.FieldsSeq(text) {
		fields := strings.Split(item, ":")
		head, _ := strconv.Atoi(fields[2])
		token := conllu.Token{Form: fields[0], Head: head - 1, Relation: fields[3]}
		setTag(&token, fields[1])
		s = append(s, token)
	}
	return s
}

func cutAs(words string) func(string) []string {
	return func(string) []string { return strings.Fields(words) }
}

func TestTrainingLearnsAndRepeatsItself(t *testing.T) {
	clauses := func(seed uint64, n int) []conllu.Sentence {
		return writeClauses(rand.New(rand.NewPCG(seed, 0)), nil, nil, n)
	}
	data := Data{Treebank: clauses(1, 150), Segment: cutAs("")}
	first, err := Train(data, 1)
	if err != nil {
		t.Fatal(err)
	}
	if second, _ := Train(data, 1); !bytes.Equal(first, second) {
		t.Error("two runs gave different models")
	}
	p, err := parser.Load(first)
	if err != nil {
		t.Fatal(err)
	}
	if got := Score(p, clauses(2, 200)); got.UPOS < 90 || got.LAS < 85 {
		t.Errorf("on new clauses of the same patterns: %v", got)
	}
}

func TestTrainingRefusesWhatIsNotATreebank(t *testing.T) {
	for _, text := range []string{"水:NOUN/NN:0:root", "水:NOUN/NN:2:nsubj 沸腾:VERB/VV:1:obj", "水:NOUN/NN:9:nsubj 沸腾:VERB/VV:0:root"} {
		if _, err := Train(Data{Treebank: []conllu.Sentence{sentence(text)}, Segment: cutAs("")}, 1); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestRecutMergesAndSplitsWords(t *testing.T) {
	old := sentence("图书:NOUN/NN:2:compound 馆:PART/SFN:3:nsubj 不开放:VERB/VV:0:root")
	got := Recut([]conllu.Sentence{old, sentence("不:ADV/RB:0:root")}, cutAs("图书馆 不 开放"))
	want := []conllu.Sentence{sentence("图书馆:NOUN/NN:3:nsubj 不:ADV/RB:3:advmod 开放:VERB/VV:0:root")}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestScoreCountsEachMeasure(t *testing.T) {
	p, err := parser.Default()
	if err != nil {
		t.Fatal(err)
	}
	// Against the parse "subject verb object": one tag, one head and one more relation differ.
	gold := sentence("植物:NOUN/NN:2:nsubj 吸收:VERB/VV:0:root 了:AUX/AS:1:aux 水分:X/FW:2:iobj")
	if got, want := Score(p, []conllu.Sentence{gold}), (Accuracy{75, 75, 50}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
