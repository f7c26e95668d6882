package accounts

import (
	"testing"
	"time"

	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestThingsExpire(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		ctx, now := t.Context(), time.Now()
		s := New(storage.New(storetest.Open(t, at), func() time.Time { return now }))
		expect := func(what string, err error, code string) {
			t.Helper()
			if err == nil && code != "" || err != nil && refusal.Explain(err).Code != code {
				t.Errorf("%s: got %v, want %q", what, err, code)
			}
		}
		const password = "long enough to pass"
		old, _ := s.SetupToken(ctx)
		now = now.Add(limits.Retention)
		_, err := s.SetUp(ctx, old, "root", password)
		expect("an old link", err, "bad_setup_token")
		token, _ := s.SetupToken(ctx)
		session, err := s.SetUp(ctx, token, "root", password)
		expect("a new link", err, "")

		for range MaxSignInFailures {
			_, err = s.SignIn(ctx, Credentials{Name: "root", Password: "wrong"}, "192.0.2.1")
			expect("a guess", err, "wrong_password")
		}
		_, err = s.SignIn(ctx, Credentials{Name: "root", Password: password}, "192.0.2.1")
		expect("the guesser", err, "too_many_attempts")
		_, err = s.SignIn(ctx, Credentials{Name: "root", Password: password}, "192.0.2.2")
		expect("the real user", err, "")
		now = now.Add(SignInWindow)
		_, err = s.SignIn(ctx, Credentials{Name: "root", Password: password}, "192.0.2.1")
		expect("after the window", err, "")

		_, err = s.Authenticate(ctx, session.Token)
		expect("a live session", err, "")
		now = now.Add(SessionLifetime)
		_, err = s.Authenticate(ctx, session.Token)
		expect("an old session", err, "unauthenticated")
	})
}
