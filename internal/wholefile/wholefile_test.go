package wholefile_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"zhubi/internal/wholefile"
)

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// killedWrite leaves what a write to the path would leave if it were killed, and returns its name.
func killedWrite(t *testing.T, path string, at time.Time) string {
	t.Helper()
	var left string
	killed := errors.New("killed")
	if err := wholefile.Write(path, func(file *os.File) error { left = file.Name(); return killed }); !errors.Is(err, killed) {
		t.Fatal(err)
	}
	if err := errors.Join(os.WriteFile(left, nil, 0o600), os.Chtimes(left, at, at)); err != nil {
		t.Fatal(err)
	}
	return filepath.Base(left)
}

func TestAFailureLeavesTheOldFileAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("长", 84))
	for _, failure := range []error{nil, errors.New("failed")} {
		err := wholefile.Write(path, func(file *os.File) error {
			_, err := file.WriteString(map[bool]string{true: "whole", false: "part"}[failure == nil])
			return errors.Join(err, failure)
		})
		content, readErr := os.ReadFile(path)
		if names := namesIn(t, filepath.Dir(path)); !errors.Is(err, failure) || readErr != nil || string(content) != "whole" || len(names) != 1 {
			t.Errorf("got %v, %v and %q among %v", err, readErr, content, names)
		}
	}
}

func TestWhatAKillLeavesIsVisibleAndSwept(t *testing.T) {
	folder, yesterday := t.TempDir(), time.Now().AddDate(0, 0, -1)
	path, finished := filepath.Join(folder, "tuesday.db"), filepath.Join(folder, "sunday.db")
	if left := killedWrite(t, path, time.Now()); !strings.HasPrefix(left, "tuesday.db.zhubi-partial-") {
		t.Errorf("the unfinished file is named %s", left)
	}
	killedWrite(t, filepath.Join(folder, "monday.db"), yesterday)
	underWay := killedWrite(t, filepath.Join(folder, "other.db"), time.Now())
	if err := errors.Join(os.WriteFile(finished, nil, 0o600), os.Chtimes(finished, yesterday, yesterday)); err != nil {
		t.Fatal(err)
	}
	wholefile.Sweep(path)
	if names := namesIn(t, folder); !slices.Equal(names, []string{underWay, "sunday.db"}) {
		t.Errorf("the folder holds %v", names)
	}
}
