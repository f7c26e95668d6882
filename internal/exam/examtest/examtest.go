// Package examtest makes papers, scores and analyses for tests.
package examtest

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/nlp"
	"zhubi/ontology"
)

// Analyse gives an analyser all the scores at once.
func Analyse(ctx context.Context, questions []exam.Question, scores iter.Seq[exam.Score], options analysis.Options) (*analysis.Analysis, error) {
	analyser := analysis.NewAnalyser(questions, options)
	for score := range scores {
		analyser.Add(score)
	}
	return analyser.Finish(ctx)
}

func OntologyOf(t *testing.T, text string) *ontology.Ontology {
	t.Helper()
	pack, err := ontology.Read(strings.NewReader(text), "test", nil)
	if err != nil {
		t.Fatal(err)
	}
	return ontology.New(pack)
}

// Course is Turtle for some concepts and the statements about them.
func Course(concepts, statements string) string {
	text := "@prefix : <http://example.org/> . @prefix d: <http://purl.org/dc/terms/> . @prefix s: <http://www.w3.org/2004/02/skos/core#> .\n"
	for _, name := range strings.Fields(concepts) {
		text += fmt.Sprintf(":%s a s:Concept ; s:prefLabel %q .\n", name, name)
	}
	return text + statements
}

// QuestionsOn makes a one-mark question for each list of knowledge points.
func QuestionsOn(points ...string) []exam.Question {
	questions := QuestionsWorth(slices.Repeat([]float64{1}, len(points))...)
	for i := range questions {
		questions[i].KnowledgePoints = strings.Fields(points[i])
	}
	return questions
}

var sharedGrader = sync.OnceValues(func() (*grader.Grader, error) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		return nil, err
	}
	return grader.New(grader.Config{Segmenter: segmenter})
})

func PaperOf(t *testing.T, questions ...exam.Question) (*exam.Paper, error) {
	t.Helper()
	g, err := sharedGrader()
	if err != nil {
		t.Fatal(err)
	}
	return exam.NewPaper(context.Background(), g, questions)
}

func PaperWithParts(t *testing.T, reference string) *exam.Paper {
	t.Helper()
	paper, err := PaperOf(t, exam.Question{ID: "7", Question: grader.Question{MaxScore: 8, References: []string{reference},
		Text: "（1）电压的单位是____。（2分）（2）短路有哪些危害？（6分）"}})
	if err != nil {
		t.Fatal(err)
	}
	return paper
}

// In a table of marks, these stand for answers with no score.
const (
	UnscoredMark = -1
	AbsentMark   = -2
)

func QuestionsWorth(marks ...float64) []exam.Question {
	questions := make([]exam.Question, len(marks))
	for i, full := range marks {
		questions[i] = exam.Question{ID: fmt.Sprint(i + 1), Question: grader.Question{MaxScore: full, Type: grader.Subjective}}
	}
	return questions
}

// ScoresFrom makes scores from a row of marks for each student.
func ScoresFrom(questions []exam.Question, rows [][]float64) (scores []exam.Score) {
	for s, row := range rows {
		for i, mark := range row {
			score := exam.Score{Status: exam.Auto, Type: questions[i].Type, MaxScore: questions[i].MaxScore}
			score.Answer = exam.Answer{Student: exam.Student{ID: fmt.Sprint("s", s)}, QuestionID: questions[i].ID}
			switch mark {
			case UnscoredMark:
				score.Status, score.NeedsReview = exam.Unscored, true
			case AbsentMark:
				score.Status = exam.Absent
			default:
				score.Score = mark
			}
			scores = append(scores, score)
		}
	}
	return scores
}

func Analysed(t *testing.T, questions []exam.Question, scores []exam.Score, options analysis.Options) *analysis.Analysis {
	t.Helper()
	analysis, err := Analyse(t.Context(), questions, slices.Values(scores), options)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func AnalysedMarks(t *testing.T, questions []exam.Question, rows [][]float64) *analysis.Analysis {
	t.Helper()
	return Analysed(t, questions, ScoresFrom(questions, rows), analysis.Options{})
}

// The totals are 10, 9, 6, 6, 4, 3 and 0, and the groups have two students each.
var WorkedMarks = [][]float64{{2, 3, 5}, {2, 3, 4}, {2, 1, 3}, {0, 2, 4}, {2, 0, 2}, {0, 2, 1}, {0, 0, 0}}
