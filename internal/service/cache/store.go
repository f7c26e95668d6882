package cache

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/maypok86/otter/v2"

	"zhubi/internal/parallel"
)

// store holds values of any type. It is an interface because Go compiles a generic type again in every package that
// can see it, which for otter's takes seconds each time.
type store interface {
	get(ctx context.Context, key string, load func() (value any, weight int, err error)) (any, error)
	clear()
}

type otterStore struct {
	budget  int
	entries atomic.Pointer[otter.Cache[string, entry]]
}

type entry struct {
	value  any
	weight int
}

//go:noinline
func newStore(budget int) store {
	s := &otterStore{budget: budget}
	s.clear()
	return s
}

func (s *otterStore) clear() {
	s.entries.Store(otter.Must(&otter.Options[string, entry]{
		MaximumWeight: uint64(s.budget),
		// No value counts for more than a quarter, so that a few large ones do not keep evicting each other.
		Weigher: func(_ string, e entry) uint32 { return uint32(max(1, min(e.weight, s.budget/4))) },
	}))
}

func (s *otterStore) get(ctx context.Context, key string, load func() (any, int, error)) (any, error) {
	e, err := s.entries.Load().Get(ctx, key, otter.LoaderFunc[string, entry](func(context.Context, string) (e entry, err error) {
		defer func() {
			if failure := recover(); failure != nil {
				err = fmt.Errorf("panic: %s", parallel.PanicStack(failure))
			}
		}()
		e.value, e.weight, err = load()
		return e, err
	}))
	return e.value, err
}
