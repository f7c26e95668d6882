package modelstore

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"zhubi/grader/entail"
	"zhubi/nlp/meaning"
)

// Shared is one open model for all of a server's requests. It opens the model when that is first needed, and lets it
// go when it has been removed and its last call has ended.
type Shared struct {
	store   *Store
	version func() string
	// opening lets one caller at a time open the model.
	opening chan struct{}

	mutex sync.Mutex
	open  *lent
	// failure is why the installed model could not be opened, at failedAt.
	failure  error
	failedAt time.Time
	// read counts the tokens read so far, and rate is how many are read in a second, or 0 until that is measured.
	read int
	rate float64
}

// lent is a model and the number of its holders, of which a Shared is one until it lets go.
type lent struct {
	*Model
	holders int
}

const (
	// reopenAfter is how long a model that could not be opened is left alone.
	reopenAfter = time.Minute
	// timedTokens is the least work for each core that says something about the rate.
	timedTokens = 200
	// rateWeight is the share that each new timing has in the rate.
	rateWeight = 0.3
)

// Share costs nothing until the model is used.
func (s *Store) Share() *Shared {
	return &Shared{store: s, version: sync.OnceValue(func() string { return meaning.Version(s.Adapter) }), opening: make(chan struct{}, 1)}
}

// Version names the model, whether or not it is installed.
func (s *Shared) Version() string { return s.version() }

// Ready reports at once whether the model is installed, and not known to be unusable.
func (s *Shared) Ready() bool {
	if !s.store.Installed() {
		s.Reset()
		return false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.failure != nil && time.Since(s.failedAt) > reopenAfter {
		s.failedAt = time.Now()
		go s.Warm(context.Background()) //nolint:errcheck // a failure is noted again
	}
	return s.failure == nil
}

// Reset lets the model go, and forgets any failure. Calls under way finish on the files that they began with.
func (s *Shared) Reset() {
	s.mutex.Lock()
	held := s.open
	s.open, s.failure = nil, nil
	s.mutex.Unlock()
	if held != nil {
		s.release(held)
	}
}

func (s *Shared) release(held *lent) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if held.holders--; held.holders == 0 {
		held.Close()
	}
}

func (s *Shared) borrow(ctx context.Context) (*lent, error) {
	select {
	case s.opening <- struct{}{}:
		defer func() { <-s.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.open == nil {
		s.mutex.Unlock()
		// Preparing takes seconds, which a caller who leaves should not waste.
		model, err := s.store.OpenForMarking(context.WithoutCancel(ctx))
		s.mutex.Lock()
		if s.failure, s.failedAt = err, time.Now(); errors.Is(err, ErrNotInstalled) {
			s.failure = nil
		}
		if err != nil {
			return nil, err
		}
		s.open = &lent{model, 1}
	}
	s.open.holders++
	return s.open, nil
}

// Judge reads with the model, and times it.
func (s *Shared) Judge(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
	return s.judge(ctx, queries, timedTokens*runtime.GOMAXPROCS(0))
}

func (s *Shared) judge(ctx context.Context, queries []entail.Query, timedFrom int) ([]entail.Verdict, error) {
	held, err := s.borrow(ctx)
	if err != nil {
		return nil, err
	}
	defer s.release(held)
	s.mutex.Lock()
	before, began := s.read, time.Now()
	s.mutex.Unlock()
	verdicts, err := held.Reader().Judge(ctx, queries)
	if err != nil {
		return nil, err
	}
	took, tokens := max(time.Since(began), time.Microsecond), held.Tokens(queries)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// Other calls took turns on the cores meanwhile, so their tokens count too.
	if s.read += tokens; tokens >= timedFrom {
		rate := float64(s.read-before) / took.Seconds()
		if s.rate > 0 {
			rate = s.rate + rateWeight*(rate-s.rate)
		}
		s.rate = rate
	}
	return verdicts, nil
}

// Warm opens the model, and times it on a sample that fills every core.
func (s *Shared) Warm(ctx context.Context) error {
	sample := entail.Query{Answer: strings.Repeat("水，", timedTokens/2), Points: []string{"水"}}
	_, err := s.judge(ctx, slices.Repeat([]entail.Query{sample}, 2*runtime.GOMAXPROCS(0)), 0)
	return err
}

// Time is how long the queries would take on this machine, at the rate that it has lately read.
func (s *Shared) Time(ctx context.Context, queries []entail.Query) (time.Duration, error) {
	if s.currentRate() == 0 {
		if err := s.Warm(ctx); err != nil {
			return 0, err
		}
	}
	held, err := s.borrow(ctx)
	if err != nil {
		return 0, err
	}
	defer s.release(held)
	return time.Duration(float64(held.Tokens(queries)) / s.currentRate() * float64(time.Second)), nil
}

func (s *Shared) currentRate() float64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.rate
}
