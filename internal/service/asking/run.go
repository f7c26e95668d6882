package asking

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// run is the asking in one step.
type run struct {
	*Service
	job   *jobs.Row
	paper *papers.Paper
	// plain has no second marker, and seconded has one whose failures are all still to be asked.
	plain, seconded *exam.Paper
	record          second.Record
	// client is nil if unreachable says why the paper's model cannot be asked.
	client      *llmhost.Client
	unreachable error
	// counted is as much of the tally as the job's report has.
	tally, counted second.Tally
	// stopped says why no more will be asked.
	stopped error
}

func (s *Service) newRun(ctx context.Context, j *jobs.Row, p *papers.Paper) (*run, error) {
	r, version := &run{Service: s, job: j, paper: p}, p.Versions.Second
	plain, err := s.papers.CompileUnmarked(ctx, p.Unseconded())
	if err != nil {
		return nil, err
	}
	r.plain = plain.Paper
	if r.seconded, err = r.plain.WithSecondMarker(ctx, s.Record(p).Unfailed(), version.SecondSettings); err != nil {
		return nil, err
	}
	r.record = second.Record{Model: version.Model, Store: s.ledgerFor(j, p, r.seconded)}
	switch client, err := s.llm.Client(ctx, p.Versions.School); {
	case llmhost.IsNotSet(err), llmhost.IsKeyLost(err):
		r.unreachable = err
	case err != nil:
		return nil, err
	case client.Model() != version.Model:
		r.unreachable = modelChanged.With(version.Model, client.Model())
	default:
		r.client = client
	}
	return r, nil
}

func (r *run) portion() int {
	if r.client == nil {
		return readAtOnce
	}
	return portionFor(r.client.AtOnce(), r.client.Timeout())
}

func (r *run) awaitsTrial(questionID string) bool {
	return r.seconded.Marker(questionID).Trial().State == grader.TrialPending
}

func (r *run) ask(ctx context.Context, answers []exam.Answer) (err error) {
	settings := r.paper.Versions.Second.SecondSettings
	if r.client == nil {
		estimate, err := r.record.Estimate(ctx, r.plain, settings, answers)
		if err == nil && estimate.Requests > 0 {
			err = settingsFault{r.unreachable}
		}
		return err
	}
	asker := second.Asker{Client: r.client.Client, Store: r.record.Store, Permit: func(tally second.Tally, key second.Key, underWay []second.Key) (second.Leave, error) {
		return r.permit(ctx, tally, key, underWay)
	}}
	r.tally, err = asker.Run(ctx, r.plain, settings, answers)
	if _, fatal := errors.AsType[*llm.Error](err); fatal {
		return settingsFault{llmhost.Refusal(err)}
	}
	if r.tally.Outage != nil {
		r.stopped = outage.With(r.tally.Outage.Problem)
	}
	return err
}

// permit counts and claims a request before it is made, so that an exam's jobs on all servers share one cap and ask
// nothing twice. It also sees at once that the job has been cancelled, or the model turned off.
func (r *run) permit(ctx context.Context, tally second.Tally, key second.Key, underWay []second.Key) (leave second.Leave, err error) {
	err = r.jobs.Commit(ctx, r.job, 0, func(tx *store.Tx, e *store.Exam, next *jobs.Row) error {
		current, err := r.llm.IsCurrent(tx, e.SchoolID, r.client)
		usage, usageErr := UsageOf(tx, e.ID)
		draft, draftErr := r.papers.Get(tx, e.DraftID)
		if err := cmp.Or(err, usageErr, draftErr); err != nil || !current {
			return cmp.Or(err, storage.ErrRepinned)
		}
		if leave, err = leaveFromOthers(tx, *e, next.ID, key); err != nil {
			return err
		}
		next.Detail.Asking.UnderWay = underWay
		switch wanted := draft.Settings.SecondMarker; {
		case leave != second.Granted:
		case wanted == nil && next.Kind != jobs.TryJob:
			leave, r.stopped = second.Denied, turnedOff.With()
		case wanted != nil && wanted.Cap > 0 && usage.Requests >= wanted.Cap:
			leave, r.stopped = second.Denied, grading.CapReached.With(wanted.Cap)
		default:
			next.Detail.Asking.UnderWay = append(underWay, key)
		}
		return r.account(tx, next, tally, exam.OneIf(leave == second.Granted))
	})
	r.counted = tally
	return leave, err
}

// leaveFromOthers grants a request unless the school now has its verdict, which the exam then takes, or another of the
// exam's jobs is waiting for it.
func leaveFromOthers(tx *store.Tx, e store.Exam, jobID string, key second.Key) (second.Leave, error) {
	found, err := tx.SchoolVerdicts(e.SchoolID, []second.Key{key})
	if verdict, known := found[key]; known {
		return second.Answered, cmp.Or(err, tx.KeepVerdict(e, verdict))
	}
	open, jobsErr := store.OpenJobs[jobs.Detail](tx, e.ID)
	if slices.ContainsFunc(open, func(j jobs.Row) bool {
		return j.ID != jobID && j.Detail.IsAsking() && slices.Contains(j.Detail.Asking.UnderWay, key)
	}) {
		return second.Taken, cmp.Or(err, jobsErr)
	}
	return second.Granted, cmp.Or(err, jobsErr)
}

// account adds some requests, and the replies since the last time, to the job's report and the exam's usage.
func (r *run) account(tx *store.Tx, j *jobs.Row, tally second.Tally, requests int) error {
	report, tokens := &j.Detail.Asking.Report, tally.Tokens-r.counted.Tokens
	report.Requests, report.Tokens, report.Failed = report.Requests+requests, report.Tokens+tokens, report.Failed+tally.Failed-r.counted.Failed
	return addUsage(tx, j.ExamID, Usage{requests, tokens})
}

// settingsFault is a refusal that no request can get past until an administrator or the teacher has acted.
type settingsFault struct{ error }

func (f settingsFault) Unwrap() error { return f.error }

func isSettingsFault(err error) bool {
	_, is := errors.AsType[settingsFault](err)
	return is
}

var (
	modelChanged = refusal.New(refusal.Conflict, "llm_changed", "the exam is marked with the language model %q, and the school now has %q; regrade the whole paper to change over",
		"这场考试用的大模型是“%s”，现在设置的是“%s”。请对整份试卷重新评分，改用新的模型")
	turnedOff = refusal.New(refusal.Conflict, "llm_turned_off", "the second marker has been turned off for this exam, so nothing more was sent; a regrade takes it out of the scores",
		"这场考试已关闭大模型，没有再发送作答。重新评分后，分数将不再用到它")
	outage = refusal.New(refusal.Unavailable, "llm_outage", "%s; the other answers keep their local scores and are flagged, and a regrade asks about them again",
		"%s。其余作答暂用本地评分并列入复核，稍后可以再问")
)
