package evidence

import (
	"math"
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/quantity"
)

// Question holds the words of a prompt and its references, ready to be found in answers. It is read-only, and so safe
// for concurrent use, once its last way is compiled.
type Question struct {
	Sources
	lexicon *lexicon.Lexicon
	prompt  *doc.Doc
	// text is the prompt normalised, and given the same in lower case. An answer shows little by using its words.
	text, given string
	// printed is the material and the prompt together.
	printed    string
	material   material
	references []string
	// demand is the form and unit in which the prompt asks for a value.
	demand quantity.Demand
	// asking holds the prompt's clauses that ask or instruct.
	asking [][]rune
	// options are the words between which the prompt offers a choice.
	options []string

	// keys starts at 1, so that 0 can stand for none.
	keys     []key
	ids      map[string]int
	values   []int
	compared comparisons
	// series holds the members of each series in the prompt.
	series [][]string
	// initials holds what can start at each character.
	initials map[rune]*initial
	// bySound lists the keys by the syllable that starts them.
	bySound map[int][]int
}

// key is a word or a character that answers are searched for.
type key struct {
	text  string
	runes []rune
	// weight says how much the word tells, before the prompt and the other points are considered.
	weight float64
	// given words are in the prompt, and expected ones in a reference.
	given, expected bool
	term            bool
	// quotable words are given, but tell a list item from the others.
	quotable bool
	// polar words have an opposite.
	polar bool
	// rivals counts the things that could be mistaken for this one.
	rivals  int
	isValue bool
	value   quantity.Value
}

// relation is how a stretch of an answer stands to a key.
type relation uint8

const (
	same relation = iota
	alias
	synonym
	misspelt
	near
	// The rest are wrong in the key's place.
	opposite
	peer
	rival
	otherValue
	otherUnit
	// handedBack is the prompt's own expression, given as the result.
	handedBack
)

// firm reports whether the stretch is the key in all but wording.
func (r relation) firm() bool { return r <= misspelt }

func (r relation) opposes() bool { return r >= opposite }

// form is one way in which a key, or something wrong in its place, can be written.
type form struct {
	runes []rune
	// second repeats the second character, if there is one, so that most forms are passed over without reading the rest.
	second   rune
	relation relation
	key      int
	// likeness is the share of the key that a near form stands for.
	likeness float64
}

// proposal is a source's words for one relation to a key.
type proposal struct {
	words    []string
	relation relation
	likeness float64
}

type initial struct {
	forms []form
	// letter is the key of the character itself, or 0.
	letter int
}

// NewQuestion reads a prompt and the material that it is about.
func NewQuestion(sources Sources, prompt, material string, references []string) *Question {
	q := &Question{
		Sources: sources, lexicon: lexicon.Default(), prompt: sources.Reader.ReadString(prompt),
		keys: make([]key, 1), ids: map[string]int{}, initials: map[rune]*initial{}, bySound: map[int][]int{},
	}
	about := nlp.Normalise(material)
	q.text, q.material, q.references = q.prompt.Text.String(), runsOf(about.Runes), references
	q.printed = about.String() + q.text
	q.given, q.demand = strings.ToLower(q.text), quantity.DemandOf(q.text)
	for _, c := range q.prompt.Clauses {
		if runes := q.prompt.Runes(c.Span); scheme.Interrogative(string(runes)) {
			q.asking = append(q.asking, runes)
		}
	}
	q.options, q.series = optionsIn(q.prompt), seriesIn(q.prompt)
	// The prompt's words are keys too, so that an answer's use of them is not taken for something new.
	for _, w := range q.prompt.Words {
		if w.Weighty() {
			q.key(w)
		}
	}
	return q
}

// The weights of kinds of word, beside about 1 for an uncommon one.
const (
	termWeight      = 1.3
	characterWeight = 0.7
	lightWeight     = 0.5
	lightVerbWeight = 0.15
)

func (q *Question) weigh(w doc.Word) float64 {
	entry := q.Reader.Segmenter.Lookup(w.Text)
	switch {
	case w.Kind == nlp.Term || w.Kind == nlp.Quantity:
		return termWeight
	case w.Is(lexicon.Preventer) || w.Is(lexicon.Light) && strings.HasPrefix(entry.Tag, "v"):
		return lightVerbWeight
	case w.Is(lexicon.Light):
		return lightWeight
	case w.Len() == 1 || w.Kind == nlp.Latin:
		return characterWeight
	}
	// Rarity in general text: a half for one word in a thousand, and a quarter more for each tenth as many.
	return max(lightWeight, (-math.Log10(max(entry.Frequency, 1e-6))-1)/4)
}

func (q *Question) isGiven(w doc.Word) bool {
	if slices.Contains(q.options, w.Text) {
		return false
	}
	if w.Kind == nlp.Word && w.Len() > 1 || w.Kind == nlp.Term {
		return strings.Contains(q.given, w.Text)
	}
	return slices.ContainsFunc(q.prompt.Words, func(p doc.Word) bool {
		return strings.EqualFold(p.Text, w.Text) || w.Kind == nlp.Word && p.Len() <= 2 && strings.Contains(p.Text, w.Text)
	})
}

// key returns the key for a word, and on first sight asks each source what can stand in its place.
func (q *Question) key(w doc.Word) int {
	if id, ok := q.ids[w.Text]; ok {
		return id
	}
	id := len(q.keys)
	k := key{text: w.Text, runes: []rune(w.Text), weight: q.weigh(w), given: q.isGiven(w), term: w.Kind == nlp.Term}
	k.value, k.isValue = w.Value()
	q.ids[w.Text], q.keys = id, append(q.keys, k)
	if k.isValue {
		q.values = append(q.values, id)
		return id
	}
	q.addForms(id, slices.Concat(q.fromWords(w.Text), q.fromOntology(w.Text), q.fromOpposites(w.Text), q.fromThesaurus(w.Text)))
	q.listenFor(id, w)
	return id
}

// addForms indexes proposals. The first relation that a word is given holds, so an expert's ontology overrules a thesaurus.
func (q *Question) addForms(id int, proposals []proposal) {
	k, seen := &q.keys[id], map[string]bool{"": true}
	for _, p := range proposals {
		before := len(seen)
		for _, text := range p.words {
			if seen[text] || p.relation != same && q.lexicon.Class(text)&(lexicon.Stop|lexicon.Negator) != 0 {
				continue
			}
			seen[text] = true
			runes := []rune(text)
			start, f := q.initial(runes[0]), form{runes: runes, relation: p.relation, key: id, likeness: p.likeness}
			if len(runes) > 1 {
				f.second = runes[1]
			}
			start.forms = append(start.forms, f)
		}
		if len(seen) > before && p.relation.opposes() {
			k.polar = k.polar || p.relation == opposite
			k.rivals++
		}
	}
}

func (q *Question) initial(r rune) *initial {
	if q.initials[r] == nil {
		q.initials[r] = &initial{}
	}
	return q.initials[r]
}

// letter returns the key for one character.
func (q *Question) letter(r rune) int {
	start := q.initial(r)
	if start.letter == 0 {
		start.letter, q.keys = len(q.keys), append(q.keys, key{})
	}
	return start.letter
}
