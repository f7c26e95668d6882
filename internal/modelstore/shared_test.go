package modelstore_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"zhubi/grader/entail"
	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
)

func TestASharedModelComesAndGoesUnderItsCallers(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	shared, queries := store.Share(), []entail.Query{{Answer: "abc", Points: []string{"ab"}}}
	if _, err := shared.Judge(t.Context(), queries); shared.Ready() || !errors.Is(err, modelstore.ErrNotInstalled) {
		t.Fatalf("before the install: %v", err)
	}
	if err := store.Install(t.Context(), "", nil); err != nil || !shared.Ready() {
		t.Fatalf("after the install: %v", err)
	}
	want, _ := shared.Judge(t.Context(), queries)
	// A model that was closed under a call would fault on its unmapped weights.
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 20 {
				if got, err := shared.Judge(t.Context(), queries); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("got %v, %v; want %v", got, err, want)
				}
				shared.Reset()
			}
		})
	}
	callers.Wait()

	one, _ := shared.Time(t.Context(), queries)
	if ten, err := shared.Time(t.Context(), slices.Repeat(queries, 10)); err != nil || one <= 0 || (ten+one/2)/one != 10 {
		t.Errorf("one query takes %v, and ten %v: %v", one, ten, err)
	}
	if err := store.Remove(t.Context()); err != nil || shared.Ready() {
		t.Errorf("after the removal: %v", err)
	}
}

func TestADamagedModelIsNotReadyUntilItIsRepaired(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	if err := store.Install(t.Context(), "", nil); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(store.Status().Folder, "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		if err := os.WriteFile(file, make([]byte, len(content)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	shared := store.Share()
	if shared.Warm(t.Context()) == nil || shared.Ready() {
		t.Fatal("a damaged model is ready")
	}
	if err := errors.Join(store.Install(t.Context(), "", nil), shared.Warm(t.Context())); err != nil || !shared.Ready() {
		t.Errorf("after the repair: %v", err)
	}
}
