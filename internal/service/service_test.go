package service

import (
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

// Most of this package is tested through the API, in package server. Here is what no request can reach.

func TestCacheIsBoundedAndLoadsOnce(t *testing.T) {
	c := newCache[int](40)
	var loads atomic.Int64
	get := func(key int, err error) {
		if got, gotErr := c.get(strconv.Itoa(key), func() (int, int, error) { loads.Add(1); return key, 10, err }); got != key || !errors.Is(gotErr, err) {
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

func newBareService(t *testing.T, at store.Location) *Service {
	s, err := New(storetest.Open(t, at), Config{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestThingsExpire(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s, ctx, now := newBareService(t, at), t.Context(), time.Now()
		s.now = func() time.Time { return now }
		expect := func(what string, err error, code string) {
			t.Helper()
			if err == nil && code != "" || err != nil && Explain(err).Code != code {
				t.Errorf("%s: got %v, want %q", what, err, code)
			}
		}
		const password = "long enough to pass"
		old, _ := s.SetupToken(ctx)
		now = now.Add(Retention)
		_, err := s.SetUp(ctx, old, "root", password)
		expect("an old link", err, "bad_setup_token")
		token, _ := s.SetupToken(ctx)
		session, err := s.SetUp(ctx, token, "root", password)
		expect("a new link", err, "")

		for range MaxSignInFailures {
			_, err = s.SignIn(ctx, "root", "wrong", "192.0.2.1")
			expect("a guess", err, "wrong_password")
		}
		_, err = s.SignIn(ctx, "root", password, "192.0.2.1")
		expect("the guesser", err, "too_many_attempts")
		_, err = s.SignIn(ctx, "root", password, "192.0.2.2")
		expect("the real user", err, "")
		now = now.Add(SignInWindow)
		_, err = s.SignIn(ctx, "root", password, "192.0.2.1")
		expect("after the window", err, "")

		_, err = s.Authenticate(ctx, session.Token)
		expect("a live session", err, "")
		now = now.Add(SessionLifetime)
		_, err = s.Authenticate(ctx, session.Token)
		expect("an old session", err, "unauthenticated")
	})
}

func TestGraderFailureLeavesOneAnswerUnscored(t *testing.T) {
	s := newBareService(t, storetest.SQLite(t))
	scores := make([]exam.Score, 3)
	// A paper with no questions panics on any answer.
	err := s.score(t.Context(), &exam.Paper{}, make([]exam.Answer, len(scores)), func(i int, score exam.Score) { scores[i] = score })
	for _, score := range scores {
		if err != nil || score.Status != exam.Unscored || !score.NeedsReview {
			t.Errorf("got %+v, %v", score, err)
		}
	}
}
