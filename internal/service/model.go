package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"zhubi/dictionaries"
	"zhubi/grader/entail"
	"zhubi/internal/modelstore"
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

func (s *Service) modelVersion() string {
	if s.config.Model == nil {
		return releasedModel()
	}
	return s.config.Model.Version()
}

func (s *Service) modelState() ModelState {
	switch {
	case s.config.Meaning == modelstore.Off:
		return ModelOff
	case s.config.Model != nil && s.config.Model.Ready():
		return ModelReady
	case s.keeping.installer.State().Running:
		return ModelFetching
	}
	return ModelAbsent
}

// prepareModel has the model ready if the mode is on. In auto it opens one that is installed, without waiting.
func (s *Service) prepareModel(ctx context.Context) error {
	shared := s.keeping.shared
	switch {
	case s.config.Meaning == modelstore.Off:
	case s.config.Meaning == modelstore.Auto:
		go s.warmModel()
	case shared != nil:
		return shared.Warm(ctx)
	}
	return nil
}

func (s *Service) warmModel() {
	if s.keeping.shared == nil || s.modelState() != ModelReady {
		return
	}
	if err := s.keeping.shared.Warm(s.life); err != nil && s.life.Err() == nil {
		s.config.Log.Warn("the meaning model cannot be used, so new exams are marked by words", "error", err)
	}
}

// wantModel starts to fetch a missing model, for answers that need it, and returns at once.
func (s *Service) wantModel() {
	k := &s.keeping
	if k.shared == nil || s.modelState() != ModelAbsent || s.config.Models.Installed() {
		return
	}
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if !k.declined && s.life.Err() == nil && !time.Now().Before(k.fetchAt) {
		k.fetchAt = time.Now().Add(refetchAfter)
		s.install("")
	}
}

func (s *Service) install(from string) {
	s.config.Log.Info("installing the meaning model")
	s.keeping.installer.Start(s.config.Models, from, func(err error) {
		switch {
		case err == nil:
			s.config.Log.Info("the meaning model is installed")
			s.keeping.shared.Reset()
			go s.warmModel()
		case !errors.Is(err, context.Canceled):
			s.config.Log.Warn("the meaning model could not be installed", "error", err)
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
	Failure *Notice
	// Kernels is [meaning.Kernels].
	Kernels string
}

var (
	noModelFolder = refusal{Conflict, "no_model_folder", "this server has no folder for models; set ZHUBI_MODELS and restart it", "这台服务器没有存放模型的文件夹，请设置环境变量 ZHUBI_MODELS 后重新启动"}
	modelRequired = refusal{Conflict, "model_required", "this server was started with --meaning on, so it needs the model", "这台服务器以 --meaning on 启动，不能删除语义模型"}
)

func (s *Service) mayManageModel(a Actor) error {
	if err := a.Require(Admin); err != nil {
		return err
	}
	if s.config.Models == nil {
		return noModelFolder.with()
	}
	return nil
}

// ModelStatus tells an administrator about the meaning model.
func (s *Service) ModelStatus(a Actor) (ModelStatus, error) {
	if err := s.mayManageModel(a); err != nil {
		return ModelStatus{}, err
	}
	install := s.keeping.installer.State()
	status := ModelStatus{Status: s.config.Models.Status(), Progress: install.Progress, State: s.modelState(), Installing: install.Running, Kernels: meaning.Kernels()}
	if install.Err != nil {
		status.Failure = NoticeOf(install.Err)
	}
	return status, nil
}

// InstallModel starts to install or repair the meaning model, from a folder on the server or else from the hub.
func (s *Service) InstallModel(a Actor, from string) error {
	if err := s.mayManageModel(a); err != nil {
		return err
	}
	s.install(from)
	return nil
}

// StopModelInstall keeps what has been downloaded, for the next install to resume.
func (s *Service) StopModelInstall(a Actor) error {
	if err := s.mayManageModel(a); err != nil {
		return err
	}
	s.keeping.mutex.Lock()
	s.keeping.declined = true
	s.keeping.mutex.Unlock()
	s.keeping.installer.Stop()
	return nil
}

// RemoveModel deletes the meaning model. Stored scores stay, and answers that it is reading are finished.
func (s *Service) RemoveModel(ctx context.Context, a Actor) error {
	if s.mayManageModel(a) == nil && s.config.Meaning == modelstore.On {
		return modelRequired.with()
	}
	if err := s.StopModelInstall(a); err != nil {
		return err
	}
	s.keeping.shared.Reset()
	return s.config.Models.Remove(ctx)
}
