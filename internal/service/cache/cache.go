// Package cache keeps what is slow to load, and loads it once however many ask.
package cache

import (
	"context"
	"time"

	"zhubi/internal/service/modelhost"
)

// Cache keeps the most used values up to a total weight.
type Cache[V any] struct{ store store }

// New returns a cache whose values together weigh at most the budget.
func New[V any](budget int) *Cache[V] { return &Cache[V]{newStore(budget)} }

// Clear forgets every value, even one that is still being loaded.
func (c *Cache[V]) Clear() { c.store.clear() }

// Get returns the key's value, from load if need be. A failure is not kept, and a caller who was waiting for another's
// load runs its own if the other gave up.
func (c *Cache[V]) Get(ctx context.Context, key string, load func() (value V, weight int, err error)) (V, error) {
	loaded, err := c.store.get(ctx, key, func() (any, int, error) { return load() })
	value, _ := loaded.(V)
	return value, err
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
