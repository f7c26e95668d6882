package paper

import (
	"encoding/csv"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/internal/sharedtest"
)

func TestRealPapers(t *testing.T) {
	list, err := os.ReadFile(sharedtest.Path(t, "papers/expected.csv"))
	rows, csvErr := csv.NewReader(strings.NewReader(string(list))).ReadAll()
	if err != nil || csvErr != nil || len(rows) < 2 {
		t.Fatal(err, csvErr)
	}
	for _, row := range rows[1:] {
		want := func(column string) string { return row[slices.Index(rows[0], column)] }
		content, _ := os.ReadFile(sharedtest.Path(t, "papers/"+want("file"))) // an empty one is refused
		paper, err := Read(t.Context(), want("file"), strings.NewReader(string(content)))
		var keys []string
		total := 0.0
		for _, q := range paper.Questions {
			if total += q.MaxScore; slices.Contains([]grader.Type{grader.SingleChoice, grader.MultipleChoice, grader.TrueFalse}, q.Type) {
				keys = append(keys, strings.NewReplacer("√", "T", "×", "F").Replace(strings.Join(q.References, "")))
			}
		}
		sameTotal := want("total") == "" || want("total") == strconv.FormatFloat(total, 'f', -1, 64)
		if err != nil || strconv.Itoa(len(paper.Questions)) != want("questions") || !sameTotal || strings.Join(keys, " ") != want("keys") {
			t.Errorf("%s: %d questions, %v marks, keys %v, %v", want("file"), len(paper.Questions), total, keys, err)
		}
	}
}
