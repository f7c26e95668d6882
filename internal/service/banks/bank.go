package banks

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// DocumentName is what an exam keeps its bank under.
const DocumentName = "bank"

// Stored is an exam's practice items, with any past results on them.
type Stored struct {
	analysis.BankList
	// Scored are the items with results, and Scores has a row for each of Students, by item's id.
	Scored   []cdm.Item
	Students []string
	Scores   []map[string]float64
}

// Bank counts what an exam's practice bank holds.
type Bank struct {
	Items    int              `json:"items"`
	Labelled int              `json:"labelled" doc:"Items that name their knowledge points."`
	Students int              `json:"students" doc:"Students with past results."`
	Warnings []refusal.Notice `json:"warnings"`
}

func (b Stored) view(warnings []problem.Problem) Bank {
	view := Bank{Students: len(b.Students), Warnings: refusal.Notices(warnings)}
	for _, item := range b.items() {
		view.Items, view.Labelled = view.Items+1, view.Labelled+min(1, len(item.Points))
	}
	return view
}

// items joins the listed items with those that only have results.
func (b Stored) items() []cdm.Item {
	if joined := analysis.NewPracticeBank(b.BankList, analysis.BankResults{Data: cdm.Data{Items: b.Scored}}, nil); joined != nil {
		return joined.Items
	}
	return nil
}

// Of returns an empty bank if the exam has none.
func Of(tx *store.Tx, examID string) (b Stored, err error) {
	if err = tx.Document(examID, DocumentName, &b); errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return b, err
}

// Practice returns nil for an empty bank.
func (b Stored) Practice(questions []exam.Question) *analysis.PracticeBank {
	scores := lists.Map(b.Scores, func(row map[string]float64) []float64 {
		return lists.Map(b.Scored, func(item cdm.Item) float64 {
			if score, answered := row[item.ID]; answered {
				return score
			}
			return cdm.Missing()
		})
	})
	return analysis.NewPracticeBank(b.BankList, analysis.BankResults{Data: cdm.Data{Items: b.Scored, Students: b.Students, Scores: scores}}, questions)
}

// Get reads an exam's practice bank, which is empty until one is set.
func (s *Service) Get(ctx context.Context, a access.Actor, examID string) (Bank, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Bank, error) {
		b, err := Of(tx, e.ID)
		return b.view(nil), err
	})
}

// editBank refuses a bank that does not fit the paper. It is allowed on a finalised exam, since it changes no score.
func (s *Service) editBank(ctx context.Context, a access.Actor, examID string, read []problem.Problem, edit func(*Stored)) (Bank, error) {
	var questions []exam.Question
	var options analysis.Options
	err := s.scores.WithSitting(ctx, examID, func(st *scores.Sitting) error {
		questions, options = st.Compiled.Questions(), analysis.Options{Ontology: st.Kit.Ontology, Segmenter: st.Kit.Segmenter()}
		return nil
	})
	if err != nil {
		return Bank{}, access.NoExam.IfMissing(err)
	}
	return access.LockExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Bank, error) {
		b, err := Of(tx, e.ID)
		if err != nil {
			return Bank{}, err
		}
		if edit(&b); len(b.Students)*len(b.items()) > limits.MaxBankCells {
			return Bank{}, refusal.TooManyItems.With("students times items", limits.MaxBankCells)
		}
		// Results are read without the bank, which may well give the full marks that their reader missed.
		warnings := slices.DeleteFunc(slices.Clone(read), func(p problem.Problem) bool {
			return p.Code == "max_score_assumed" && slices.ContainsFunc(b.Items, func(item cdm.Item) bool { return item.ID == p.Args[0] && item.MaxScore > 0 })
		})
		unlisted, err := b.dropUnlisted(questions)
		options.Bank = b.Practice(questions)
		unused, checkErr := analysis.CheckBank(questions, options)
		if err := cmp.Or(err, checkErr); err != nil {
			return Bank{}, err
		}
		return b.view(slices.Concat(warnings, unlisted, unused)), tx.SaveDocument(e.ID, DocumentName, b, time.Time{})
	})
}

