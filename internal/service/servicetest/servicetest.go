// Package servicetest gives tests a working service.
package servicetest

import (
	"sync"
	"testing"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/nlp"
)

// Segmenter is loaded once for a whole test binary.
var Segmenter = sync.OnceValues(nlp.NewSegmenter)

// Idle returns a service that leaves its jobs waiting.
func Idle(t testing.TB, at store.Location, config service.Config) *service.Service {
	t.Helper()
	config.Segmenter = Segmenter
	svc, err := service.New(storetest.Open(t, at), config)
	if err == nil {
		err = svc.Prepare(t.Context(), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(svc.Close)
	return svc
}

// Work runs a service's jobs until the test ends.
func Work(t testing.TB, svc *service.Service) {
	t.Helper()
	stop, err := svc.Jobs.Work(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
}

// New returns a service that runs its jobs.
func New(t testing.TB, at store.Location) *service.Service {
	t.Helper()
	svc := Idle(t, at, service.Config{})
	Work(t, svc)
	return svc
}

// Key creates a key, and returns its secret.
func Key(t testing.TB, svc *service.Service, request accounts.NewKey) string {
	t.Helper()
	key, err := svc.Accounts.CreateKey(t.Context(), access.Operator(), request)
	if err != nil {
		t.Fatal(err)
	}
	return key.Secret
}
