// Package modelstore keeps the meaning model on disk: it fetches, checks, prepares, opens and removes it.
//
// A file gets its name only once it is whole, checked and synced, and changes are made under a lock that other
// processes share. So an install that is interrupted, or that runs beside another, leaves nothing wrong to be trusted.
package modelstore

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"zhubi/grader/entail"
	"zhubi/nlp/meaning"
)

const (
	defaultEndpoint = "https://huggingface.co"
	defaultPatience = 30 * time.Second
	lockRetry       = 100 * time.Millisecond

	preparedSuffix = ".prepared"
	partialSuffix  = ".partial"
)

// File is a published file, and what it must be.
type File struct {
	Name   string
	Bytes  int64
	SHA256 string
}

// Store is a folder of models. Its methods are safe for concurrent use, also by several processes.
type Store struct {
	// Folder holds a folder for each revision of the model.
	Folder string
	// Endpoint is the address of the hub or a mirror, and Patience how long a download from it may be silent.
	Endpoint string
	Patience time.Duration
	// Adapter is merged into the weights that Open returns. It may be nil.
	Adapter            []byte
	Weights, Tokenizer File
	// AlignmentLayer is the option that OpenForMarking opens the model with.
	AlignmentLayer int
}

// FromEnvironment returns the store in ZHUBI_MODELS, or else under the user's cache folder.
// It follows HF_ENDPOINT and HF_HUB_DOWNLOAD_TIMEOUT, as Hugging Face's own clients do.
func FromEnvironment(adapter []byte) (*Store, error) {
	s := &Store{
		Folder: os.Getenv("ZHUBI_MODELS"), Adapter: adapter, Patience: defaultPatience, AlignmentLayer: entail.AlignmentLayer,
		Endpoint:  strings.TrimRight(cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), defaultEndpoint), "/"),
		Weights:   File{"model.safetensors", 557_652_046, "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e"},
		Tokenizer: File{"tokenizer.json", 16_331_396, "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810"},
	}
	if !strings.Contains(s.Endpoint, "://") {
		s.Endpoint = "https://" + s.Endpoint
	}
	if seconds, _ := strconv.Atoi(os.Getenv("HF_HUB_DOWNLOAD_TIMEOUT")); seconds > 0 {
		s.Patience = time.Duration(seconds) * time.Second
	}
	if s.Folder == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, fail(noFolder, err)
		}
		s.Folder = filepath.Join(cache, "zhubi", "models")
	}
	return s, nil
}

// Published returns the same store without its adapter.
func (s Store) Published() *Store {
	s.Adapter = nil
	return &s
}

func (s *Store) files() []File { return []File{s.Tokenizer, s.Weights} }

// path names a file in this revision's folder, or with no name the folder.
func (s *Store) path(name string) string {
	return filepath.Join(s.Folder, "meaning-"+meaning.Revision[:8], name)
}

func (s *Store) preparedPath() string { return s.path(meaning.Version(s.Adapter) + preparedSuffix) }

// locked does work while no other goroutine or process changes the model. The lock dies with its process.
func (s *Store) locked(ctx context.Context, work func() error) error {
	if err := os.MkdirAll(s.Folder, 0o755); err != nil {
		return explain(err)
	}
	lock := flock.New(s.path("") + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return explain(err)
	}
	defer lock.Close()
	return explain(work())
}

// Status is what a glance at the folder shows. [Store.Verify] reads the files.
type Status struct {
	// Installed says that the model can be opened with no network.
	Installed       bool
	Folder, Version string
	// Bytes is the room taken on disk, and DownloadBytes the size of the published files.
	Bytes, DownloadBytes int64
}

// Installed reports whether the model can be opened with no network. It is quick enough to ask on every request.
func (s *Store) Installed() bool {
	return !slices.ContainsFunc(s.files(), func(f File) bool { return sizeOf(s.path(f.Name)) != f.Bytes })
}

// Status is quick, and changes nothing.
func (s *Store) Status() Status {
	status := Status{Folder: s.path(""), Version: meaning.Version(s.Adapter), DownloadBytes: s.Weights.Bytes + s.Tokenizer.Bytes}
	status.Installed = s.Installed()
	entries, _ := os.ReadDir(status.Folder) // A folder that cannot be listed holds nothing that can be used.
	for _, entry := range entries {
		status.Bytes += sizeOf(s.path(entry.Name()))
	}
	return status
}

// Megabytes rounds a size for people to read.
func Megabytes(bytes int64) int64 { return (bytes + 500_000) / 1_000_000 }

// sizeOf returns 0 for a file that is missing.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Verify checks the published files against their checksums.
func (s *Store) Verify() error {
	if !s.Installed() {
		return fail(notInstalled, ErrNotInstalled)
	}
	for _, file := range s.files() {
		err := file.check(s.path(file.Name))
		if errors.Is(err, errMismatch) {
			return fail(damaged, meaning.ErrDamaged, s.path(file.Name))
		} else if err != nil {
			return explain(err)
		}
	}
	return nil
}

// Remove deletes the model, whole or partly installed, and nothing else in the store's folder.
func (s *Store) Remove(ctx context.Context) error {
	if _, err := os.Stat(s.path("")); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	return s.locked(ctx, func() error { return os.RemoveAll(s.path("")) })
}
