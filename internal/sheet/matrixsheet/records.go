package matrixsheet

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/headings"
)

// ItemRecord is a practice item as a program gives it. Only the id is needed.
type ItemRecord struct {
	ID, Text, Type string
	MaxScore       *float64
	Points         []string
}

// BankListOf is [ReadBankList] for records.
func BankListOf(records []ItemRecord) (analysis.BankList, error) {
	list, points, seen := analysis.BankList{Texts: map[string]string{}}, pointList{}, map[string]bool{}
	for i, r := range records {
		item := cdm.Item{ID: strings.TrimSpace(r.ID)}
		kind, known := headings.ParseType(r.Type)
		switch {
		case item.ID == "":
			return list, badRecord(i, "has no id", "没有题号")
		case seen[item.ID]:
			return list, badRecord(i, "repeats the id of an earlier item", "的题号与前面的题重复")
		case r.MaxScore != nil && *r.MaxScore <= 0:
			return list, badRecord(i, "must have a max_score above 0", "的分值应大于 0")
		case !known:
			return list, badRecord(i, "must have the type objective or subjective", "的题型应是客观题或主观题")
		}
		seen[item.ID], item.MaxScore, item.Subjective = true, *cmp.Or(r.MaxScore, new(0.0)), kind == grader.Subjective
		for _, name := range r.Points {
			if name = strings.TrimSpace(name); name != "" {
				item.Points = append(item.Points, points.add(name))
			}
		}
		item.Points = slices.Compact(slices.Sorted(slices.Values(item.Points)))
		if text := strings.TrimSpace(r.Text); text != "" {
			list.Texts[item.ID] = text
		}
		list.Items = append(list.Items, item)
	}
	list.Points = points.names
	return list, nil
}

// ScoreRecord is one student's score on one item. A nil score is missing, not zero.
type ScoreRecord struct {
	StudentID, ItemID string
	Score             *float64
}

// ScoresOf is [Read] for records of scores alone. It refuses to make a matrix of more than mostCells.
func ScoresOf(records []ScoreRecord, mostCells int) (cdm.Data, []problem.Problem, error) {
	var s scoreSheet
	rows, columns, given := map[string]int{}, map[string]int{}, map[[2]int]float64{}
	for n, r := range records {
		student, item := strings.TrimSpace(r.StudentID), strings.TrimSpace(r.ItemID)
		switch {
		case student == "" || item == "":
			return cdm.Data{}, nil, badRecord(n, "needs a student_id and an item_id", "缺少学号或题号")
		case r.Score == nil:
			continue
		case *r.Score < 0:
			return cdm.Data{}, nil, badRecord(n, "has a score below 0", "的得分小于 0")
		}
		if _, known := rows[student]; !known {
			rows[student], s.students = len(s.students), append(s.students, student)
		}
		if _, known := columns[item]; !known {
			columns[item], s.items = len(s.items), append(s.items, itemRow{Item: cdm.Item{ID: item}})
		}
		cell := [2]int{rows[student], columns[item]}
		if earlier, repeat := given[cell]; repeat && earlier != *r.Score {
			return cdm.Data{}, nil, badRecord(n, "gives the student a second score on the item", "与这名学生此题的另一个得分不一致")
		}
		given[cell] = *r.Score
	}
	if len(rows)*len(columns) > mostCells {
		return cdm.Data{}, nil, tooManyCells.At(problem.Place{}, mostCells)
	}
	for range rows {
		s.cells = append(s.cells, slices.Repeat([]float64{cdm.Missing()}, len(columns)))
	}
	for cell, score := range given {
		s.cells[cell[0]][cell[1]] = score
	}
	var warn sheet.Warnings
	for j := range s.items {
		if err := s.settle(j, &warn); err != nil {
			return cdm.Data{}, nil, err
		}
	}
	return cdm.Data{Students: s.students, Items: plainItems(s.items), Scores: s.cells}, warn.List(), nil
}

func badRecord(index int, english, chinese string) error {
	return faultyRecord.At(problem.Place{}, index+1, problem.Wording{English: english, Chinese: chinese})
}

var (
	faultyRecord = problem.NewKind("bad_record", "record %d %s", "第 %d 条记录%s")
	tooManyCells = problem.NewKind("too_many", "students times items may be at most %d", "学生数乘题数不能超过 %d")
)