// dropUnlisted leaves out the results on items that a bank with wordings lacks, which would be recommended as blanks.
func (b *Stored) dropUnlisted(questions []exam.Question) ([]problem.Problem, error) {
	if len(b.Texts) == 0 {
		return nil, nil
	}
	known := map[string]bool{}
	for _, item := range b.Items {
		known[strings.ToLower(item.ID)] = true
	}
	for _, q := range questions {
		known[strings.ToLower(q.ID)] = true
	}
	var dropped []string
	b.Scored = slices.DeleteFunc(slices.Clone(b.Scored), func(item cdm.Item) bool {
		if !known[strings.ToLower(item.ID)] {
			dropped = append(dropped, item.ID)
		}
		return !known[strings.ToLower(item.ID)]
	})
	switch names := problem.SomeOf(dropped, problem.MostListed); {
	case dropped == nil:
		return nil, nil
	case len(b.Scored) == 0:
		return nil, noListedResults.With(names)
	default:
		return []problem.Problem{unlistedResults.Problem(names)}, nil
	}
}

// Set replaces the practice that can be recommended. The results on an earlier list go with it, since the same ids may
// now name other items.
func (s *Service) Set(ctx context.Context, a access.Actor, examID string, items Items) (Bank, error) {
	return ReadItems(ctx, s.files, a, examID, items, func(list analysis.BankList, warnings []problem.Problem) (Bank, error) {
		return s.editBank(ctx, a, examID, warnings, func(b *Stored) {
			if len(b.Items) > 0 {
				*b = Stored{}
			}
			b.BankList = list
		})
	})
}

// Delete removes the practice bank with its results.
func (s *Service) Delete(ctx context.Context, a access.Actor, examID string) error {
	return s.db.Erased(ctx, access.ErrorOf(access.LockExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (access.None, error) {
		_, err := tx.DeleteDocument(e.ID, DocumentName)
		return access.None{}, err
	})))
}

// SetResults replaces the past results on the bank's items, from a sheet of scores as `zhubi diagnose` takes.
func (s *Service) SetResults(ctx context.Context, a access.Actor, examID string, file files.File) (Bank, error) {
	return ReadResults(ctx, s.files, a, examID, file, func(data cdm.Data, warnings []problem.Problem) (Bank, error) {
		return s.setResults(ctx, a, examID, data, warnings)
	})
}

func (s *Service) setResults(ctx context.Context, a access.Actor, examID string, data cdm.Data, warnings []problem.Problem) (Bank, error) {
	rows := lists.Map(data.Scores, func(scores []float64) map[string]float64 {
		row := map[string]float64{}
		for i, score := range scores {
			if !math.IsNaN(score) {
				row[data.Items[i].ID] = score
			}
		}
		return row
	})
	return s.editBank(ctx, a, examID, warnings, func(b *Stored) { b.Scored, b.Students, b.Scores = data.Items, data.Students, rows })
}

// Forget deletes a student's past results, and reports whether there were any.
func Forget(tx *store.Tx, examID, studentID string) (bool, error) {
	b, err := Of(tx, examID)
	i := slices.Index(b.Students, studentID)
	if err != nil || i < 0 {
		return false, err
	}
	b.Students, b.Scores = slices.Delete(b.Students, i, i+1), slices.Delete(b.Scores, i, i+1)
	return true, tx.SaveDocument(examID, DocumentName, b, time.Time{})
}

var (
	unlistedResults = refusal.New(refusal.Invalid, "results_unlisted", "the results on %s are left out, since the bank has no such items", "题库里没有 %s，这些题的成绩没有导入")
	noListedResults = refusal.New(refusal.Invalid, "results_unlisted", "the results are on %s, none of which is in the bank; use the bank's ids as headers", "成绩表里的题（%s）都不在题库里，请用题库的题号作表头")
)
