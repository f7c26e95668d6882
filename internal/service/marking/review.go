package marking

import (
	"cmp"
	"context"
	"slices"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Show chooses among a question's groups.
type Show = store.Show

// The choices. ShowUnmarked is the default.
const (
	ShowUnmarked = store.ShowUnmarked
	ShowFlagged  = store.ShowFlagged
	ShowMarked   = store.ShowMarked
	ShowAll      = store.ShowAll
)

// GivenMark is a mark with who gave it.
type GivenMark = store.GivenMark

// MarkCount is how many of a group's members have one mark from one teacher.
type MarkCount = store.MarkCount

// Group is near-identical answers to one question. [scores.Service.List] lists its members.
type Group struct {
	store.Group
	Marks      []MarkCount  `json:"marks,omitempty" doc:"The marks that members have, with who gave them."`
	Teaches    bool         `json:"teaches" doc:"Marking it would teach the machine the most."`
	Suggestion *Suggestion  `json:"suggestion,omitempty" doc:"What the marks so far make of the example, if it is unmarked."`
	Example    scores.Score `json:"example" doc:"The member most in need of a mark, or a marked one when marked groups are asked for."`
}

// Review is one page of a question's answers.
type Review struct {
	Question exams.QuestionProgress `json:"question"`
	Outlook  Outlook                `json:"outlook"`
	paging.List[Group]
}

// Review lists a question's groups, the most worth marking first: those that would teach the most, those that only a
// person can settle, and then those whose suggestions are likeliest to be wrong. The order changes with every mark, so
// to work through it, ask for the first page. The groups named in except are left out.
func (s *Service) Review(ctx context.Context, a access.Actor, examID, questionID string, show Show, page paging.Page, except ...string) (Review, error) {
	if show = cmp.Or(show, ShowUnmarked); !slices.Contains([]Show{ShowUnmarked, ShowFlagged, ShowMarked, ShowAll}, show) {
		return Review{}, refusal.BadChoice.With("show", "unmarked, flagged, marked, all")
	}
	found, err := s.survey(ctx, a, examID, questionID, pagePatience)
	// Marking goes on without suggestions on a server that lacks the exam's model.
	if err != nil && !modelhost.IsModelMissing(err) {
		return Review{}, err
	}
	return papers.ReadScores(ctx, s.papers, a, examID, questionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Review, error) {
		inHand, err := withColleagues(tx, e, pinned, questionID, s.db.Now())
		if err != nil {
			return Review{}, err
		} else if show == ShowUnmarked || show == ShowFlagged {
			except = slices.Concat(except, inHand)
		}
		left := lists.Set(except)
		q, err := pinned.Question(questionID)
		tallies, talliesErr := tx.Tallies(e.ID)
		all, groupsErr := tx.Groups(e.ID, questionID, show)
		if all = slices.DeleteFunc(all, func(g store.Group) bool { return left[g.Name] }); show != ShowMarked {
			all = found.queue(all, show)
		}
		groups, pageErr := paging.OfSlice(page, all)
		if err := cmp.Or(err, talliesErr, groupsErr, pageErr); err != nil {
			return Review{}, err
		}
		list, err := paging.Convert(groups, func(g store.Group) (Group, error) {
			member, err := tx.Member(e.ID, questionID, g.Name, show == ShowMarked)
			if err != nil {
				return Group{}, err
			}
			group, err := describe(tx, e.ID, pinned, g, member)
			if at := found.places[g.Name]; member.Mark == nil {
				group.Teaches, group.Suggestion = at.teaches, at.suggestion
			}
			return group, err
		})
		return Review{exams.QuestionProgress{Question: q, Tally: tallies[questionID]}, found.Outlook, list}, err
	})
}

// GroupOf reads the group that an answer is in, with that answer as its example.
func (s *Service) GroupOf(ctx context.Context, a access.Actor, examID string, cell scores.Cell) (Group, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, cell.QuestionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Group, error) {
		member, err := scores.AnswerAt(tx, e.ID, cell)
		if err != nil {
			return Group{}, err
		}
		g, err := tx.Group(e.ID, cell.QuestionID, member.Group)
		if err != nil {
			return Group{}, err
		}
		return describe(tx, e.ID, pinned, g, member)
	})
}

func describe(tx *store.Tx, examID string, pinned *papers.Paper, g store.Group, example store.Answer) (group Group, err error) {
	group.Group = g
	if group.Example, err = scores.ToMark(tx, examID, pinned, example); err == nil && g.Marked > 0 {
		group.Marks, err = tx.MarkCounts(examID, example.QuestionID, g.Name)
	}
	return group, err
}
