package modelstore

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/edsrzf/mmap-go"

	"zhubi/grader/entail"
	"zhubi/nlp/meaning"
)

// Model is an open model. Share one among all callers.
type Model struct {
	*meaning.Model
	prepared mmap.MMap
	weights  *os.File
}

// Close releases the files. No call may be under way, or come later.
func (m *Model) Close() error { return errors.Join(m.prepared.Unmap(), m.weights.Close()) }

// Reader returns the judge that runs a model from [Store.OpenForMarking].
func (m *Model) Reader() entail.Reader { return entail.Reader{Model: m.Model} }

// Tokens counts what the reader would read for some queries, to which its time is proportional.
func (m *Model) Tokens(queries []entail.Query) (tokens int) {
	for _, query := range queries {
		tokens += m.Reader().Tokens(query)
	}
	return tokens
}

// OpenForMarking is [Store.Open] as the grader needs it.
func (s *Store) OpenForMarking(ctx context.Context) (*Model, error) {
	return s.Open(ctx, meaning.Options{AlignmentLayer: s.AlignmentLayer})
}

// Open maps the model with the store's adapter, or returns [ErrNotInstalled]. It never uses the network: weights that
// this release has not prepared yet, or that are damaged, are prepared again from the published files.
func (s *Store) Open(ctx context.Context, options meaning.Options) (*Model, error) {
	if !s.Installed() {
		return nil, fail(notInstalled, ErrNotInstalled)
	}
	model, err := s.open(options)
	if needsPreparing(err) {
		err = s.locked(ctx, func() (err error) {
			model, err = s.openPreparing(ctx, options)
			return err
		})
	}
	return model, explain(err)
}

func needsPreparing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, meaning.ErrDamaged)
}

// openPreparing needs the lock. Whoever held it before may have done the work already.
func (s *Store) openPreparing(ctx context.Context, options meaning.Options) (*Model, error) {
	if model, err := s.open(options); !needsPreparing(err) {
		return model, err
	}
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	return s.open(options)
}

func (s *Store) open(options meaning.Options) (_ *Model, err error) {
	m := &Model{}
	if m.prepared, err = mapFile(s.preparedPath()); err != nil {
		return nil, err
	}
	if m.weights, err = os.Open(s.path(s.Weights.Name)); err == nil {
		m.Model, err = meaning.Open(m.prepared, m.weights, options)
	}
	if err == nil && m.Version() != meaning.Version(s.Adapter) {
		err = meaning.ErrDamaged
	}
	if err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (s *Store) prepare(ctx context.Context) error {
	if err := s.Verify(); err != nil {
		return err
	}
	tokenizer, err := os.ReadFile(s.path(s.Tokenizer.Name))
	if err != nil {
		return err
	}
	published, err := mapFile(s.path(s.Weights.Name))
	if err != nil {
		return err
	}
	prepared, err := meaning.Prepare(ctx, published, tokenizer, s.Adapter)
	if err := errors.Join(err, published.Unmap()); err != nil {
		return err
	}
	return writeWhole(s.preparedPath(), func(partial *os.File) error {
		if _, err := partial.Write(prepared); err != nil {
			return err
		}
		return partial.Truncate(int64(len(prepared)))
	})
}

func mapFile(path string) (mmap.MMap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if sizeOf(path) == 0 { // An empty file cannot be mapped.
		return nil, meaning.ErrDamaged
	}
	return mmap.Map(file, mmap.RDONLY, 0)
}
