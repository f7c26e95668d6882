package cache

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

func TestCacheIsBoundedAndLoadsOnce(t *testing.T) {
	c := New[int](40)
	var loads atomic.Int64
	get := func(key int, err error) {
		if got, gotErr := c.Get(strconv.Itoa(key), func() (int, int, error) { loads.Add(1); return key, 10, err }); got != key || !errors.Is(gotErr, err) {
			t.Errorf("%d: got %d, %v", key, got, gotErr)
		}
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { get(0, nil) })
	}
	callers.Wait()
	get(1, errors.New("failed"))
	for key := range 100 {
		get(key, nil)
		get(0, nil)
	}
	if loads.Load() != 101 || c.entries.Len() != 4 || c.weight != 40 {
		t.Errorf("%d loads; %d entries weigh %d", loads.Load(), c.entries.Len(), c.weight)
	}
}
