// Package sharedtest holds what the tests of several packages need: outside data, and seeded property checks.
package sharedtest

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a file under ../shared/data, beside the checkout.
// Without it the test is skipped, except in CI, where it fails.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		Unavailable(t, "the outside data file "+name)
	}
	return path
}

// Unavailable skips a test that lacks something, or fails it where ZHUBI_REQUIRE_ALL says that nothing may be skipped.
func Unavailable(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("ZHUBI_REQUIRE_ALL") != "" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}
