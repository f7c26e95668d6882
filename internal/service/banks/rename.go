package banks

import (
	"maps"
	"slices"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/store"
)

// Rename gives students' past results their new ids. Where two students become one, the one who remains keeps their own
// result on an item that both have.
func Rename(tx *store.Tx, examID string, newIDs map[string]string) error {
	b, err := Of(tx, examID)
	if err != nil || !slices.ContainsFunc(b.Students, func(id string) bool { return newIDs[id] != "" }) {
		return err
	}
	var students []string
	results := map[string]map[string]float64{}
	for i, id := range b.Students {
		scores := map[string]float64{}
		if newID := newIDs[id]; newID != "" {
			id = newID
			maps.Copy(scores, b.Scores[i])
			maps.Copy(scores, results[id])
		} else {
			maps.Copy(scores, results[id])
			maps.Copy(scores, b.Scores[i])
		}
		if results[id] == nil {
			students = append(students, id)
		}
		results[id] = scores
	}
	b.Students, b.Scores = students, lists.Map(students, func(id string) map[string]float64 { return results[id] })
	return tx.SaveDocument(examID, DocumentName, b, time.Time{})
}
