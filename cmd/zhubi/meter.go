package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"zhubi/grader/entail"
)

const (
	// settlingTime is how long the model is timed before the time left is told.
	settlingTime = time.Second
	// longWait is the time left from which a log gets a line, and logInterval the time between two lines.
	longWait, logInterval = 10 * time.Second, time.Minute
)

// meter shows how far the meaning model has read, and the time left at the rate so far: as a bar on a terminal, and
// otherwise in a line now and then.
type meter struct {
	out    io.Writer
	tokens func([]entail.Query) int

	mutex         sync.Mutex
	done, total   int
	began, logged time.Time
	bar           *progressbar.ProgressBar
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (m *meter) Expect(queries []entail.Query) {
	tokens := m.tokens(queries)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.done == m.total {
		m.done, m.total, m.began = 0, 0, time.Now()
	}
	m.total += tokens
}

func (m *meter) Judged(queries []entail.Query) {
	tokens := m.tokens(queries)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done += tokens
	m.show(time.Now())
}

func (m *meter) show(now time.Time) {
	spent := now.Sub(m.began)
	if m.done == m.total {
		m.clear()
	}
	if m.done == 0 || m.done == m.total || spent < settlingTime {
		return
	}
	percent, left := 100*m.done/m.total, time.Duration(float64(spent)*float64(m.total-m.done)/float64(m.done))
	switch {
	case isTerminal(m.out):
		if m.bar == nil {
			m.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(m.out), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
		}
		m.bar.Describe(fmt.Sprintf("reading for meaning, about %s left", roughly(left)))
		_ = m.bar.Set(percent) // a bar that cannot be drawn must not stop the grading
	case left >= longWait && m.logged.IsZero():
		m.logged = now
		fmt.Fprintf(m.out, "reading for meaning, about %s left; a run that is stopped resumes, and --meaning off marks by words at once\n", roughly(left))
	case left >= longWait && now.Sub(m.logged) >= logInterval:
		m.logged = now
		fmt.Fprintf(m.out, "reading for meaning: %d%%, about %s left\n", percent, roughly(left))
	}
}

func (m *meter) clear() {
	if m.bar != nil {
		_ = m.bar.Clear()
		m.bar = nil
	}
}

func roughly(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return fmt.Sprintf("%.0f s", max(d.Seconds(), 1))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	}
	return fmt.Sprintf("%.1f h", d.Hours())
}
