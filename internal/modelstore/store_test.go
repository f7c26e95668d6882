package modelstore_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/problem"
	"zhubi/nlp/meaning"
	"zhubi/nlp/meaning/meaningtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func judge(t *testing.T, store *modelstore.Store) meaning.Chances {
	t.Helper()
	model, err := store.Open(t.Context(), meaning.Options{})
	check(t, err)
	chances, err := model.Judge(t.Context(), []meaning.Pair{{Premise: "abc", Hypothesis: "ab"}})
	check(t, errors.Join(err, model.Close()))
	return chances[0]
}

func files(t *testing.T, store *modelstore.Store, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(store.Status().Folder, pattern))
	check(t, err)
	return paths
}

// refused checks that err is the problem, in both languages, and that the store trusts nothing.
func refused(t *testing.T, store *modelstore.Store, err error, code string) {
	t.Helper()
	p, _ := errors.AsType[problem.Problem](err)
	if p.Code != code || strings.Contains(p.Message(problem.Chinese)+err.Error(), "%!") {
		t.Errorf("got %v, want %s", err, code)
	}
	if _, err := store.Open(t.Context(), meaning.Options{}); !errors.Is(err, modelstore.ErrNotInstalled) {
		t.Errorf("after %s, opening gives %v", code, err)
	}
}

// aroundWeights changes how the store's hub serves the weights.
func aroundWeights(t *testing.T, store *modelstore.Store, hub modeltest.Hub, serve http.HandlerFunc) {
	store.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, store.Weights.Name) {
			serve(w, r)
		} else {
			hub.ServeHTTP(w, r)
		}
	}))
}

func TestInstallsAtOnceDownloadOnce(t *testing.T) {
	store, hub := modeltest.Tiny(t)
	store.Adapter = meaningtest.Adapter(t)
	var downloads atomic.Int32
	aroundWeights(t, store, hub, func(w http.ResponseWriter, r *http.Request) {
		downloads.Add(1)
		hub.ServeHTTP(w, r)
	})
	var installs sync.WaitGroup
	for range 3 {
		installs.Go(func() {
			var last modelstore.Progress
			if err := store.Install(t.Context(), "", func(p modelstore.Progress) { last = p }); err != nil || last.Done != store.Status().DownloadBytes {
				t.Errorf("the install reached %v: %v", last, err)
			}
		})
	}
	installs.Wait()
	if downloads.Load() != 1 || len(files(t, store, "*.prepared")) != 2 || judge(t, store) == judge(t, store.Published()) {
		t.Errorf("%d downloads gave %v", downloads.Load(), files(t, store, "*"))
	}

	other := filepath.Join(store.Folder, "notes.txt")
	check(t, errors.Join(os.WriteFile(other, nil, 0o644), store.Remove(t.Context()), store.Remove(t.Context())))
	if _, err := os.Stat(other); err != nil || store.Status().Bytes != 0 || store.Status().Installed {
		t.Errorf("removing left %+v, and the other file gives %v", store.Status(), err)
	}
}

func TestANewAdapterOrDamagedWeightsNeedNoNetwork(t *testing.T) {
	store, hub := modeltest.Tiny(t)
	store.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the hub was asked") }))
	check(t, store.Install(t.Context(), hub.Folder(t), nil))
	plainPath, plain := files(t, store, "*.prepared")[0], judge(t, store)
	store.Adapter = meaningtest.Adapter(t)
	if judge(t, store) == plain {
		t.Error("the adapter changed nothing")
	}
	adapted, err := os.ReadFile(filepath.Join(store.Status().Folder, store.Status().Version+".prepared"))
	check(t, err)
	for _, content := range [][]byte{nil, adapted[:1000], adapted} {
		check(t, os.WriteFile(plainPath, content, 0o644))
		if got := judge(t, store.Published()); got != plain {
			t.Errorf("with %d wrong bytes, got %v, want %v", len(content), got, plain)
		}
	}
	check(t, store.Published().Install(t.Context(), "", nil))
	if left := files(t, store, "*.prepared"); len(left) != 1 {
		t.Errorf("an install kept %v", left)
	}
}

