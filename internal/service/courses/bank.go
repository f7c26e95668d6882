package courses

import (
	"cmp"
	"context"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/course"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const bankName = "bank"

// Bank counts what a course's practice bank holds.
type Bank struct {
	Items    int              `json:"items"`
	Labelled int              `json:"labelled" doc:"Items that name their knowledge points."`
	Results  int              `json:"results" doc:"How many times a student has done an item."`
	Warnings []refusal.Notice `json:"warnings"`
}

func listOf(tx *store.Tx, courseID string) (list analysis.BankList, err error) {
	err = tx.CourseDocument(courseID, bankName, &list)
	return list, err
}

func bankOf(tx *store.Tx, courseID string) (course.Bank, error) {
	list, err := listOf(tx, courseID)
	results, resultsErr := tx.CourseResults(courseID)
	return course.Bank{BankList: list, Results: results}, cmp.Or(err, resultsErr)
}

func count(tx *store.Tx, courseID string, list analysis.BankList, warnings []problem.Problem) (b Bank, err error) {
	b = Bank{Items: len(list.Items), Warnings: refusal.Notices(warnings)}
	for _, item := range list.Items {
		b.Labelled += min(1, len(item.Points))
	}
	if b.Results, err = tx.CountCourseResults(courseID); b.Results > MaxResults {
		err = courseFull.With(MaxResults, refusal.Term("results"))
	}
	return b, err
}

// Bank reads a course's practice bank, which is empty until one is set.
func (s *Service) Bank(ctx context.Context, a access.Actor, id string) (Bank, error) {
	return read(ctx, s, a, id, func(tx *store.Tx, c store.Course) (Bank, error) {
		list, err := listOf(tx, c.ID)
		if err != nil {
			return Bank{}, err
		}
		return count(tx, c.ID, list, nil)
	})
}

// SetBank replaces the practice bank. Results stay with the items that it still has: see [course.Bank.Replaced].
func (s *Service) SetBank(ctx context.Context, a access.Actor, id string, items banks.Items) (Bank, error) {
	return banks.ReadItems(ctx, s.files, a, id, items, func(list analysis.BankList, warnings []problem.Problem) (Bank, error) {
		return s.setBank(ctx, a, id, list, warnings)
	})
}

func (s *Service) setBank(ctx context.Context, a access.Actor, id string, list analysis.BankList, warnings []problem.Problem) (Bank, error) {
	return write(ctx, s, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) (Bank, error) {
		if len(list.Items) > MaxBankItems {
			return Bank{}, courseFull.With(MaxBankItems, refusal.Term("practice items"))
		}
		old, err := bankOf(tx, c.ID)
		if err != nil {
			return Bank{}, err
		}
		next := old.Replaced(list)
		if lost := len(old.Results) - len(next.Results); lost > 0 {
			warnings = append(warnings, resultsDropped.Problem(lost))
		}
		if err := cmp.Or(tx.SaveCourseDocument(c.ID, bankName, list), tx.DeleteCourseResults(c.ID), tx.AddCourseResults(c.ID, next.Results)); err != nil {
			return Bank{}, err
		}
		return count(tx, c.ID, list, warnings)
	})
}

// DeleteBank removes the practice bank with its results.
func (s *Service) DeleteBank(ctx context.Context, a access.Actor, id string) error {
	return s.db.Erased(ctx, s.change(ctx, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) error {
		return cmp.Or(tx.SaveCourseDocument(c.ID, bankName, analysis.BankList{}), tx.DeleteCourseResults(c.ID))
	}))
}

// ImportResults is [Service.AddResults] for a sheet of scores, as `zhubi diagnose` takes. It passes over columns that
// are not the bank's.
func (s *Service) ImportResults(ctx context.Context, a access.Actor, id string, file files.File) (Bank, error) {
	return banks.ReadResults(ctx, s.files, a, id, file, func(data cdm.Data, warnings []problem.Problem) (Bank, error) {
		return s.addResults(ctx, a, id, func(b course.Bank) ([]course.Result, []problem.Problem, error) { return b.ResultsIn(data, warnings) })
	})
}

// AddResults records that students have done items of the bank, which are then never recommended to them again.
func (s *Service) AddResults(ctx context.Context, a access.Actor, id string, results []course.Result) (Bank, error) {
	return s.addResults(ctx, a, id, func(course.Bank) ([]course.Result, []problem.Problem, error) {
		if results == nil {
			return nil, nil, refusal.MissingField.With("results")
		}
		if len(results) > limits.MaxBatch {
			return nil, nil, refusal.TooManyItems.With("results", limits.MaxBatch)
		}
		return results, nil, nil
	})
}

func (s *Service) addResults(ctx context.Context, a access.Actor, id string, find func(course.Bank) ([]course.Result, []problem.Problem, error)) (Bank, error) {
	return write(ctx, s, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) (Bank, error) {
		list, err := listOf(tx, c.ID)
		if err != nil {
			return Bank{}, err
		}
		bank := course.Bank{BankList: list}
		results, warnings, err := find(bank)
		for i := 0; i < len(results) && err == nil; i++ {
			results[i].StudentID = strings.TrimSpace(results[i].StudentID)
			err = limits.CheckName("student_id", results[i].StudentID, true)
		}
		if err == nil {
			results, err = bank.Checked(results)
		}
		if err == nil {
			err = tx.AddCourseResults(c.ID, results)
		}
		if err != nil {
			return Bank{}, err
		}
		return count(tx, c.ID, list, warnings)
	})
}

// DeleteResult takes back one result, so that the item can be recommended again.
func (s *Service) DeleteResult(ctx context.Context, a access.Actor, id, studentID, itemID string) error {
	return s.change(ctx, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) error {
		found, err := tx.DeleteCourseResult(c.ID, studentID, itemID)
		if err == nil && !found {
			err = noResult.With(studentID, itemID)
		}
		return err
	})
}

var (
	resultsDropped = refusal.New(refusal.Invalid, "results_dropped", "%d results are dropped, since the new bank lacks their items", "新题库里没有原来的一些题，这些题的 %d 条练习记录已删除")
	noResult       = refusal.New(refusal.NotFound, "result_not_found", "the student %q has no result on item %q", "学生 %s 没有题目 %s 的练习记录")
)
