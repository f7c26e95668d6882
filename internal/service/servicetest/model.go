package servicetest

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"zhubi/grader/entail"
)

// Model stands in for the meaning model. It finds every point stated.
type Model struct {
	Name string
	// Each is the time that it claims to need for a query.
	Each time.Duration
	// Before, if set, is called at the start of each reading, which it may hold up or fail.
	Before atomic.Pointer[func(context.Context, []entail.Query) error]
	Absent atomic.Bool
	// Read counts the queries answered.
	Read atomic.Int64
}

// Version returns the name.
func (m *Model) Version() string { return m.Name }

// Ready is true unless the model is absent.
func (m *Model) Ready() bool { return !m.Absent.Load() }

// Time multiplies Each.
func (m *Model) Time(_ context.Context, queries []entail.Query) (time.Duration, error) {
	return time.Duration(len(queries)) * m.Each, nil
}

// Judge counts the queries.
func (m *Model) Judge(ctx context.Context, queries []entail.Query) (verdicts []entail.Verdict, _ error) {
	if before := m.Before.Load(); before != nil {
		if err := (*before)(ctx, queries); err != nil {
			return nil, err
		}
	}
	for _, query := range queries {
		verdicts = append(verdicts, entail.Verdict{Whole: 1, Points: slices.Repeat([]entail.Finding{{Stated: 1, End: 1}}, len(query.Points))})
	}
	m.Read.Add(int64(len(queries)))
	return verdicts, nil
}

// Hold makes readings wait until release is called. Reached receives once for each that has begun.
func (m *Model) Hold() (reached <-chan struct{}, release func()) {
	begun, open := make(chan struct{}, 1024), make(chan struct{})
	m.Before.Store(new(func(ctx context.Context, _ []entail.Query) error {
		begun <- struct{}{}
		select {
		case <-open:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}))
	return begun, func() { m.Before.Store(nil); close(open) }
}
