package typed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

var (
	wholeChoice    = source.Pattern(`^(?:故?选\s*:?)?[\s(\[【_]*([A-J](?:[\s,、]*[A-J])*)[\s)\]】_。.;,]*$`)
	leadingChoice  = source.Pattern(`^(?:故?选\s*:?)?[\s(\[【_]*([A-J]+(?:[,、][A-J]\b)*)(?:$|[^A-Za-z\d])`)
	choiceRule     = source.Pattern(`^[A-J]\s*或\s*[A-J]|[A-J]\s*项?\s*[给得]\s*\d`)
	chosenAtLast   = source.Pattern(`(?:^|故|所以|因此|本题|应)选择?\s*:?\s*([A-J]+)\b|(?:答案|正确选项)[应是为选:\s]+([A-J]+)\b`)
	leadingTick    = source.Pattern(`^[\s(\[【_]*(` + layout.Verdicts + `|不正确|不对|[是否]|(?i:true|false|[TFXYNV]))(?:$|[\s)\]】_。.,;:(])`)
	givenAtLast    = source.Pattern(`答案[为是]\s*:?\s*(.+)`)
	seeAnalysis    = source.Pattern(`^\(?(?:答案|证明)?详?见(?:试题)?(?:解析|详解|解答)\)?[。.]?$`)
	formulaPicture = source.Pattern(`[^\s>] *<img |> *[^\s<]`)
	topicName      = source.Pattern(`[^\s,;、。]{2,30}`)
)

func (r *reader) lastMatch(p func() *regexp.Regexp, spans []source.Span) source.Span {
	if matches := r.FindAll(p, spans...); matches != nil {
		return matches[len(matches)-1].First()
	}
	return source.Span{}
}

func (r *reader) stemOf(q *question) string {
	slices.SortStableFunc(q.edits, func(a, b source.Edit) int { return a.Start - b.Start })
	// Lines that are only a rule are room to write in, unless they are all the blanks there are.
	stem := slices.DeleteFunc(slices.Clone(q.stem), func(s source.Span) bool {
		return s.Empty() || q.rules.form != layout.BlankForm && r.Trim(s, "_").Empty()
	})
	return r.Render(stem, q.edits)
}

// finish makes the question that the grader takes. What cannot be a key of its type is left out, with a warning.
func (r *reader) finish(q *question) exam.Question {
	done := exam.Question{ID: q.id, Optional: q.rules.optional}
	done.Text, done.Material, done.MaxScore = r.stemOf(q), r.Render(q.material, r.underlining(q.material)), q.marks
	if q.passage != nil {
		done.Material = strings.TrimSpace(r.Render(q.passage.spans, r.underlining(q.passage.spans)) + "\n" + done.Material)
	}
	for _, o := range q.options {
		var edits []source.Edit
		if q.showsUnderlining {
			edits = r.underlining(o.Text)
		}
		done.Text += "\n" + string(rune(o.Letter)) + ". " + r.Render(o.Text, edits)
	}
	done.Text = strings.TrimSpace(done.Text)
	for _, m := range r.FindAll(topicName, q.topics...) {
		done.KnowledgePoints = append(done.KnowledgePoints, r.Written(m[0]))
	}
	var reference string
	if done.Type, reference = r.shortKey(q); done.Type == "" {
		done.Type, reference = r.longKey(q, done.Text)
	}
	if partial := q.rules.partial; done.Type == grader.MultipleChoice && partial != nil && *partial <= done.MaxScore {
		done.PartialScore = partial
	}
	if q.key.rank == layout.OwnAnswer {
		q.doubt(studentsKey)
	}
	if reference != "" && r.isUsable(q, &done, reference) {
		done.References = []string{reference}
	} else {
		r.claim(reading.PassedOver, q, q.key.spans()...)
		q.key.pieces = nil
	}
	return done
}

// only narrows a question's key to one span, and returns its text.
func (r *reader) only(q *question, s source.Span) string {
	q.key.pieces = []keyPiece{{spans: []source.Span{s}}}
	return r.Written(s)
}

