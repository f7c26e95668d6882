package evidence

import (
	"zhubi/grader/why"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// choiceWords is the most words of a student's own in a clause that only makes a choice.
const choiceWords = 2

// observeChoice compares the subject that an answer chooses with a conclusion's, and reports false if either is
// unclear. The choice is a bare name that opens the answer, or one made in so many words; a later one replaces it only
// as a conclusion.
func (v *view) observeChoice() (o Observation, clear bool) {
	want, all := v.point.subject(), v.way.subjects
	if want == 0 || v.point.wordings[0][0].negative {
		return o, false
	}
	var choice subjectSet
	var span doc.Span
	opening := true
	for c, clause := range v.Clauses {
		about := v.about[c]
		if v.marks[clause.First]&copied != 0 || !about.named && v.Unknown(clause.Span) == 0 {
			continue
		}
		others := v.otherWords(clause.Span)
		bare := others == 0 && v.RuneAt(v.Words[clause.End-1].End) != ':' && clause.Cues&(lexicon.And|lexicon.Than) == 0
		if bare && choice != 0 && about.subjects != choice && clause.End-clause.First <= choiceWords {
			return refuted(Fault{Reason: why.Hedged, Span: span.Join(clause.Span), Expected: all.name(want), Found: v.Quote(clause.Span)}), true
		}
		if r := rankingIn(v.Doc, clause.Span); r.fromBelow && about.standard.count() == 1 && choice == 0 && others == 0 {
			choice, span = about.standard, clause.Span // 甲没有乙好
			continue
		}
		chooses := bare && opening || others <= choiceWords && clause.Cues&lexicon.Choosing != 0 && (choice == 0 || v.Words[clause.First].Is(lexicon.Turn|lexicon.Concluding))
		opening = false
		if chooses && about.named && about.subjects.count() == 1 && clause.Cues&(lexicon.If|lexicon.When|lexicon.Cause|lexicon.Negator|lexicon.Than) == 0 {
			choice, span = about.subjects, clause.Span
		}
	}
	if choice == want {
		return stated(1, span), true
	}
	return refuted(Fault{Reason: why.Confused, Span: span, Expected: all.name(want), Found: all.name(choice)}), choice != 0
}

// otherWords counts the weighty words of a span that are neither the prompt's nor a subject's.
func (v *view) otherWords(s doc.Span) (count int) {
	for i := s.First; i < s.End; {
		named, end := v.way.subjects.namedAt(v.Doc, i)
		if named == 0 && v.Words[i].Weighty() && v.marks[i]&given == 0 {
			count++
		}
		i = end
	}
	return count
}
