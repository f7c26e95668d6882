package service

import (
	"context"

	"zhubi/internal/modelstore"
	"zhubi/nlp/meaning"
)

// ModelStatus is the state of the meaning model on this server. Each server has its own copy.
type ModelStatus struct {
	modelstore.Status
	modelstore.Progress
	Installing bool
	// Failure is why the last install failed.
	Failure *Notice
	// Kernels is [meaning.Kernels].
	Kernels string
}

var noModelFolder = refusal{Conflict, "no_model_folder", "this server has no folder for models; set ZHUBI_MODELS and restart it", "这台服务器没有存放模型的文件夹，请设置环境变量 ZHUBI_MODELS 后重新启动"}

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
	install := s.installer.State()
	status := ModelStatus{Status: s.config.Models.Status(), Progress: install.Progress, Installing: install.Running, Kernels: meaning.Kernels()}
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
	s.installer.Start(s.config.Models, from)
	return nil
}

// StopModelInstall keeps what has been downloaded, for the next install to resume.
func (s *Service) StopModelInstall(a Actor) error {
	if err := s.mayManageModel(a); err != nil {
		return err
	}
	s.installer.Stop()
	return nil
}

// RemoveModel deletes the meaning model.
func (s *Service) RemoveModel(ctx context.Context, a Actor) error {
	if err := s.StopModelInstall(a); err != nil {
		return err
	}
	return s.config.Models.Remove(ctx)
}
