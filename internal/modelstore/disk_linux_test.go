package modelstore_test

import (
	"syscall"
	"testing"

	"zhubi/internal/modelstore/modeltest"
)

// A limit on the size of this process's files fails a write part of the way through, as a full disk does.
func TestAFullDiskLeavesNothingBehind(t *testing.T) {
	store, _ := modeltest.Tiny(t)
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	installWithin := func(bytes int64) error {
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(bytes), Max: usual.Max}))
		defer func() { check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
		return store.Install(t.Context(), "", nil)
	}
	refused(t, store, installWithin(store.Weights.Bytes/2), "model_folder")
	if err := installWithin(store.Weights.Bytes); err == nil || len(files(t, store, "*.p*")) != 0 {
		t.Errorf("with no room to prepare, got %v and %v", err, files(t, store, "*"))
	}
	judge(t, store)
}
