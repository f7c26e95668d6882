package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/exam/quiz"
	"zhubi/internal/modelstore"
	"zhubi/internal/store"
	"zhubi/internal/verdicts"
	"zhubi/nlp"
)

// Config adjusts a service. Its zero value is ready to use.
type Config struct {
	// Segmenter is called when text must be cut, and must keep its result. It lets services share one.
	Segmenter func() (*nlp.Segmenter, error)
	// Log is never given students' text.
	Log *slog.Logger
	// Lease is how long a job may be silent before another server takes it over. The default is [DefaultLease].
	Lease time.Duration
	// Models keeps the meaning model. It may be nil.
	Models *modelstore.Store
	// Model, if set, is used in place of the one in Models.
	Model Model
	// Meaning is off by default. If it is on, the model must be installed.
	Meaning modelstore.Mode
	// Verdicts keeps what the model has said. By default they are kept in memory.
	Verdicts *verdicts.Store
	// ReadingLimit is how long the model may read for one request. The default is [DefaultReadingLimit].
	ReadingLimit time.Duration
}

// Service is safe for concurrent use, and several may share one PostgreSQL database.
type Service struct {
	config    Config
	db        *store.Store
	queue     *river.Client[*sql.Tx]
	toolkits  *cache[*toolkit]
	papers    *cache[*paper]
	lessons   *cache[lesson]
	quizzes   *cache[*quiz.Quiz]
	diagnoses *cache[Diagnosis]
	// hashing and heavy bound the work that takes much memory: passwords, and whole files.
	hashing, heavy slots
	now            func() time.Time
	graded         atomic.Int64
	// unscrubbed is set while deleted rows may linger on disk.
	unscrubbed atomic.Bool
	keeping    keeping
	// jobReading is held by the job that the model is reading for, and promised is the time that it owes requests.
	jobReading chan struct{}
	promised   atomic.Int64
	// life is the context of work that outlives its request.
	life context.Context
	end  context.CancelFunc
}

// New returns a service on an open database. Call [Service.Prepare] before grading, and [Service.Work] to run jobs.
// [Service.Close] ends what it has begun by itself.
func New(db *store.Store, config Config) (*Service, error) {
	if config.Segmenter == nil {
		config.Segmenter = sync.OnceValues(nlp.NewSegmenter)
	}
	config.Log, config.Lease = cmp.Or(config.Log, slog.New(slog.DiscardHandler)), cmp.Or(config.Lease, DefaultLease)
	config.Meaning, config.ReadingLimit = cmp.Or(config.Meaning, modelstore.Off), cmp.Or(config.ReadingLimit, DefaultReadingLimit)
	config.Verdicts = cmp.Or(config.Verdicts, new(verdicts.Store))
	s := &Service{
		config: config, db: db, now: func() time.Time { return time.Now().UTC().Truncate(time.Millisecond) },
		toolkits: newCache[*toolkit](cachedToolkits), papers: newCache[*paper](cachedPaperBytes), lessons: newCache[lesson](cachedLessons),
		hashing: make(slots, 2), heavy: make(slots, 2), quizzes: newCache[*quiz.Quiz](cachedQuizzes),
		diagnoses: newCache[Diagnosis](cachedItemStatistics), jobReading: make(chan struct{}, 1),
	}
	s.life, s.end = context.WithCancel(context.Background())
	if config.Models != nil {
		if s.keeping.shared = config.Models.Share(); config.Model == nil {
			s.config.Model = s.keeping.shared
		}
	}
	var err error
	s.queue, err = s.newQueue()
	return s, err
}

// Close stops any download and any reading that no request waits for, and lets the model go.
func (s *Service) Close() {
	s.end()
	s.keeping.installer.Stop()
	if s.keeping.shared != nil {
		s.keeping.shared.Reset()
	}
}

// Ready reports whether the database answers.
func (s *Service) Ready(ctx context.Context) error { return s.db.Ping(ctx) }

// Graded counts the answers that this service has graded.
func (s *Service) Graded() int64 { return s.graded.Load() }

// RunningJobs counts the unfinished jobs of every server.
func (s *Service) RunningJobs(ctx context.Context) (int, error) {
	running, err := s.db.Peek(ctx).SilentJobs(s.now().Add(time.Hour))
	return len(running), err
}

// slots bounds how many callers do something at once.
type slots chan struct{}

// longestWait is how long a caller waits for a slot before it is told to come back.
const longestWait = 30 * time.Second

func (s slots) take(ctx context.Context) (release func(), err error) {
	select {
	case s <- struct{}{}:
		return func() { <-s }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(longestWait):
		return nil, ErrBusy()
	}
}

// newID returns 80 random bits.
func newID() string { return strings.ToLower(rand.Text()[:16]) }

// hash is for secrets that are long and random, and for cache keys.
func hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// fingerprint is equal for values whose JSON is.
func fingerprint(values ...any) string {
	text, _ := json.Marshal(values) // only a NaN fails, and compiling refuses those
	return hash(string(text))
}

// versionOf is a short fingerprint.
func versionOf(value any) string { return fingerprint(value)[:12] }
