package main

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/fit"
	"zhubi/internal/labelled"
)

// set is marked answers of one origin.
type set struct {
	name string
	// weight is what all of its answers count for together, and madeUp is set if no one wrote them as answers.
	weight    float64
	madeUp    bool
	questions []markedQuestion
}

type markedQuestion struct {
	grader.Question
	answers []grader.Mark
}

// The weights of the sets. Teachers' marks count most. The project's own answers were written to be hard for words,
// so they count for little without the meaning model.
const (
	teachersWeight = 1000
	ownByWords     = 350
	ownByMeaning   = 1400
	madeUpWeight   = 1500
	// foreignWeight is for each question that is given other questions' references.
	foreignWeight = 12
)

func readSets(ctx context.Context, o options, byMeaning bool) ([]set, error) {
	var sets []set
	for _, folder := range o.sets {
		s, err := readFolder(ctx, folder)
		if err != nil {
			return nil, err
		}
		sets = append(sets, s, s.foreign())
	}
	own, err := labelled.ReadFolder(o.own)
	if err != nil {
		return nil, err
	}
	return append(sets, ownSets(own, byMeaning)...), nil
}

// foreign gives each question the references of others in its set, which should earn nothing.
func (s set) foreign() set {
	foreign := set{name: s.name + " foreign", weight: foreignWeight, madeUp: true}
	for i, q := range s.questions {
		var answers []grader.Mark
		for _, offset := range [2]int{2, 3} {
			if other := s.questions[(i+offset)%len(s.questions)]; len(other.References) > 0 && other.Text != q.Text {
				answers = append(answers, grader.Mark{Text: other.References[0]})
			}
		}
		foreign.questions = append(foreign.questions, markedQuestion{q.Question, answers})
	}
	foreign.weight *= float64(len(s.questions))
	return foreign
}

// readFolder reads FOLDER or FOLDER=WEIGHT.
func readFolder(ctx context.Context, argument string) (s set, err error) {
	folder, weight, _ := strings.Cut(argument, "=")
	if s.weight, err = strconv.ParseFloat(cmp.Or(weight, "1"), 64); err != nil {
		return s, fmt.Errorf("the weight of %s: %w", folder, err)
	}
	s.name, s.weight = filepath.Base(folder), s.weight*teachersWeight
	questions, answers, err := labelled.ReadSet(ctx, folder)
	marks := map[string][]grader.Mark{}
	for _, a := range answers {
		marks[a.QuestionID] = append(marks[a.QuestionID], grader.Mark{Text: a.Text, Score: *a.TeacherScore})
	}
	for _, q := range questions {
		s.questions = append(s.questions, markedQuestion{q.Question, marks[q.ID]})
	}
	return s, err
}

// ownSets makes each labelled question into an explanation or an outline, marked as a whole, and into divided points,
// marked one by one. It adds answers that should earn nothing, or just what they recite. Only the questions that the
// adapter was not tuned on are used, so that its verdicts are no better than they will be in use.
func ownSets(own []labelled.Question, byMeaning bool) []set {
	weight := map[bool]float64{false: ownByWords, true: ownByMeaning}[byMeaning]
	prose, points, madeUp := set{name: "own prose", weight: weight}, set{name: "own points", weight: weight}, set{name: "made up", weight: madeUpWeight, madeUp: true}
	for i, q := range own {
		if !q.HeldOut() {
			continue
		}
		whole, divided := markedQuestion{Question: q.AsProse()}, markedQuestion{Question: q.AsPoints()}
		if len(q.Points) > 2 && i%2 == 0 {
			whole.Question = q.AsOutline()
		}
		for _, a := range q.Answers {
			if a.Mark != nil {
				whole.answers = append(whole.answers, grader.Mark{Text: a.Text, Score: *a.Mark})
			}
			divided.answers = append(divided.answers, grader.Mark{Text: a.Text, Score: a.Share() * labelled.FullMarks})
		}
		prose.questions = append(prose.questions, whole)
		made := madeUpAnswers(q, own[(i+1)%len(own)], own[(i+2)%len(own)])
		// Words alone cannot tell these from a loose paraphrase.
		if byMeaning {
			made = append(made, strewn(q, own[(i+1)%len(own)]))
		}
		madeUp.questions = append(madeUp.questions, markedQuestion{whole.Question, made})
		if len(q.Points) > 1 {
			points.questions, madeUp.questions = append(points.questions, divided), append(madeUp.questions, markedQuestion{divided.Question, made})
		}
	}
	return []set{prose, points, madeUp}
}

// longestStrewn is the most characters of a reference that are strewn.
const longestStrewn = 30

// strewn puts the pieces of a reference, one by one, into sentences on something else.
func strewn(q, other labelled.Question) grader.Mark {
	var text strings.Builder
	reference := []rune(strings.Join(q.Points, ""))
	for i := 0; i+2 <= min(len(reference), longestStrewn); i += 2 {
		fmt.Fprintf(&text, "%s%.6s。", string(reference[i:i+2]), other.Answers[i/2%len(other.Answers)].Text)
	}
	return grader.Mark{Text: text.String()}
}

var unasked = strings.NewReplacer("为什么", "因为", "什么", "", "如何", "", "哪些", "", "？", "，")

// madeUpAnswers returns the question turned into a statement, other questions' references, and the first half of its own.
func madeUpAnswers(q labelled.Question, others ...labelled.Question) []grader.Mark {
	answers := []grader.Mark{{Text: unasked.Replace(q.Text) + "这一点很重要"}}
	for _, other := range others {
		answers = append(answers, grader.Mark{Text: strings.Join(other.Points, "；")})
	}
	if half := len(q.Points) / 2; half > 0 {
		answers = append(answers, grader.Mark{Text: strings.Join(q.Points[:half], "。"), Score: labelled.FullMarks * float64(half) / float64(len(q.Points))})
	}
	return answers
}

// observed is a marked answer with its evidence.
type observed struct {
	fit.Sample
	set      string
	question grader.Question
	text     string
}

func (a observed) fold() int {
	return int(crc32.ChecksumIEEE([]byte(a.question.Text)) / labelled.OneHeldOutIn % folds)
}

func observe(ctx context.Context, config grader.Config, sets []set) (all []observed, err error) {
	g, err := grader.New(config)
	if err != nil {
		return nil, err
	}
	var tasks []grader.Task
	for _, s := range sets {
		first := len(all)
		for _, q := range s.questions {
			marker, err := g.Compile(ctx, q.Question)
			if err != nil {
				return nil, err
			}
			for _, a := range q.answers {
				tasks = append(tasks, grader.Task{Marker: marker, Answer: a.Text})
				all = append(all, observed{fit.Sample{MaxScore: q.MaxScore, Share: a.Score / q.MaxScore, Real: !s.madeUp}, s.name, marker.Question(), a.Text})
			}
		}
		for i := first; i < len(all); i++ {
			all[i].Weight = s.weight / float64(len(all)-first)
		}
	}
	found, err := g.Evidence(ctx, tasks)
	for i, evidence := range found {
		all[i].Parts, all[i].Fixed = evidence.Parts, evidence.Fixed
	}
	return all, err
}
