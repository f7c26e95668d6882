// Package modeltest gives tests the installed meaning model, or a store and a hub for a tiny one.
package modeltest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"zhubi/internal/modelstore"
	"zhubi/internal/sharedtest"
	"zhubi/nlp/meaning"
	"zhubi/nlp/meaning/meaningtest"
)

// Installed opens the real model with an adapter, or with nil as published.
// Without it the test is skipped, except in CI, where it fails.
func Installed(t testing.TB, adapter []byte, options meaning.Options) *meaning.Model {
	t.Helper()
	store, err := modelstore.FromEnvironment(adapter)
	if err != nil || !store.Status().Installed {
		sharedtest.Unavailable(t, `the meaning model, which "go run ./cmd/zhubi meaning install" fetches`)
	}
	model, err := store.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { model.Close() })
	return model.Model
}

// Hub serves the tiny model's published files.
type Hub map[string][]byte

func (h Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	content, found := h[strings.TrimPrefix(r.URL.Path, "/"+meaning.Repository+"/resolve/"+meaning.Revision+"/")]
	if !found {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}

// Folder returns a new folder that holds the hub's files.
func (h Hub) Folder(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range h {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// Serve starts a server for the length of a test, and returns its address.
func Serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// Tiny returns an empty store for the tiny model, and the hub that it fetches from.
func Tiny(t testing.TB) (*modelstore.Store, Hub) {
	hub := Hub{}
	publish := func(name string, content []byte) modelstore.File {
		hub[name] = content
		return modelstore.File{Name: name, Bytes: int64(len(content)), SHA256: fmt.Sprintf("%x", sha256.Sum256(content))}
	}
	return &modelstore.Store{
		Weights: publish("model.safetensors", meaningtest.Weights(t)), Tokenizer: publish("tokenizer.json", meaningtest.Tokenizer(t)),
		Folder: t.TempDir(), Endpoint: Serve(t, hub), Patience: time.Minute,
	}, hub
}
