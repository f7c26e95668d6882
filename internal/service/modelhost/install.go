package modelhost

import (
	"context"
	"errors"
	"sync"
	"time"

	"zhubi/dictionaries"
	"zhubi/grader/entail"
	"zhubi/internal/modelstore"
	"zhubi/internal/service/access"
	"zhubi/internal/service/refusal"
	"zhubi/nlp/meaning"
)

// Model is the meaning model as a server has it. [modelstore.Shared] is the real one.
type Model interface {
	entail.Judge
	Version() string
	// Ready reports at once whether the model can be used.
	Ready() bool
	// Time is how long the queries would take.
	Time(ctx context.Context, queries []entail.Query) (time.Duration, error)
}

// ModelState says whether this server can mark by meaning.
type ModelState string

// The states. ModelOff is that of a server that was told not to.
const (
	ModelReady    ModelState = "ready"
	ModelFetching ModelState = "fetching"
	ModelAbsent   ModelState = "absent"
	ModelOff      ModelState = "off"
)

// keeping is how a server keeps its model.
type keeping struct {
	// shared is nil on a server with no folder for models.
	shared    *modelstore.Shared
	installer modelstore.Installer

	mutex sync.Mutex
	// declined is set once an administrator has stopped or removed the model, which is then not fetched unasked.
	declined bool
	fetchAt  time.Time
}

// refetchAfter is how long a server that could not fetch the model waits before it tries again.
const refetchAfter = 10 * time.Minute

var releasedModel = sync.OnceValue(func() string { return meaning.Version(dictionaries.Adapter) })

// Version names the model that this server has, or would fetch.
func (h *Host) Version() string {
	if h.config.Model == nil {
		return releasedModel()
	}
	return h.config.Model.Version()
}

// State returns at once.
func (h *Host) State() ModelState {
	switch {
	case h.config.Meaning == modelstore.Off:
		return ModelOff
	case h.config.Model != nil && h.config.Model.Ready():
		return ModelReady
	case h.keeping.installer.State().Running:
		return ModelFetching
	}
	return ModelAbsent
}

// Prepare has the model ready if the mode is on. In auto it opens one that is installed, without waiting.
func (h *Host) Prepare(ctx context.Context) error {
	shared := h.keeping.shared
	switch {
	case h.config.Meaning == modelstore.Off:
	case h.config.Meaning == modelstore.Auto:
		go h.warmModel()
	case shared != nil:
		return shared.Warm(ctx)
	}
	return nil
}

func (h *Host) warmModel() {
	if h.keeping.shared == nil || h.State() != ModelReady {
		return
	}
	if err := h.keeping.shared.Warm(h.life); err != nil && h.life.Err() == nil {
		h.log.Warn("the meaning model cannot be used, so new exams are marked by words", "error", err)
	}
}

// Want starts to fetch a missing model, for answers that need it, and returns at once.
func (h *Host) Want() {
	k := &h.keeping
	if k.shared == nil || h.State() != ModelAbsent || h.config.Models.Installed() {
		return
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if !k.declined && h.life.Err() == nil && !time.Now().Before(k.fetchAt) {
		k.fetchAt = time.Now().Add(refetchAfter)
		h.install("")
	}
}

func (h *Host) install(from string) {
	h.log.Info("installing the meaning model")
	h.keeping.installer.Start(h.config.Models, from, func(err error) {
		switch {
		case err == nil:
			h.log.Info("the meaning model is installed")
			h.keeping.shared.Reset()
			go h.warmModel()
		case !errors.Is(err, context.Canceled):
			h.log.Warn("the meaning model could not be installed", "error", err)
		}
	})
}

// ModelStatus is the state of the meaning model on this server. Each server has its own copy.
type ModelStatus struct {
	modelstore.Status
	modelstore.Progress
	State      ModelState
	Installing bool
	// Failure is why the last install failed.
	Failure *refusal.Notice
	// Kernels is [meaning.Kernels].
	Kernels string
}

var (
	noModelFolder = refusal.New(refusal.Conflict, "no_model_folder", "this server has no folder for models; set ZHUBI_MODELS and restart it", "这台服务器没有存放模型的文件夹，请设置环境变量 ZHUBI_MODELS 后重新启动")
	modelRequired = refusal.New(refusal.Conflict, "model_required", "this server was started with --meaning on, so it needs the model", "这台服务器以 --meaning on 启动，不能删除语义模型")
)

func (h *Host) mayManageModel(a access.Actor) error {
	if err := a.RequireServer(access.Admin); err != nil {
		return err
	}
	if h.config.Models == nil {
		return noModelFolder.With()
	}
	return nil
}

// Status tells an administrator about the meaning model.
func (h *Host) Status(a access.Actor) (ModelStatus, error) {
	if err := h.mayManageModel(a); err != nil {
		return ModelStatus{}, err
	}
	install := h.keeping.installer.State()
	status := ModelStatus{Status: h.config.Models.Status(), Progress: install.Progress, State: h.State(), Installing: install.Running, Kernels: meaning.Kernels()}
	if install.Err != nil {
		status.Failure = refusal.NoticeOf(install.Err)
	}
	return status, nil
}

// Install starts to install or repair the meaning model, from a folder on the server or else from the hub.
func (h *Host) Install(a access.Actor, from string) error {
	if err := h.mayManageModel(a); err != nil {
		return err
	}
	h.install(from)
	return nil
}

// StopInstall keeps what has been downloaded, for the next install to resume.
func (h *Host) StopInstall(a access.Actor) error {
	if err := h.mayManageModel(a); err != nil {
		return err
	}
	h.keeping.mutex.Lock()
	h.keeping.declined = true
	h.keeping.mutex.Unlock()
	h.keeping.installer.Stop()
	return nil
}

// Remove deletes the meaning model. Stored scores stay, and answers that it is reading are finished.
func (h *Host) Remove(ctx context.Context, a access.Actor) error {
	if h.mayManageModel(a) == nil && h.config.Meaning == modelstore.On {
		return modelRequired.With()
	}
	if err := h.StopInstall(a); err != nil {
		return err
	}
	h.keeping.shared.Reset()
	return h.config.Models.Remove(ctx)
}
