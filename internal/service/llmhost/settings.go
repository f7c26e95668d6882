package llmhost

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"zhubi/internal/llm"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Settings name a school's language model.
type Settings struct {
	Preset string `json:"preset,omitempty" doc:"The name of one of the presets. By default it is chosen by the address."`
	URL    string `json:"url,omitempty" doc:"What comes before /chat/completions. By default, the preset's."`
	Model  string `json:"model"`
	AtOnce int    `json:"at_once,omitempty" doc:"The most requests under way on one server; the preset's by default."`
	Images bool   `json:"images,omitempty" doc:"The model reads pictures."`
}

// Change replaces a school's settings.
type Change struct {
	Settings
	Key *string `json:"key,omitempty" doc:"It is never shown again. If it is left out, the stored key stays, unless the address changes."`
}

// Status is what an administrator sees. It never holds the key.
type Status struct {
	Source    string       `json:"source" enum:"none,school,server" doc:"server is the model that zhubi serve was started with, which the school's own replaces."`
	Settings  *Settings    `json:"settings,omitempty"`
	HasKey    bool         `json:"has_key"`
	KeyLost   bool         `json:"key_lost,omitempty" doc:"A restored backup left the key out. Nothing is sent until a key is given, which may be empty."`
	ChangedAt time.Time    `json:"changed_at,omitzero" required:"false"`
	ChangedBy string       `json:"changed_by,omitempty"`
	Presets   []llm.Preset `json:"presets"`
	Sent      []Disclosure `json:"sent" doc:"What is sent to the model, and what never is."`
}

// Disclosure is one sentence on what leaves the server.
type Disclosure struct {
	Message string `json:"message"`
	Chinese string `json:"message_zh"`
}

// Disclosures say what is sent, and when.
func Disclosures() []Disclosure {
	return []Disclosure{
		{"Nothing is sent until a teacher asks for it on an exam, or an allowed key asks in a request to grade.", "保存设置不会发送任何内容。只有教师在某场考试里使用，或获准的 API 密钥提出要求时，才会发送。"},
		{"To mark, it sends the question, its material, references and scoring points, the teacher's notes, and one student's answer.", "评分时发送题目、材料、参考答案、得分点、教师的说明，以及学生作答的原文，每次一份。"},
		{"To draft scoring points, it sends the question, its reference and names from the ontology. To draft a comment, it sends one answer with its score.", "起草得分点时发送题目、参考答案和本体里的知识点名称；起草评语时发送一份作答及其得分。"},
		{"If the model reads pictures, a teacher can have pictures of answers sent. They go as they are, with anything that is written on them.", "如果模型能读图片，教师可以发送作答的图片来识别文字。图片原样发送，写在上面的姓名也会一起发出。"},
		{"Students' names, ids and classes are never sent as data, and a student's own are hidden where they stand in the text of an answer.", "不发送学生的姓名、学号和班级；学生写在作答文字里的本人姓名、学号、班级会先被遮去。"},
	}
}

// Status reads a school's settings, for its administrator.
func (h *Host) Status(ctx context.Context, a access.Actor) (Status, error) {
	if err := requireAdmin(a); err != nil {
		return Status{}, err
	}
	return h.status(h.db.Peek(ctx), a.User.SchoolID)
}

func (h *Host) status(tx *store.Tx, schoolID string) (Status, error) {
	status := Status{Source: "none", Presets: llm.Presets(), Sent: Disclosures()}
	s, err := h.sourceOf(tx, schoolID)
	if IsNotSet(err) {
		return status, nil
	}
	if status.Source = "school"; s.operators {
		status.Source = "server"
	}
	status.Settings, status.HasKey = &Settings{s.Preset, s.URL, s.Model, s.AtOnce, s.Images}, s.Key != ""
	status.KeyLost, status.ChangedAt, status.ChangedBy = s.KeyLost, s.ChangedAt, s.ChangedBy
	return status, err
}

// requireAdmin refuses operators too, whose accounts are in no school.
func requireAdmin(a access.Actor) error {
	if a.User.SchoolID == store.Operators {
		return noSchool.With()
	}
	return a.Require(access.Admin)
}

