// Package cache keeps what is slow to load, and loads it once however many ask.
package cache

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"zhubi/internal/parallel"
	"zhubi/internal/service/modelhost"
)

// Cache keeps the most recently used values up to a total weight, and makes each only once however many ask for it.
type Cache[V any] struct {
	mu             sync.Mutex
	entries        *simplelru.LRU[string, *cacheEntry[V]]
	weight, budget int
}

type cacheEntry[V any] struct {
	get    func() (V, error)
	weight int
}

// New returns a cache whose values together weigh at most the budget.
func New[V any](budget int) *Cache[V] {
	c := &Cache[V]{budget: budget}
	c.entries, _ = simplelru.NewLRU(math.MaxInt, func(_ string, e *cacheEntry[V]) { c.weight -= e.weight }) // only a size under 1 fails
	return c
}

// Get returns the key's value, from load if need be. A failure is not kept.
func (c *Cache[V]) Get(key string, load func() (value V, weight int, err error)) (V, error) {
	c.mu.Lock()
	entry, known := c.entries.Get(key)
	if !known {
		entry = &cacheEntry[V]{}
		entry.get = sync.OnceValues(func() (V, error) {
			value, weight, err := load()
			c.settle(key, entry, weight, err)
			return value, err
		})
		c.entries.Add(key, entry)
	}
	c.mu.Unlock()
	return entry.get()
}

// Await is Get for a load that may be slow, and that goes on whatever becomes of the caller. With patience above 0, it
// returns [modelhost.ErrStillReading] once it has waited for that long.
func (c *Cache[V]) Await(ctx context.Context, patience time.Duration, key string, load func() (V, int, error)) (nothing V, _ error) {
	var value V
	ended := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if failure := recover(); failure != nil {
				err = fmt.Errorf("panic: %s", parallel.PanicStack(failure))
			}
			ended <- err
		}()
		value, err = c.Get(key, load)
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

func (c *Cache[V]) settle(key string, entry *cacheEntry[V], weight int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if present, _ := c.entries.Peek(key); present != entry {
		return
	}
	if err != nil {
		c.entries.Remove(key)
		return
	}
	// No value counts for more than a quarter, so that a few large ones do not keep evicting each other.
	entry.weight = max(1, min(weight, c.budget/4))
	for c.weight += entry.weight; c.weight > c.budget; {
		c.entries.RemoveOldest()
	}
}

// Clear forgets every value.
func (c *Cache[V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries.Purge()
}
