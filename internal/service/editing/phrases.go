package editing

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// Phrase is another way to earn a scoring point.
type Phrase struct {
	Point   string `json:"point" doc:"The point's text, as a score or the rubric gives it."`
	Phrase  string `json:"phrase"`
	Version string `json:"version" doc:"The version of the question as edited."`
}

// AcceptPhrase edits a question so that a phrase earns one of its points. Stored scores wait for a regrade.
func (s *Service) AcceptPhrase(ctx context.Context, a access.Actor, examID, questionID string, p Phrase) (Paper, error) {
	if err := access.Authorize(ctx, s.db, a, examID, access.CanEdit); err != nil {
		return Paper{}, err
	}
	kit, c, err := s.compileDraft(ctx, a, examID, questionID)
	if err != nil {
		return Paper{}, err
	}
	phrase := strings.Join(strings.Fields(p.Phrase), " ")
	q, err := withPhrase(ctx, kit, c, p.Point, phrase)
	if q.Version = p.Version; err != nil {
		// A refusal waits for the transaction, where a repeated request finds its first reply instead.
		return s.editQuestions(ctx, a, examID, nil, nil, func(*papers.Paper, []grading.Question) error { return err })
	}
	return s.editQuestions(ctx, a, examID, []grading.Question{q}, nil, putQuestion(q.Version), func(tx *store.Tx, e store.Exam, saved grading.Compiled) error {
		return papers.NotePhrase(tx, e.ID, a.User.ID, papers.AcceptedPhrase{Text: phrase, Clock: e.Clock, Before: c.Given[0], After: saved.Given[0].Version})
	})
}

// leastSubstance is the fewest characters of weight in a phrase. One alone turns up inside unrelated words.
const leastSubstance = 2

// tells reports whether a phrase could tell a right answer from a wrong one. Function words, a lone character, giving
// up and the question's own words are found in both.
func tells(segmenter *nlp.Segmenter, phrase, question string) bool {
	words, substance := lexicon.Default(), 0
	for _, token := range segmenter.Tokens(nlp.Normalise(phrase), nil) {
		if token.Kind != nlp.Punctuation && words.Class(token.Text)&(lexicon.Stop|lexicon.Light|lexicon.Negator) == 0 {
			substance += token.End - token.Start
		}
	}
	whole := nlp.Fold(strings.TrimFunc(phrase, unicode.IsPunct))
	return substance >= leastSubstance && words.Class(whole)&lexicon.NoAnswer == 0 && !strings.Contains(nlp.Fold(question), whole)
}

// A scheme holds narrow brackets, and prints wide ones.
var lastVariants = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(（]或([^()（）]*)[)）]$`) })

// withPhrase tries the phrase as a variant of the point, which combines with other variants, and then as another way to
// answer the point's part. It keeps the first that makes the phrase earn the point.
func withPhrase(ctx context.Context, kit *grading.Toolkit, c grading.Compiled, pointText, phrase string) (grading.Question, error) {
	if err := limits.CheckName("phrase", phrase, true); err != nil {
		return grading.Question{}, err
	}
	for _, asVariant := range []bool{true, false} {
		r := rubricOf(c)
		// A point's variants are no part of its name, since stored scores may be from before some were added.
		at := slices.IndexFunc(r.Points, func(p RubricPoint) bool { return withoutVariants(p.Text) == withoutVariants(pointText) })
		if at < 0 {
			return grading.Question{}, noPoint.With()
		}
		if !tells(kit.Segmenter(), phrase, r.Question.Text) {
			return grading.Question{}, commonPhrase.With()
		}
		place := r.Points[at]
		part := &r.Schemes[place.Reference][place.Part]
		way := part.Ways[place.Way]
		switch point := &way.Points[place.Position]; {
		case !asVariant:
			way.Points = slices.Clone(way.Points)
			way.Points[place.Position].Text = phrase
			part.Ways = append(part.Ways, way)
		case strings.ContainsAny(phrase, `或、;；/|()（）"`):
			// These would cut the phrase into pieces, each of which earned the point.
			continue
		case lastVariants().MatchString(point.Text):
			point.Text = strings.TrimSuffix(point.Text, ")") + "、" + phrase + ")"
		default:
			point.Text += "(或" + phrase + ")"
		}
		edited, err := kit.Compile(ctx, []grading.Question{r.question()})
		if err != nil {
			return grading.Question{}, err
		}
		results, err := edited.Marker(r.Question.ID).Grade(ctx, part.Leaf.Numbered(phrase))
		if err != nil {
			return grading.Question{}, err
		}
		if len(edited.Warnings()) <= len(c.Warnings()) && slices.ContainsFunc(results[0].Points, func(p grader.Point) bool {
			return p.Reason == why.Matched && strings.Contains(nlp.Fold(p.Text), nlp.Fold(strings.TrimRight(phrase, "。.；;")))
		}) {
			return r.question(), nil
		}
	}
	return grading.Question{}, uselessPhrase.With()
}

func withoutVariants(text string) string { return lastVariants().ReplaceAllString(text, "") }

var (
	noPoint       = refusal.New(refusal.Invalid, "point_not_found", "the question, as edited, has no such scoring point", "本题当前的评分标准中没有这个得分点")
	commonPhrase  = refusal.New(refusal.Invalid, "phrase_not_usable", "wrong answers would hold the phrase too; choose a fuller one that is not in the question", "这段表述太短、太常见或出自题干，答错的学生也会写到。请选取更完整的表述，或直接评分")
	uselessPhrase = refusal.New(refusal.Invalid, "phrase_not_usable", "the phrase would not earn the point; choose a fuller one, or mark the answer", "这段表述无法作为该得分点的另一种说法，请选取更完整的表述，或直接评分")
)
