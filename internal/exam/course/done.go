package course

import (
	"maps"
	"slices"

	"zhubi/cdm"
)

// noteMet finds who has answered each text. A student counts even in a sitting that shows nothing of their mastery.
func (t *Term) noteMet() error {
	byText := map[string][]int{}
	for _, s := range t.sources {
		who, err := t.people.find(slices.Sorted(maps.Keys(s.Practised)))
		if err != nil {
			return err
		}
		for row, i := range s.students {
			who[s.Students[row].ID] = i
			for j, texts := range s.Wordings {
				for _, text := range texts {
					if !cdm.IsMissing(s.Data.Scores[row][j]) {
						byText[text] = append(byText[text], i)
					}
				}
			}
		}
		for id, i := range who {
			for _, text := range s.Practised[id] {
				byText[text] = append(byText[text], i)
			}
		}
	}
	t.met = map[string][]int{}
	for text, students := range byText {
		if key := keyOf(text); key != "" {
			t.met[key] = slices.Compact(slices.Sorted(slices.Values(append(students, t.met[key]...))))
		}
	}
	return nil
}

func (t *Term) hasMet(student int, text string) bool {
	_, met := slices.BinarySearch(t.met[keyOf(text)], student)
	return met
}
