// Package cache keeps what is slow to load, and loads it once however many ask.
package cache

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"zhubi/internal/parallel"
	"zhubi/internal/service/modelhost"
)

// Cache keeps the most used values up to a total weight.
type Cache[V any] struct {
	budget  int
	entries atomic.Pointer[otter.Cache[string, entry[V]]]
}

type entry[V any] struct {
	value  V
	weight int
}

// New returns a cache whose values together weigh at most the budget.
func New[V any](budget int) *Cache[V] {
	c := &Cache[V]{budget: budget}
	c.Clear()
	return c
}

// Clear forgets every value, even one that is still being loaded.
func (c *Cache[V]) Clear() {
	c.entries.Store(otter.Must(&otter.Options[string, entry[V]]{
		MaximumWeight: uint64(c.budget),
		// No value counts for more than a quarter, so that a few large ones do not keep evicting each other.
		Weigher: func(_ string, e entry[V]) uint32 { return uint32(max(1, min(e.weight, c.budget/4))) },
	}))
}

// Get returns the key's value, from load if need be. A failure is not kept, and a caller who was waiting for another's
// load runs its own if the other gave up.
func (c *Cache[V]) Get(ctx context.Context, key string, load func() (value V, weight int, err error)) (V, error) {
	e, err := c.entries.Load().Get(ctx, key, otter.LoaderFunc[string, entry[V]](func(context.Context, string) (e entry[V], err error) {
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

// Await is Get for a load that may be slow, and that goes on whatever becomes of the caller. With patience above 0, it
// returns [modelhost.ErrStillReading] once it has waited for that long.
func (c *Cache[V]) Await(ctx context.Context, patience time.Duration, key string, load func() (V, int, error)) (nothing V, _ error) {
	var value V
	ended := make(chan error, 1)
	go func() {
		var err error
		value, err = c.Get(context.WithoutCancel(ctx), key, load)
		ended <- err
	}()
	var timeUp <-chan time.Time
	if patience > 0 {
		timeUp = time.After(patience)
	}
	select {
	case err := <-ended:
		return value, err
	case <-timeUp:
		return nothing, modelhost.ErrStillReading
	case <-ctx.Done():
		return nothing, ctx.Err()
	}
}