// longKey reads the key of blanks or of a written question, and leaves the type to the grader unless the heading settles it.
func (r *reader) longKey(q *question, text string) (grader.Type, string) {
	key := r.keyOrAnalysis(q)
	if q.key.rank == layout.Scheme && !r.Has(layout.StatesMarks, key...) {
		return "", "" // a note for markers is no answer
	}
	hasParts := r.Has(layout.SubQuestion, q.stem...)
	if given := r.lastMatch(givenAtLast, key); q.rules.form == layout.BlankForm && q.key.rank < layout.Answer && !given.Empty() && !hasParts {
		r.only(q, r.Trim(given, "。."))
	}
	reference := r.joinKey(q)
	switch inferred := grader.Type(objective.Infer(text, []string{reference})); {
	case q.rules.form == layout.BlankForm && !hasParts, q.inPassage:
		return grader.FillBlank, reference
	case q.rules.form == layout.WrittenForm && inferred != "" && inferred != grader.FillBlank:
		return grader.Subjective, reference
	case q.rules.form == layout.VerdictForm && reference == "":
		return grader.TrueFalse, ""
	}
	return "", reference
}

// keyOrAnalysis makes the explanation the key of a question whose key is missing or only points to it.
func (r *reader) keyOrAnalysis(q *question) []source.Span {
	key := q.key.spans()
	if len(q.key.analysis) == 0 || len(key) > 1 || len(key) == 1 && !r.Has(seeAnalysis, key[0]) {
		return key
	}
	if len(key) == 0 {
		q.doubt(analysisAsKey)
	}
	q.key.rank, q.key.pieces = layout.Analysis, []keyPiece{{spans: q.key.analysis}}
	return q.key.analysis
}

// joinKey writes a key's pieces as one reference: blanks parted by ；, and sub-questions under their numbers.
func (r *reader) joinKey(q *question) string {
	var text strings.Builder
	for i, piece := range q.key.pieces {
		spans := slices.Clone(piece.spans)
		spans[0].Start, spans[len(spans)-1].End = r.Trim(spans[0], "_").Start, r.Trim(spans[len(spans)-1], "_;").End
		if spans[0].Empty() {
			continue
		}
		switch {
		case len(q.key.pieces) > 1 && !piece.part.Empty() && !r.Has(layout.SubQuestion, spans[0]):
			text.WriteString("\n（" + r.Text(piece.part) + "）")
		case i > 0:
			text.WriteString("；")
		}
		text.WriteString(r.Render(spans, r.keyEdits(q, spans)))
	}
	return strings.TrimSpace(text.String())
}

var (
	blankLabel    = source.Pattern(`第\s*[一二三四五六七八九十\d]+\s*空\s*:\s*`)
	tickThenWords = source.Pattern(`^(?:([√✓✔])|[×✗✘])[\s。.,;]*`)
)

// keyEdits takes 第一空： out of a key, and writes a tick or a cross before a reason as the word that students write.
func (r *reader) keyEdits(q *question, spans []source.Span) (edits []source.Edit) {
	if m := r.Find(tickThenWords, spans[0]); m != nil && q.rules.form == layout.WrittenForm && r.Has(layout.EmptyBracket, q.stem...) {
		edits = append(edits, source.Edit{Span: m[0], With: map[bool]string{true: "错误。", false: "正确。"}[m[1].Empty()]})
	}
	for _, m := range r.FindAll(blankLabel, spans...) {
		edits = append(edits, source.Edit{Span: m[0], With: ""})
	}
	return edits
}

// isUsable checks a reference as the grader will, so that one bad key does not have the whole paper refused.
func (r *reader) isUsable(q *question, done *exam.Question, reference string) bool {
	isObjective := done.Type != "" && done.Type != grader.Subjective
	switch {
	case utf8.RuneCountInString(reference) > grader.MaxReferenceLength:
		q.doubt(keyTooLong, grader.MaxReferenceLength)
		return false
	case exam.PictureTag.MatchString(reference):
		q.doubt(pictureInKey)
		// A figure leaves a written key its sense; formulas that are pictures do not.
		return !isObjective && len(formulaPicture().FindAllString(reference, 2)) < 2
	}
	tree := outline.Read(outline.Question{Text: done.Text, References: []string{reference}, Marks: done.MaxScore, Type: objective.Kind(done.Type)})
	if root := tree.Root; root.Parts != nil || root.Type == outline.Subjective || len(root.Keys()) == 0 {
		return true
	} else if _, err := objective.Compile(root.Type, root.Prompt, root.Keys(), objective.Options{}); err == nil {
		return true
	}
	if done.Type == grader.FillBlank {
		q.doubt(blanksDiffer)
		done.Type = ""
		return r.isUsable(q, done, reference)
	}
	q.doubt(keyUnreadable, excerpt(reference))
	return false
}

func excerpt(text string) string { return fmt.Sprintf("%.30s", text) }