func TestDamageToAPublishedFileIsFoundAndMended(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	check(t, store.Install(t.Context(), "", nil))
	want := judge(t, store)
	check(t, os.WriteFile(files(t, store, store.Weights.Name)[0], make([]byte, store.Weights.Bytes), 0o644))
	store.Adapter = meaningtest.Adapter(t)
	if _, err := store.Open(t.Context(), meaning.Options{}); !errors.Is(err, meaning.ErrDamaged) || !errors.Is(store.Verify(), meaning.ErrDamaged) {
		t.Errorf("opening gives %v, and verifying %v", err, store.Verify())
	}
	check(t, store.Install(t.Context(), "", nil))
	if got := judge(t, store.Published()); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABadHubLeavesNothingTrusted(t *testing.T) {
	_, hub := modeltest.Tiny(t)
	weights := hub["model.safetensors"]
	for name, c := range map[string]struct {
		code  string
		serve http.HandlerFunc
	}{
		"missing":      {"model_not_fetched", http.NotFound},
		"a login page": {"wrong_model_file", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>")) }},
		"other bytes":  {"wrong_model_file", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.ToUpper(weights)) }},
		"silence": {"model_not_fetched", func(w http.ResponseWriter, r *http.Request) {
			_, _ = w.Write(weights[:100_000])
			<-r.Context().Done()
		}},
	} {
		t.Run(name, func(t *testing.T) {
			store, _ := modeltest.Tiny(t)
			check(t, store.Install(t.Context(), "", nil))
			check(t, os.Remove(files(t, store, store.Weights.Name)[0]))
			good := *store
			if name == "silence" {
				store.Patience = 200 * time.Millisecond
			}
			aroundWeights(t, store, hub, c.serve)
			refused(t, store, store.Install(t.Context(), "", nil), c.code)
			check(t, good.Install(t.Context(), "", nil))
		})
	}
}

func TestNoHub(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	closed := httptest.NewServer(nil)
	closed.Close()
	store.Endpoint = strings.Replace(closed.URL, "//", "//school:secret@", 1)
	err := store.Install(t.Context(), "", nil)
	refused(t, store, err, "hub_unreachable")
	if !errors.Is(err, modelstore.ErrUnreachable) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
	if !testing.Short() {
		store.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
		refused(t, store, store.Install(t.Context(), "", nil), "hub_unreachable")
	}
}

func TestABrokenDownloadResumes(t *testing.T) {
	const cut = 200_000
	store, hub := modeltest.Tiny(t)
	ranges := make(chan string, 10)
	aroundWeights(t, store, hub, func(w http.ResponseWriter, r *http.Request) {
		if ranges <- r.Header.Get("Range"); len(ranges) > 1 {
			hub.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Length", strconv.FormatInt(store.Weights.Bytes, 10))
		_, _ = w.Write(hub[store.Weights.Name][:cut])
	})
	check(t, store.Install(t.Context(), "", nil))
	if first, second := <-ranges, <-ranges; first != "" || second != "bytes=200000-" {
		t.Errorf("the hub was asked for %q and %q", first, second)
	}
}

func TestAnInterruptedInstallIsNotTrustedAndCanBeFinished(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := store.Install(ctx, "", func(p modelstore.Progress) {
		if p.Done > p.Total/2 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || store.Status().Installed {
		t.Fatalf("got %v and %+v", err, store.Status())
	}
	// A power cut can leave a partial file's bytes wrong.
	check(t, os.WriteFile(files(t, store, "*.partial")[0], make([]byte, 5000), 0o644))
	check(t, errors.Join(store.Install(t.Context(), "", nil), store.Verify()))
}

func TestABadFolderIsRefused(t *testing.T) {
	store, hub := modeltest.Tiny(t)
	refused(t, store, store.Install(t.Context(), t.TempDir(), nil), "model_file_missing")
	hub[store.Weights.Name][5000]++
	refused(t, store, store.Install(t.Context(), hub.Folder(t), nil), "wrong_model_file")
	hub[store.Weights.Name] = []byte("version https://git-lfs.github.com/spec/v1")
	refused(t, store, store.Install(t.Context(), hub.Folder(t), nil), "wrong_model_file")
}

func TestTheEnvironmentNamesTheFolderAndTheMirror(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("ZHUBI_MODELS", folder)
	t.Setenv("HF_ENDPOINT", " mirror.example/hub/ ")
	store, err := modelstore.FromEnvironment(nil)
	if err != nil || store.Folder != folder || store.Endpoint != "https://mirror.example/hub" {
		t.Errorf("got %+v, %v", store, err)
	}
}