// Set replaces a school's model. A key is only ever sent to the address that it was given with.
func (h *Host) Set(ctx context.Context, a access.Actor, change Change) (Status, error) {
	if err := cmp.Or(requireAdmin(a), limits.CheckName("url", change.URL, false), limits.CheckName("name", change.Model, false)); err != nil {
		return Status{}, err
	}
	next := store.LLMServer{Preset: strings.ToLower(change.Preset), URL: llm.BaseURL(change.URL), Model: strings.TrimSpace(change.Model),
		AtOnce: change.AtOnce, Images: change.Images, ChangedAt: h.db.Now(), ChangedBy: a.Signature()}
	for _, preset := range llm.Presets() {
		if preset.Name == next.Preset {
			next.URL = cmp.Or(next.URL, preset.URL)
		}
	}
	if change.Key != nil {
		if next.Key = strings.TrimSpace(*change.Key); len(next.Key) > longestKey {
			return Status{}, refusal.TooLong.With("key", longestKey)
		}
	}
	if _, err := h.connect(source{LLMServer: next}); err != nil {
		return Status{}, err
	}
	return access.Write(ctx, h.db, a, "", func(tx *store.Tx) (Status, error) {
		old, err := tx.LLMServer(a.User.SchoolID)
		if errors.Is(err, store.ErrNotFound) {
			err = nil
		}
		if err == nil {
			err = h.checkAddress(tx, next.URL)
		}
		if change.Key == nil && old.URL == next.URL {
			next.Key, next.KeyLost = old.Key, old.KeyLost
		}
		if err == nil && old.Key != "" && old.Key != next.Key {
			err = tx.Erasing()
		}
		if err := cmp.Or(err, tx.SaveLLMServer(a.User.SchoolID, next)); err != nil {
			return Status{}, err
		}
		return h.status(tx, a.User.SchoolID)
	})
}

const longestKey = 4096

func (h *Host) checkAddress(tx *store.Tx, address string) error {
	several, err := tx.SeveralSchools()
	parsed, parseErr := url.Parse(address)
	if err = cmp.Or(err, parseErr); err == nil && several && h.guard.CheckHost(parsed.Hostname()) != nil {
		err = llm.PrivateAddress.At(problem.Place{})
	}
	return err
}

// Remove deletes a school's own settings and key. Scores and verdicts stay.
func (h *Host) Remove(ctx context.Context, a access.Actor) error {
	if err := requireAdmin(a); err != nil {
		return err
	}
	return h.db.Erased(ctx, access.ErrorOf(access.Write(ctx, h.db, a, "", func(tx *store.Tx) (access.None, error) {
		return access.None{}, tx.DeleteLLMServer(a.User.SchoolID)
	})))
}

// Connection is the outcome of a test.
type Connection struct {
	OK           bool            `json:"ok"`
	Milliseconds int64           `json:"milliseconds"`
	Error        *refusal.Notice `json:"error,omitempty"`
}

// Patience is how long a request waits for a model, which is about as long as clients and proxies will wait for it.
const Patience = 55 * time.Second

// Wait runs a call of a model while someone waits, and classifies its error.
func Wait[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	limited, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	result, err := call(limited)
	if err != nil && ctx.Err() == nil && limited.Err() != nil {
		return result, tooSlow.After(Patience, Patience.Seconds())
	}
	return result, Refusal(err)
}

// Test sends the school's model a prompt with nobody's text in it.
func (h *Host) Test(ctx context.Context, a access.Actor) (Connection, error) {
	if err := requireAdmin(a); err != nil {
		return Connection{}, err
	}
	client, err := h.Client(ctx, a.User.SchoolID)
	if err != nil {
		return Connection{}, err
	}
	began := time.Now()
	_, err = Wait(ctx, func(ctx context.Context) (access.None, error) { return access.None{}, client.Check(ctx) })
	outcome := Connection{OK: err == nil, Milliseconds: time.Since(began).Milliseconds()}
	if err != nil {
		outcome.Error = refusal.NoticeOf(err)
	}
	return outcome, nil
}

// Offer is what any member may know of the school's model.
type Offer struct {
	Model   string `json:"model"`
	Host    string `json:"host" doc:"Where answers would be sent."`
	Images  bool   `json:"images"`
	KeyLost bool   `json:"key_lost,omitempty" doc:"Nothing can be sent until an administrator has given the key again."`
}

// Offer returns nil for a school without a model.
func (h *Host) Offer(ctx context.Context, schoolID string) (*Offer, error) {
	s, err := h.sourceOf(h.db.Peek(ctx), schoolID)
	if IsNotSet(err) {
		return nil, nil
	}
	address, addressErr := url.Parse(s.URL)
	if err := cmp.Or(err, addressErr); err != nil {
		return nil, err
	}
	return &Offer{s.Model, address.Host, s.Images, s.KeyLost}, nil
}

var (
	noSchool = refusal.New(refusal.Forbidden, "forbidden", "only a school's administrator can set its language model", "只有学校的管理员可以设置大模型")
	tooSlow  = refusal.New(refusal.Unavailable, "llm_unavailable", "the language model's server did not answer within %g seconds", "大模型服务在 %g 秒内没有响应")
)
