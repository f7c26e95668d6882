package markers

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/store"
)

// Progress says how far the marking of a question that is shared out has come.
type Progress struct {
	QuestionID string `json:"question_id"`
	Plan
	LimitNow *float64     `json:"effective_limit,omitempty" doc:"The limit, or its default."`
	Stages   store.Stages `json:"stages"`
	People   []Person     `json:"people" doc:"The markers and then the arbiters, with anyone who has marked and is no longer assigned."`
	Withheld bool         `json:"withheld,omitempty" doc:"The figures are left out, because you have answers to mark blind."`
}

// Person is one colleague's work on a question.
type Person struct {
	Name     string    `json:"name"`
	Duty     Duty      `json:"duty" enum:"marker,arbiter"`
	Assigned bool      `json:"assigned"`
	Disabled bool      `json:"disabled,omitempty"`
	Marked   int       `json:"marked" doc:"Answers marked."`
	Holding  int       `json:"holding" doc:"Answers in hand."`
	LastAt   time.Time `json:"last_marked_at,omitzero"`
	Figures  *Figures  `json:"figures,omitempty"`

	userID string
}

// Overview lists the questions that are shared out, in the paper's order.
func (s *Service) Overview(ctx context.Context, a access.Actor, examID string) ([]Progress, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) ([]Progress, error) {
		plans, err := tx.Plans(e.ID)
		pinned, paperErr := s.papers.Get(tx, e.PinnedID)
		if err := cmp.Or(err, paperErr); err != nil {
			return nil, err
		}
		slices.SortFunc(plans, func(p, q store.Plan) int { return pinned.Position(p.QuestionID) - pinned.Position(q.QuestionID) })
		list, err := paging.Convert(paging.List[store.Plan]{Items: plans}, func(p store.Plan) (Progress, error) {
			r, err := s.roundOf(tx, e, p)
			if err != nil {
				return Progress{}, err
			}
			return s.progress(r, a)
		})
		return list.Items, err
	})
}

// Progress is [Service.Overview] for one question.
func (s *Service) Progress(ctx context.Context, a access.Actor, examID, questionID string) (Progress, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Progress, error) {
		r, err := s.roundAt(tx, e, questionID)
		if err != nil {
			return Progress{}, err
		}
		return s.progress(r, a)
	})
}

func (s *Service) progress(r *round, a access.Actor) (Progress, error) {
	stages, err := r.tx.Stages(r.Round)
	blind, blindErr := s.papers.BlindQuestions(r.tx, a, r.exam)
	withheld := slices.Contains(blind, r.QuestionID)
	votes, votesErr := r.tx.Votes(r.ExamID, r.QuestionID)
	people, peopleErr := r.people(votes)
	p := Progress{QuestionID: r.QuestionID, Plan: Plan{Rules: r.Rules}, Stages: stages, People: people, Withheld: withheld}
	if r.Mode.Blind() {
		p.LimitNow = new(r.limit())
	}
	for i, person := range people {
		switch {
		case person.Assigned && person.Duty == Marker:
			p.Markers = append(p.Markers, person.Name)
		case person.Assigned:
			p.Arbiters = append(p.Arbiters, person.Name)
		}
		if !withheld && person.Marked > 0 {
			people[i].Figures = r.figures(votes, person.userID, person.Duty)
		}
	}
	return p, errors.Join(err, blindErr, votesErr, peopleErr)
}

func (r *round) people(votes []store.Vote) (people []Person, _ error) {
	assignments, err := r.tx.Assignments(r.ExamID)
	if err != nil {
		return nil, err
	}
	for _, duty := range []Duty{Marker, Arbiter} {
		holding, err := r.tx.Holding(r.Plan, duty, r.now.Add(-store.HoldTime))
		if err != nil {
			return nil, err
		}
		place := map[string]int{}
		for _, g := range assignments {
			if g.QuestionID != r.QuestionID || g.Duty != duty {
				continue
			}
			place[g.User.ID] = len(people)
			people = append(people, Person{Name: g.User.Name, Duty: duty, Assigned: true, Disabled: g.User.Disabled, Holding: holding[g.User.ID], userID: g.User.ID})
		}
		for _, v := range votes {
			if v.Duty != duty {
				continue
			}
			if _, listed := place[v.UserID]; !listed {
				place[v.UserID], people = len(people), append(people, Person{Name: v.Name, Duty: duty, userID: v.UserID})
			}
			person := &people[place[v.UserID]]
			if person.Marked++; v.At.After(person.LastAt) {
				person.LastAt = v.At
			}
		}
	}
	return people, nil
}
