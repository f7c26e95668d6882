package modelstore

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"zhubi/internal/problem"
)

var (
	// ErrNotInstalled says that the model must be installed first.
	ErrNotInstalled = errors.New("the meaning model is not installed")
	// ErrUnreachable says that no hub answered.
	ErrUnreachable = errors.New("the hub cannot be reached")

	errMismatch = errors.New("the checksum is wrong")
)

const (
	otherWays        = `; set HF_ENDPOINT to a mirror, or fetch the files elsewhere and run "zhubi meaning install --from FOLDER"`
	otherWaysChinese = "。可以把环境变量 HF_ENDPOINT 设为镜像站，或在别处下载后从文件夹安装"
)

var (
	noFolder     = problem.NewKind("no_model_folder", "there is no cache folder for the meaning model; set ZHUBI_MODELS", "找不到存放语义模型的文件夹，请设置环境变量 ZHUBI_MODELS")
	notInstalled = problem.NewKind("model_not_installed", `the meaning model is not installed; run "zhubi meaning install"`, "语义模型尚未安装，请管理员先安装")
	damaged      = problem.NewKind("model_damaged", `%s is damaged; run "zhubi meaning install" to replace it`, "%s 已损坏，请重新安装语义模型")
	unreachable  = problem.NewKind("hub_unreachable", "cannot reach %s for the meaning model (%v)"+otherWays, "无法连接 %s（%v）"+otherWaysChinese)
	notFetched   = problem.NewKind("model_not_fetched", "cannot download %s from %s (%v)"+otherWays, "无法从 %[2]s 下载 %[1]s（%[3]v）"+otherWaysChinese)
	notInFolder  = problem.NewKind("model_file_missing", "the folder %s must hold %s and %s", "文件夹 %s 中必须有 %s 和 %s")
	unreadable   = problem.NewKind("model_file_unreadable", "cannot read the meaning model: %v", "无法读取语义模型（%v）")
	wrongFile    = problem.NewKind("wrong_model_file", "%s from %s is incomplete or not the published file (its SHA-256 should be %s), so it was not installed", "来自 %[2]s 的 %[1]s 不完整或不是发布的原文件（SHA-256 应为 %[3]s），没有安装")
	unusable     = problem.NewKind("model_unusable", "cannot use the meaning model: %v", "无法使用语义模型（%v）")
	diskProblem  = problem.NewKind("model_folder", "cannot keep the meaning model: %v; it needs 1 GB in a folder that can be written, which ZHUBI_MODELS can name", "无法保存语义模型（%v）。需要一个可写入、有 1 GB 空间的文件夹，可用环境变量 ZHUBI_MODELS 指定")
)

// failure is an [problem.Problem] for people, and its cause for programs.
type failure struct {
	problem.Problem
	cause error
}

func (f failure) Unwrap() []error { return []error{f.Problem, f.cause} }

func fail(kind problem.Kind, cause error, args ...any) error {
	return failure{kind.At(problem.Place{}, args...), cause}
}

func isDiskError(err error) bool {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onRename := errors.AsType[*os.LinkError](err)
	return onPath || onRename
}

// explain puts an error into words, unless it has them or is a cancellation.
func explain(err error) error {
	_, explained := errors.AsType[failure](err)
	switch {
	case err == nil, explained, errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case isDiskError(err):
		return fail(diskProblem, err, err)
	}
	return fail(unusable, err, err)
}
