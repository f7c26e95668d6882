package modelhost

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
	"zhubi/internal/verdicts"
)

// DefaultReadingLimit is about as long as clients and proxies will wait.
const DefaultReadingLimit = time.Minute

// StepTime is how long the model reads in one step of a job.
const StepTime = 2 * time.Second

// Compiled papers are shared by all callers, so how each wants the model used travels in its context.
type Manner struct {
	// Verdicts, if set, takes the place of the server's own.
	Verdicts *verdicts.Store
	// InJob is set for work that nobody is waiting on, and InTransaction where the model must not run at all.
	InJob, InTransaction bool
}

type mannerKey struct{}

// In returns a context that carries the manner.
func (m Manner) In(ctx context.Context) context.Context {
	return context.WithValue(ctx, mannerKey{}, m)
}

// MannerOf returns the zero manner for a context that carries none.
func MannerOf(ctx context.Context) Manner {
	m, _ := ctx.Value(mannerKey{}).(Manner)
	return m
}

// StoringNothing keeps verdicts only for as long as the context is used.
func StoringNothing(ctx context.Context) context.Context {
	return Manner{Verdicts: new(verdicts.Store)}.In(ctx)
}

// judgeFunc is a function as an [entail.Judge].
type judgeFunc func(context.Context, []entail.Query) ([]entail.Verdict, error)

func (f judgeFunc) Judge(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
	return f(ctx, queries)
}

// Judge gives the verdicts of one version of the model, and never another's, as they are kept for one school.
func (h *Host) Judge(schoolID, version string) entail.Judge {
	return judgeFunc(func(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
		return h.keeper(ctx, schoolID, version).Judge(ctx, queries)
	})
}

func (h *Host) keeper(ctx context.Context, schoolID, version string) verdicts.Keeper {
	m := MannerOf(ctx)
	if m.Verdicts == nil {
		m.Verdicts = h.config.Verdicts
	}
	// A kept verdict comes at once, which would tell one school what another's students wrote. The first school shares
	// its verdicts with the command line.
	filedUnder := version
	if schoolID != store.FirstSchool {
		filedUnder += " " + schoolID
	}
	return verdicts.Keeper{Store: m.Verdicts, Version: filedUnder, Asked: judgeFunc(func(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
		if m.InTransaction {
			return nil, ErrStillReading
		}
		if m.InJob {
			// Jobs read one at a time, which leaves requests at least half of the model.
			select {
			case h.jobReading <- struct{}{}:
				defer func() { <-h.jobReading }()
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		if err := h.NeedModel(version); err != nil {
			return nil, err
		}
		given, err := h.config.Model.Judge(ctx, queries)
		return given, h.modelFailure(ctx, version, err)
	})}
}

// Lacks reports whether a pinned version is one that this server cannot run now.
func (h *Host) Lacks(version string) bool {
	return version != "" && (h.State() != ModelReady || version != h.Version())
}

// NeedModel refuses unless the version is at hand, and starts to fetch it if it can.
func (h *Host) NeedModel(version string) error {
	if !h.Lacks(version) {
		return nil
	}
	if version == h.Version() {
		if h.Want(); h.State() == ModelFetching {
			return ErrModelComing
		}
	}
	return modelMissing.With(version)
}

// modelFailure tells a model that turned out to be unusable from a fault of the request.
func (h *Host) modelFailure(ctx context.Context, version string, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	h.log.Error("the meaning model failed", "error", err)
	return cmp.Or(h.NeedModel(version), refusal.Failure.With())
}

// MeaningFor returns the version of the model that a setting stands for now, or "" to mark by words.
func (h *Host) MeaningFor(setting modelstore.Mode) (string, error) {
	switch setting {
	case "", modelstore.Auto:
		if h.config.Meaning != modelstore.On && h.State() != ModelReady {
			return "", nil
		}
	case modelstore.Off:
		return "", nil
	case modelstore.On:
	default:
		return "", refusal.BadChoice.With("meaning", "auto, on, off")
	}
	return h.Version(), nil
}

// Admit lets a request have its answers read, if that would take no longer than the limit. Call done once they are.
func (h *Host) Admit(ctx context.Context, schoolID, version string, paper *exam.Paper, answers []exam.Answer, tooSlow refusal.Kind) (done func(), err error) {
	var queries []entail.Query
	if version != "" {
		if queries, err = paper.Queries(ctx, answers); err != nil {
			return nil, err
		}
		queries = h.keeper(ctx, schoolID, version).Missing(ctx, append(queries, paper.StandInQueries(answers)...))
	}
	if len(queries) == 0 {
		return func() {}, nil
	}
	if err := h.NeedModel(version); err != nil {
		return nil, err
	}
	need, err := h.config.Model.Time(ctx, queries)
	if err != nil {
		return nil, h.modelFailure(ctx, version, err)
	}
	limit := h.config.ReadingLimit
	if need > limit {
		return nil, tooSlow.With(math.Ceil(need.Seconds()), limit.Seconds())
	}
	// Requests share the cores, so those under way count against the limit too. Short ones, such as a student's, pass.
	done = func() { h.promised.Add(-int64(need)) }
	if all := time.Duration(h.promised.Add(int64(need))); all > limit && need > shortReading {
		done()
		return nil, refusal.Busy.After(max(all-limit, time.Second))
	}
	return done, nil
}

// shortReading is the work that a request may ask of the model however busy it is.
const shortReading = time.Second

// IsModelMissing reports whether an error says that the model is absent or still being fetched.
func IsModelMissing(err error) bool {
	e, ok := errors.AsType[*refusal.Error](err)
	return ok && (e.Code == modelMissing.Code || e == ErrModelComing)
}

func comeBack(r refusal.Kind) *refusal.Error { return r.After(10 * time.Second) }

var (
	ErrModelComing = comeBack(refusal.New(refusal.Unavailable, "model_not_ready", "the server is fetching the meaning model; try again shortly", "服务器正在获取语义模型，请稍后再试"))
	// ErrStillReading says that the model has more to read first. Its work goes on, or is kept.
	ErrStillReading = comeBack(refusal.New(refusal.Unavailable, "still_reading", "the meaning model is still reading the marked answers; try again shortly", "语义模型还在读人工评过的作答，请稍后再试"))

	modelMissing = refusal.New(refusal.Conflict, "model_missing",
		`these answers are marked with the meaning model %s, which this server lacks or has turned off; install it, or mark with what the server has: set "meaning" to "auto", and regrade a stored exam`,
		"这些作答要用语义模型（%s）评分，但这台服务器没有安装或没有启用它。请管理员安装，或到“重新评分”改用现有的评分方式")
)
