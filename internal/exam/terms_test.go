package exam

import (
	"encoding/csv"
	"os"
	"slices"
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/nlp"
)

// draftOf drafts from a model-written paper, and reads the terms that were model-labelled as worth keeping.
func draftOf(t *testing.T, segmenter *nlp.Segmenter, subject string) (proposed, wanted []string) {
	t.Helper()
	paper, paperErr := os.ReadFile("testdata/terms/" + subject + ".csv")
	labels, labelsErr := os.ReadFile("testdata/terms/" + subject + ".txt")
	rows, err := csv.NewReader(strings.NewReader(string(paper))).ReadAll()
	if paperErr != nil || labelsErr != nil || err != nil {
		t.Fatal(paperErr, labelsErr, err)
	}
	questions := lists.Map(rows[1:], func(row []string) Question {
		return Question{ID: row[0], Question: grader.Question{Text: row[1], References: row[3:]}}
	})
	terms, err := PaperTerms(segmenter, nil, questions)
	if err != nil {
		t.Fatal(err)
	}
	return terms.Terms(0), strings.Fields(string(labels))
}

func TestMostOfAPapersDraftIsWorthKeeping(t *testing.T) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	// The rules were made on the first four. Keep the last two out of sight when changing them.
	for _, subject := range []string{"chemistry", "history", "computing", "geography", "physics", "economics"} {
		proposed, wanted := draftOf(t, segmenter, subject)
		kept := float64(len(slices.DeleteFunc(slices.Clone(proposed), func(term string) bool { return !slices.Contains(wanted, term) })))
		precision, recall := kept/float64(len(proposed)), kept/float64(len(wanted))
		t.Logf("%s: %d proposed, of which %.0f%% are wanted; %.0f%% of the %d wanted are found", subject, len(proposed), 100*precision, 100*recall, len(wanted))
		if !(precision >= 0.75 && recall >= 0.45) {
			t.Errorf("%s: the draft is %v", subject, proposed)
		}
	}
}
