package grader

import (
	"slices"

	"zhubi/grader/evidence"
	"zhubi/grader/opinion"
	"zhubi/grader/outline"
	"zhubi/nlp/doc"
)

// meantFindings moves each quotation to the place that it is meant for, where an answer has the same words several times:
// within the part's own stretch and, if order counts, not before the point that it follows.
func meantFindings(findings []opinion.Finding, part opinion.Part, answer []rune, share outline.Share) []opinion.Finding {
	var follows []bool
	for _, way := range part.Ways {
		for i := range way.Points {
			follows = append(follows, way.Ordered && i > 0)
		}
	}
	findings = slices.Clone(findings)
	own, reached := []rune(share.Text), 0
	for i := range findings {
		if i >= len(follows) || !follows[i] {
			reached = 0
		}
		f := &findings[i]
		for _, from := range []int{reached, 0} {
			if start, end, found := opinion.Locate(string(own[from:]), string(answer[f.Start:f.End])); found {
				f.Start, f.End, reached = share.Start+from+start, share.Start+from+end, from+start
				break
			}
		}
	}
	return findings
}

// withQuotations returns an answer with nothing left in it but one stretch and what was quoted, each in its place.
func withQuotations(answer []rune, share outline.Share, findings []opinion.Finding) string {
	kept := slices.Repeat([]rune{'\n'}, len(answer))
	for _, f := range findings {
		copy(kept[f.Start:], answer[f.Start:f.End])
	}
	copy(kept[share.Start:], []rune(share.Text))
	return string(kept)
}

// placeFindings finds each quotation among the words of a stretch that starts at an offset, and reports whether all that
// earn credit are there.
func placeFindings(findings []opinion.Finding, words *doc.Doc, offset int) (opinions []evidence.Opinion, within bool) {
	opinions, within = make([]evidence.Opinion, len(findings)), true
	for i, f := range findings {
		opinions[i] = evidence.Opinion{Credit: f.Credit, Reason: f.Reason}
		for w := 0; words != nil && w < len(words.Words); w++ {
			word := doc.Span{First: w, End: w + 1}
			if start, end, _ := words.Original(word); offset+start < f.End && offset+end > f.Start {
				opinions[i].Support = opinions[i].Support.Join(word)
			}
		}
		within = within && (f.Credit == 0 || !opinions[i].Support.Empty())
	}
	return opinions, within
}
