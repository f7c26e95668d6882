package knowledge

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/internal/exam"
	"zhubi/nlp"
	"zhubi/ontology"
)

const (
	// MaxSuggested is the most topics suggested for a paper, which one class can still tell apart.
	MaxSuggested = 12
	// topicsAQuestion is the most topics suggested for one question.
	topicsAQuestion = 3
	// minorTopic is the share of the leading topic's weight below which a topic is only mentioned, not tested.
	minorTopic = 0.6
	// unsequenced discounts a topic without prerequisite links. Beside topics that have them, it is mostly shared vocabulary.
	unsequenced = 0.25
	// questionsATopic is the fewest questions that the parts of a divided topic may have on average.
	questionsATopic = 2
	// broadTopic is the fewest questions for which a topic is divided.
	broadTopic = 6
)

// mention is a concept that a question names.
type mention struct {
	// lineage runs from the broadest topic down to the concept.
	lineage []ontology.Concept
	weight  float64
	// sequenced says which of the lineage have prerequisite links.
	sequenced []bool
}

// Suggest suggests knowledge points for each question, from the concepts in its text and references.
// It starts from the ontology's broadest topics, and divides them for as long as the paper has the questions for it.
func Suggest(questions []exam.Question, o *ontology.Ontology, segmenter *nlp.Segmenter) [][]string {
	mentions := findMentions(questions, o, segmenter)
	divided, tried := map[ontology.Concept]bool{}, map[ontology.Concept]bool{}
	for {
		topics := byUse(assignTopics(mentions, divided, nil))
		next := slices.IndexFunc(topics, func(t topicUse) bool { return !tried[t.topic] })
		if next < 0 {
			break
		}
		broad := topics[next]
		tried[broad.topic], divided[broad.topic] = true, true
		after := len(byUse(assignTopics(mentions, divided, nil)))
		// A topic with one part in use keeps its name, unless it is all that there is.
		parts := after - len(topics) + 1
		divided[broad.topic] = len(topics) == 1 || parts > 1 && after <= MaxSuggested && broad.questions >= max(broadTopic, questionsATopic*parts)
	}
	kept, shared := map[ontology.Concept]bool{}, map[ontology.Concept]bool{}
	for rank, use := range byUse(assignTopics(mentions, divided, nil)) {
		kept[use.topic], shared[use.topic] = rank < MaxSuggested, use.questions > 1
	}
	names := make([][]string, len(questions))
	for i, topics := range assignTopics(mentions, divided, kept) {
		// One question cannot measure a topic of its own beside another, so it goes to the topic that others test too.
		anyShared := slices.ContainsFunc(topics, func(topic ontology.Concept) bool { return shared[topic] })
		for _, topic := range topics {
			if shared[topic] || !anyShared {
				names[i] = append(names[i], o.Name(topic))
			}
		}
	}
	return names
}

// findMentions weighs a term by its length and by how few questions have it: both mark the specific from the everyday.
func findMentions(questions []exam.Question, o *ontology.Ontology, segmenter *nlp.Segmenter) [][]mention {
	terms := nlp.NewTerms(o.Labels())
	lengths, spread := make([]map[ontology.Concept]int, len(questions)), map[ontology.Concept]int{}
	for i, question := range questions {
		lengths[i] = map[ontology.Concept]int{}
		for _, text := range append([]string{withoutWrongOptions(question)}, question.References...) {
			for _, token := range segmenter.Tokens(nlp.Normalise(text), terms) {
				// A lone letter is an option or a variable.
				if len(token.Text) > 1 {
					for _, concept := range o.Lookup(token.Text) {
						lengths[i][concept] = max(lengths[i][concept], min(6, utf8.RuneCountInString(token.Text)))
					}
				}
			}
		}
		for concept := range lengths[i] {
			spread[concept]++
		}
	}
	mentions := make([][]mention, len(questions))
	for i := range questions {
		for _, concept := range slices.Sorted(maps.Keys(lengths[i])) {
			rarity := math.Log1p(float64(len(questions)) / float64(spread[concept]))
			m := mention{lineage: lineage(o, concept), weight: math.Pow(float64(lengths[i][concept]), 2) * rarity}
			for _, topic := range m.lineage {
				m.sequenced = append(m.sequenced, len(o.Prerequisites(topic))+len(o.Dependents(topic)) > 0)
			}
			mentions[i] = append(mentions[i], m)
		}
	}
	return mentions
}

// withoutWrongOptions drops the lines of a choice question that its key rules out, since they often come from other topics.
func withoutWrongOptions(question exam.Question) string {
	const letters = "ABCDEFGHIJ"
	key := strings.ToUpper(nlp.Fold(strings.Join(question.References, "")))
	if key == "" || strings.Trim(key, letters+" ,;、") != "" {
		return question.Text
	}
	lines := slices.DeleteFunc(strings.Split(question.Text, "\n"), func(line string) bool {
		line = strings.ToUpper(nlp.Fold(strings.TrimSpace(line)))
		// A line with several options stays if it may hold the right one.
		return len(line) > 1 && strings.Contains(letters, line[:1]) && strings.IndexAny(line[1:], ".、):") == 0 && !strings.ContainsAny(line, key)
	})
	return strings.Join(lines, "\n")
}

func lineage(o *ontology.Ontology, concept ontology.Concept) []ontology.Concept {
	line := []ontology.Concept{concept}
	for {
		above := slices.Concat(o.Wholes(concept), o.Parents(concept))
		if len(above) == 0 || slices.Contains(line, above[0]) {
			slices.Reverse(line)
			return line
		}
		concept = above[0]
		line = append(line, concept)
	}
}

// assignTopics rolls each mention up to its broadest undivided topic, and returns each question's weightiest.
// With kept, it considers only those topics.
func assignTopics(mentions [][]mention, divided, kept map[ontology.Concept]bool) [][]ontology.Concept {
	assigned := make([][]ontology.Concept, len(mentions))
	for i := range mentions {
		weights := map[ontology.Concept]float64{}
		for _, m := range mentions[i] {
			at := slices.IndexFunc(m.lineage, func(c ontology.Concept) bool { return !divided[c] })
			if at < 0 {
				at = len(m.lineage) - 1
			}
			if !m.sequenced[at] {
				m.weight *= unsequenced
			}
			if topic := m.lineage[at]; kept == nil || kept[topic] {
				weights[topic] += m.weight
			}
		}
		topics := slices.SortedFunc(maps.Keys(weights), func(a, b ontology.Concept) int {
			return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b))
		})
		for _, topic := range topics[:min(len(topics), topicsAQuestion)] {
			if weights[topic] >= minorTopic*weights[topics[0]] {
				assigned[i] = append(assigned[i], topic)
			}
		}
	}
	return assigned
}

type topicUse struct {
	topic     ontology.Concept
	questions int
}

// byUse lists the assigned topics, the most tested first.
func byUse(assigned [][]ontology.Concept) []topicUse {
	counts := map[ontology.Concept]int{}
	for _, topic := range slices.Concat(assigned...) {
		counts[topic]++
	}
	var uses []topicUse
	for topic, questions := range counts {
		uses = append(uses, topicUse{topic, questions})
	}
	slices.SortFunc(uses, func(a, b topicUse) int {
		return cmp.Or(cmp.Compare(b.questions, a.questions), cmp.Compare(a.topic, b.topic))
	})
	return uses
}
