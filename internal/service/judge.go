package service

import (
	"context"
	"errors"
	"math"
	"time"

	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/verdicts"
)

// Compiled papers are shared by all callers, so how each wants the model used travels in its context.
type manner struct {
	// verdicts, if set, takes the place of the server's own.
	verdicts *verdicts.Store
	// inJob is set for work that nobody is waiting on, and inTransaction where the model must not run at all.
	inJob, inTransaction bool
}

type mannerKey struct{}

func (m manner) in(ctx context.Context) context.Context {
	return context.WithValue(ctx, mannerKey{}, m)
}

func mannerOf(ctx context.Context) manner {
	m, _ := ctx.Value(mannerKey{}).(manner)
	return m
}

// storingNothing keeps verdicts only for as long as the context is used.
func storingNothing(ctx context.Context) context.Context {
	return manner{verdicts: new(verdicts.Store)}.in(ctx)
}

// judgeFunc is a function as an [entail.Judge].
type judgeFunc func(context.Context, []entail.Query) ([]entail.Verdict, error)

func (f judgeFunc) Judge(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
	return f(ctx, queries)
}

// judge gives the verdicts of one version of the model, and never another's.
func (s *Service) judge(version string) entail.Judge {
	return judgeFunc(func(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
		return s.keeper(ctx, version).Judge(ctx, queries)
	})
}

func (s *Service) keeper(ctx context.Context, version string) verdicts.Keeper {
	m := mannerOf(ctx)
	if m.verdicts == nil {
		m.verdicts = s.config.Verdicts
	}
	return verdicts.Keeper{Store: m.verdicts, Version: version, Asked: judgeFunc(func(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
		if m.inTransaction {
			return nil, errStillReading
		}
		if m.inJob {
			// Jobs read one at a time, which leaves requests at least half of the model.
			select {
			case s.jobReading <- struct{}{}:
				defer func() { <-s.jobReading }()
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		if err := s.needModel(version); err != nil {
			return nil, err
		}
		given, err := s.config.Model.Judge(ctx, queries)
		return given, s.modelFailure(ctx, version, err)
	})}
}

// lacks reports whether a pinned version is one that this server cannot run now.
func (s *Service) lacks(version string) bool {
	return version != "" && (s.modelState() != ModelReady || version != s.modelVersion())
}

// needModel refuses unless the version is at hand, and starts to fetch it if it can.
func (s *Service) needModel(version string) error {
	if !s.lacks(version) {
		return nil
	}
	if version == s.modelVersion() {
		if s.wantModel(); s.modelState() == ModelFetching {
			return errModelComing
		}
	}
	return modelMissing.with(version)
}

// modelFailure tells a model that turned out to be unusable from a fault of the request.
func (s *Service) modelFailure(ctx context.Context, version string, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	s.config.Log.Error("the meaning model failed", "error", err)
	return firstError(s.needModel(version), internal.with())
}

// meaningFor returns the version of the model that a setting stands for now, or "" to mark by words.
func (s *Service) meaningFor(setting modelstore.Mode) (string, error) {
	switch setting {
	case "", modelstore.Auto:
		if s.config.Meaning != modelstore.On && s.modelState() != ModelReady {
			return "", nil
		}
	case modelstore.Off:
		return "", nil
	case modelstore.On:
	default:
		return "", badChoice.with("meaning", "auto, on, off")
	}
	return s.modelVersion(), nil
}

// admit lets a request have its answers read, if that would take no longer than the limit. Call done once they are.
func (s *Service) admit(ctx context.Context, version string, paper *exam.Paper, answers []exam.Answer, tooSlow refusal) (done func(), err error) {
	var queries []entail.Query
	if version != "" {
		queries = s.keeper(ctx, version).Missing(ctx, append(queriesOf(ctx, paper, answers), paper.StandInQueries(answers)...))
	}
	if len(queries) == 0 {
		return func() {}, nil
	}
	if err := s.needModel(version); err != nil {
		return nil, err
	}
	need, err := s.config.Model.Time(ctx, queries)
	if err != nil {
		return nil, s.modelFailure(ctx, version, err)
	}
	limit := s.config.ReadingLimit
	if need > limit {
		return nil, tooSlow.with(math.Ceil(need.Seconds()), limit.Seconds())
	}
	// Requests share the cores, so those under way count against the limit too. Short ones, such as a student's, pass.
	done = func() { s.promised.Add(-int64(need)) }
	if all := time.Duration(s.promised.Add(int64(need))); all > limit && need > shortReading {
		done()
		refused := ErrBusy()
		refused.RetryAfter = max(all-limit, time.Second)
		return nil, refused
	}
	return done, nil
}

// shortReading is the work that a request may ask of the model however busy it is.
const shortReading = time.Second

func isModelMissing(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && (e.Code == modelMissing.code || e == errModelComing)
}

func comeBack(r refusal) *Error {
	e := r.with()
	e.RetryAfter = 10 * time.Second
	return e
}

var (
	errModelComing = comeBack(refusal{Unavailable, "model_not_ready", "the server is fetching the meaning model; try again shortly", "服务器正在获取语义模型，请稍后再试"})
	// errStillReading says that the model has more to read first. Its work goes on, or is kept.
	errStillReading = comeBack(refusal{Unavailable, "still_reading", "the meaning model is still reading the marked answers; try again shortly", "语义模型还在读人工评过的作答，请稍后再试"})

	modelMissing = refusal{Conflict, "model_missing",
		`these answers are marked with the meaning model %s, which this server lacks or has turned off; install it, or mark with what the server has: set "meaning" to "auto", and regrade a stored exam`,
		"这些作答要用语义模型（%s）评分，但这台服务器没有安装或没有启用它。请管理员安装，或到“重新评分”改用现有的评分方式"}
	slowGrade = refusal{TooLarge, "too_slow",
		`reading these answers for meaning would take about %.0f seconds, and a request may take %g; import them into an exam as a job, or send "meaning": "off" to mark by words, or send fewer at a time`,
		`按语义评这批作答约需 %.0f 秒，超过了一次请求 %g 秒的上限。请导入考试在后台评分，或用 "meaning": "off" 按字词评分，或分批提交`}
	slowSubmit = refusal{TooLarge, "too_slow",
		`reading these answers for meaning would take about %.0f seconds, and a request may take %g; nothing was stored: send fewer at a time, upload them as a sheet, which a job imports, or give the exam the setting "meaning": "off"`,
		`按语义评这批作答约需 %.0f 秒，超过了一次请求 %g 秒的上限，作答没有保存。请分批提交，或上传表格在后台评分，或把考试设为 "meaning": "off"`}
)
