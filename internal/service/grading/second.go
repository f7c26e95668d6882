package grading

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// SecondMarker says how the school's language model is to mark.
type SecondMarker struct {
	exam.SecondSettings
	Cap int `json:"cap,omitempty" doc:"The most requests for the whole exam, or for one call of /grade. By default there is no cap."`
}

// SecondVersion is the language model behind a score, with what it was told.
type SecondVersion struct {
	Model string `json:"model"`
	exam.SecondSettings
}

// Named returns the version without the teacher's notes, for lists that would repeat them.
func (v *SecondVersion) Named() *SecondVersion {
	if v == nil {
		return nil
	}
	return &SecondVersion{v.Model, exam.SecondSettings{Economy: v.Economy}}
}

func (m *SecondMarker) check() error {
	if m.Cap < 0 {
		return badCap.With()
	}
	if len(m.QuestionNotes) > limits.MaxQuestions {
		return refusal.TooManyItems.With("notes", limits.MaxQuestions)
	}
	for _, notes := range append(slices.Collect(maps.Values(m.QuestionNotes)), m.Notes) {
		if utf8.RuneCountInString(notes) > limits.MaxNoteLength {
			return refusal.TooLong.With("notes", limits.MaxNoteLength)
		}
	}
	return nil
}

// resolveSecond returns nil where the school no longer has a model, so that its exams can still be edited and regraded.
func (s *Service) resolveSecond(tx *store.Tx, schoolID string, m *SecondMarker) (*SecondVersion, error) {
	if m == nil {
		return nil, nil
	}
	model, err := s.llm.ModelName(tx, schoolID)
	if err := cmp.Or(m.check(), err); err != nil || model == "" {
		return nil, err
	}
	return &SecondVersion{model, m.SecondSettings}, nil
}

// CheckTurningOn refuses settings that ask for a second marker which they cannot have, unless the old ones did too.
func (s *Service) CheckTurningOn(tx *store.Tx, schoolID string, old, settings Settings) error {
	if settings.SecondMarker == nil || old.SecondMarker != nil {
		return nil
	}
	versions, err := s.Resolve(tx, schoolID, settings)
	return cmp.Or(err, versions.NeedSecond())
}

// NeedSecond says why settings that asked for a second marker were resolved without one.
func (v Versions) NeedSecond() error {
	switch {
	case v.Second != nil:
		return nil
	case v.Method != grader.ByPoints:
		return needsPoints.With()
	}
	return llmhost.NotSet.With()
}

// secondFor returns the version that a request to grade asks for, if its key may.
func (s *Service) secondFor(ctx context.Context, a access.Actor, settings Settings) (*SecondVersion, error) {
	if settings.SecondMarker == nil {
		return nil, nil
	}
	if !a.SecondMarker {
		return nil, keyMayNotAsk.With()
	}
	versions, err := s.Resolve(s.db.Peek(ctx), a.User.SchoolID, settings)
	return versions.Second, cmp.Or(err, versions.NeedSecond())
}

// askAndLearn is [Service.Calibrate] with a second marker, whose verdicts last only as long as the paper that it returns.
// Answers that it has no time for keep their local scores, and are flagged.
func (s *Service) askAndLearn(ctx context.Context, schoolID string, m *SecondMarker, c Compiled, marked, unmarked []exam.Answer) (_ Compiled, warnings []refusal.Notice, err error) {
	client, err := s.llm.Client(ctx, schoolID)
	if err != nil {
		return c, nil, err
	}
	asker := second.Asker{Client: client.Client, Store: new(second.Memory), Cap: m.Cap}
	limited, cancel := context.WithTimeout(ctx, s.model.ReadingLimit())
	defer cancel()
	tally, err := asker.Run(limited, c.Paper, m.SecondSettings, slices.Concat(marked, unmarked))
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		warnings = append(warnings, *refusal.NoticeOf(outOfTime.With(tally.Asked, s.model.ReadingLimit().Seconds())))
	case err != nil:
		return c, nil, llmhost.Refusal(err)
	case tally.Capped:
		warnings = append(warnings, *refusal.NoticeOf(CapReached.With(m.Cap)))
	}
	if tally.LastError != nil {
		warnings = append(warnings, *refusal.NoticeOf(tally.LastError))
	}
	c.verdicts = modelhost.MannerOf(ctx).Verdicts
	if c.Paper, err = c.WithSecondMarker(ctx, asker.Record(), m.SecondSettings); err == nil && marked != nil {
		c.Paper, err = c.WithMarks(ctx, marked)
	}
	return c, warnings, err
}

var (
	// CapReached says that a cap left answers unasked.
	CapReached = refusal.New(refusal.Conflict, "llm_cap_reached", "the cap of %d requests to the language model was reached; the other answers keep their local scores and are flagged",
		"已达到 %d 次请求的上限，其余作答暂用本地评分并列入复核")
	outOfTime = refusal.New(refusal.Conflict, "llm_out_of_time",
		"the language model answered only %d requests in the %g seconds that a call may take; the other answers keep their local scores and are flagged: send fewer at a time, or use an exam",
		"大模型只回复了 %d 次请求，就到了 %g 秒的时限，其余作答暂用本地评分。请分批提交，或导入考试在后台评分")
	keyMayNotAsk = refusal.New(refusal.Forbidden, "second_marker_not_allowed", "only an API key that was created with second_marker may send answers to the language model here",
		"只有获准使用大模型的 API 密钥，才能在这里把作答发给大模型")
	needsPoints = refusal.New(refusal.Invalid, "second_marker_needs_points", `a second marker judges scoring points, so it needs the method "points"`, "大模型按得分点评判，请先把评分方法改为按得分点评分")
	badCap      = refusal.New(refusal.Invalid, "bad_cap", "the cap cannot be negative", "请求次数上限不能是负数")
)
