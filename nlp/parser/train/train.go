// Package train builds the model that package parser loads. The same input always gives the same model.
package train

import (
	"errors"
	"math/rand/v2"
	"slices"

	"zhubi/nlp"
	"zhubi/nlp/conllu"
	"zhubi/nlp/parser/internal/model"
)

// settings govern the training of one table. They were chosen on GSDSimp's development set.
type settings struct {
	size, epochs int
	margin       int32   // by which the right answer must win; for arcs, for each wrong arc of its rival
	muteShare    float64 // of the features, blanked out for each sentence
	scale        float64 // magnifies the mean weights, so that rounding them to 8 bits loses little
}

var (
	taggerSettings   = settings{size: 2_500_000, epochs: 7, margin: 100, muteShare: 0.1, scale: 1.5}
	arcsSettings     = settings{size: 4_600_000, epochs: 10, margin: 200, muteShare: 0.33, scale: 1.5}
	labellerSettings = settings{size: 1_000_000, epochs: 4, margin: 20, muteShare: 0.05, scale: 3}
)

const (
	folds        = 5
	knownCount   = 2    // the uses that earn a word weights of its own
	forgetShare  = 0.05 // of the words, treated as unknown each time
	patternShare = 0.8  // clauses written from patterns, for each sentence of the treebank
	mostFeatures = 128
)

// Data is what a model learns from.
type Data struct {
	// Treebank sets the tags and the relations. It follows GSDSimp's conventions.
	Treebank []conllu.Sentence
	// Others follow other conventions, so their tags are brought into line and their relations are not learnt.
	Others []conllu.Sentence
	// Dictionary lists general words with a part of speech in any scheme.
	Dictionary []Entry
	// Segment cuts text as the product does, into folded words.
	Segment func(text string) []string
}

// Entry is a word of a dictionary.
type Entry struct {
	Word, Tag string
	Count     int
}

// example is a sentence with its right answers.
type example struct {
	words     []model.Word
	tags      []uint8
	heads     []int
	relations []int // -1 where there is nothing to learn
	fold      int
}

type trainer struct {
	model  model.Model
	space  model.Workspace
	random *rand.Rand
	words  []model.Word
}

// Train returns an encoded model whose weights are the mean of the given number of runs.
func Train(data Data, runs int) ([]byte, error) {
	t := &trainer{random: rand.New(rand.NewPCG(1, 2))}
	all := slices.Concat(data.Treebank, data.Others)
	for i, sentence := range all {
		if err := checkTree(sentence); err != nil {
			return nil, err
		}
		all[i] = folded(sentence)
	}
	scheme := newScheme(all[:len(data.Treebank)])
	if len(scheme.tags) < 2 || len(scheme.relations) < 2 || runs < 1 {
		return nil, errors.New("training needs a treebank with tags and relations, and at least one run")
	}
	t.model = model.Model{Tags: scheme.tags, Relations: scheme.relations, Lexicon: newLexicon(data.Dictionary, all)}

	var examples []example
	for i, sentence := range all {
		if i >= len(data.Treebank) {
			sentence = scheme.conform(sentence)
		}
		for _, variant := range t.variants(sentence, scheme, data.Segment) {
			examples = append(examples, scheme.example(variant, t.model.Lexicon, i%folds))
		}
	}
	written := int(patternShare * float64(len(data.Treebank)))
	for i, clause := range writeClauses(t.random, all[:len(data.Treebank)], data.Dictionary, written) {
		examples = append(examples, scheme.example(clause, t.model.Lexicon, i%folds))
	}

	// The parser must learn from tags as doubtful as those it will meet, so each fold is tagged by a tagger that has not seen it.
	for fold := range folds {
		t.trainTagger(slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return e.fold == fold }), 1)
		for _, e := range examples {
			if e.fold == fold {
				t.space.Tag(&t.model, e.words, nil)
			}
		}
	}
	t.trainTagger(examples, runs)
	t.trainArcs(examples, runs)
	t.trainLabeller(examples, runs)
	return t.model.Encode(), nil
}

// variants returns a sentence in the forms that the product meets: as it is, as the segmenter cuts it, and as a bare clause.
func (t *trainer) variants(sentence conllu.Sentence, scheme *scheme, segment func(string) []string) []conllu.Sentence {
	variants := []conllu.Sentence{sentence}
	if recut := scheme.recut(sentence, segment); recut != nil {
		if parts := clauses(recut); t.random.IntN(2) == 0 && len(parts) > 0 {
			return append(variants, parts...)
		}
		variants = append(variants, recut)
	}
	return variants
}

func folded(sentence conllu.Sentence) conllu.Sentence {
	sentence = slices.Clone(sentence)
	for i := range sentence {
		sentence[i].Form = nlp.Fold(sentence[i].Form)
	}
	return sentence
}

// fit shows the examples to learn in a new order each epoch, each time with some words forgotten.
func (t *trainer) fit(l *learner, examples []example, runs int, learn func(example)) {
	for range runs {
		for range l.epochs {
			for _, i := range t.random.Perm(len(examples)) {
				e := examples[i]
				t.words = append(t.words[:0], e.words...)
				e.words = t.words
				for j := range e.words {
					if chance := t.random.Float64(); chance < forgetShare {
						e.words[j].Forget(chance < forgetShare/4)
					}
				}
				t.space.Muted = t.space.Muted[:0]
				for position := range mostFeatures {
					if t.random.Float64() < l.muteShare {
						t.space.Muted = append(t.space.Muted, position)
					}
				}
				learn(e)
			}
		}
		l.endRun()
	}
	t.space.Muted = nil
}

func (t *trainer) trainTagger(examples []example, runs int) {
	l := newLearner(taggerSettings)
	t.model.Tagger = l.table
	t.fit(l, examples, runs, func(e example) {
		t.space.Tag(&t.model, e.words, func(i int, features []uint64, scores *model.Scores) {
			l.teach(features, scores, len(t.model.Tags), int(e.tags[i]))
		})
	})
	t.model.Tagger = l.average()
}

func (t *trainer) trainLabeller(examples []example, runs int) {
	l := newLearner(labellerSettings)
	t.model.Labeller = l.table
	t.fit(l, examples, runs, func(e example) {
		for i := range e.words {
			if e.words[i].Tags[1] == e.tags[i] && t.random.IntN(2) == 0 {
				e.words[i].Tags[0] = e.tags[i] // as the parser often does
			}
		}
		t.space.Label(&t.model, e.words, e.heads, make([]uint8, len(e.words)), func(i int, features []uint64, scores *model.Scores) {
			if e.relations[i] >= 0 {
				l.teach(features, scores, len(t.model.Relations), e.relations[i])
			}
		})
	})
	t.model.Labeller = l.average()
}
