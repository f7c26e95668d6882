package second

import (
	"context"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
)

// request is a query that has no findings yet.
type request struct {
	key Key
	// sent is the query without any name, class or id that its students wrote in it.
	sent opinion.Query
}

// Sent returns an answer's query as the model is shown it. The paper must have a second marker on its question.
func Sent(paper *exam.Paper, answer exam.Answer) opinion.Query {
	return hide(opinion.Query{Brief: paper.Marker(answer.QuestionID).Brief(), Answer: answer.Text}, answer.Student)
}

func hide(query opinion.Query, student exam.Student) opinion.Query {
	if llm.Anonymous(query.Answer, student, "") != query.Answer {
		query.Answer = llm.Anonymous(query.Answer, student, preamble(query.Brief))
	}
	return query
}

// missing returns a request for each distinct query that has no findings. Writers, if not nil, has each query's student.
func (r Record) missing(ctx context.Context, queries []opinion.Query, writers []exam.Student) ([]request, error) {
	keys := r.keys(queries)
	verdicts, err := r.Store.Find(ctx, keys)
	if err != nil {
		return nil, err
	}
	var requests []request
	places := map[Key]int{}
	for i, key := range keys {
		if verdicts[i].Findings != nil {
			continue
		}
		at, seen := places[key]
		if !seen {
			at, places[key], requests = len(requests), len(requests), append(requests, request{key, queries[i]})
		}
		if writers != nil {
			requests[at].sent = hide(requests[at].sent, writers[i])
		}
	}
	return requests, nil
}

// plan is what a paper and some answers still need.
type plan struct {
	// trials are for the questions that have an answer to ask about, and answers for those that have not failed theirs.
	trials, answers []request
}

// plan reads what is missing. If passed is set, answers wait for their question's trial.
func (r Record) plan(ctx context.Context, paper *exam.Paper, settings exam.SecondSettings, answers []exam.Answer, passed bool) (p plan, err error) {
	if paper, err = paper.WithSecondMarker(ctx, r.Unfailed(), settings); err == nil {
		answers, err = paper.WantingOpinions(ctx, answers)
	}
	if err != nil {
		return plan{}, err
	}
	var trials, queries []opinion.Query
	var writers []exam.Student
	tried := map[string]bool{}
	for _, answer := range answers {
		marker := paper.Marker(answer.QuestionID)
		if !tried[answer.QuestionID] {
			tried[answer.QuestionID], trials = true, append(trials, marker.TrialQueries()...)
		}
		if !passed || marker.Trial().State == grader.TrialPassed {
			queries, writers = append(queries, opinion.Query{Brief: marker.Brief(), Answer: answer.Text}), append(writers, answer.Student)
		}
	}
	if p.trials, err = r.missing(ctx, trials, nil); err == nil {
		p.answers, err = r.missing(ctx, queries, writers)
	}
	return p, err
}

// Estimate is what asking about some answers would take, beyond the verdicts that are kept.
type Estimate struct {
	// Requests counts those for trials too.
	Requests int `json:"requests"`
	// PromptTokens and ReplyTokens are rough, since each model cuts text in its own way, and some think before they reply.
	PromptTokens int `json:"prompt_tokens"`
	ReplyTokens  int `json:"reply_tokens"`
}

// The tokens in ten characters of Chinese, and in a reply's entry for one point.
const tokensInTen, tokensAPoint = 7, 60

// Estimate counts what [Asker.Run] would ask, if the model passed every trial that it has not had.
func (r Record) Estimate(ctx context.Context, paper *exam.Paper, settings exam.SecondSettings, answers []exam.Answer) (e Estimate, err error) {
	p, err := r.plan(ctx, paper, settings, answers, false)
	lengths, characters := map[*opinion.Brief]int{}, 0
	for _, request := range append(p.trials, p.answers...) {
		brief := request.sent.Brief
		if lengths[brief] == 0 {
			lengths[brief] = utf8.RuneCountInString(preamble(brief))
		}
		characters += lengths[brief] + utf8.RuneCountInString(request.sent.Answer)
		e.Requests, e.ReplyTokens = e.Requests+1, e.ReplyTokens+tokensAPoint*brief.Points()
	}
	e.PromptTokens = characters * tokensInTen / 10
	return e, err
}
