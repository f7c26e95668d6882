package cache

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func is(value int) func() (int, int, error) {
	return func() (int, int, error) { return value, 10, nil }
}

func expect(t *testing.T, c *Cache[int], load func() (int, int, error), want int) {
	t.Helper()
	if got, err := c.Get(t.Context(), "key", load); got != want || err != nil {
		t.Errorf("got %d and %v, want %d", got, err, want)
	}
}

func TestManyCallersLoadOnce(t *testing.T) {
	c := New[int](40)
	var loads atomic.Int64
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() { expect(t, c, func() (int, int, error) { return int(loads.Add(1)), 10, nil }, 1) })
	}
	callers.Wait()
}

func TestTheBudgetIsKept(t *testing.T) {
	c := New[int](40)
	for key := range 100 {
		if got, err := c.Get(t.Context(), strconv.Itoa(key), is(key)); got != key || err != nil {
			t.Errorf("%d: got %d, %v", key, got, err)
		}
	}
	entries := c.store.(*otterStore).entries.Load()
	if entries.CleanUp(); entries.WeightedSize() != 40 {
		t.Errorf("the entries weigh %d", entries.WeightedSize())
	}
}

func TestFailuresAreNotKeptAndQuoteNobody(t *testing.T) {
	c, failed := New[int](40), errors.New("failed")
	if _, err := c.Get(t.Context(), "key", func() (int, int, error) { return 1, 1, failed }); !errors.Is(err, failed) {
		t.Errorf("a failed load gives %v", err)
	}
	if _, err := c.Await(t.Context(), 0, "key", func() (int, int, error) { panic("学生的作答") }); err == nil || strings.Contains(err.Error(), "学生") {
		t.Errorf("a panic gives %v", err)
	}
	expect(t, c, is(2), 2)
}

func TestClearingForgetsALoadUnderWay(t *testing.T) {
	c := New[int](40)
	expect(t, c, func() (int, int, error) { c.Clear(); return 1, 1, nil }, 1)
	expect(t, c, is(2), 2)
}

func TestAnAwaitedLoadOutlivesItsCaller(t *testing.T) {
	c, release := New[int](40), make(chan struct{})
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := c.Await(ctx, 0, "key", func() (int, int, error) { cancel(); <-release; return 1, 1, nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("the caller gets %v", err)
	}
	close(release)
	expect(t, c, is(2), 1)
}
