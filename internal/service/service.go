// Package service wires together everything that needs a database. Its packages each do one thing that users do, and
// the JSON API and the pages are thin layers over them, with no rules of their own.
//
// Every operation takes the [access.Actor] that [accounts.Service.Authenticate] returned, and checks its rights. Pass
// any error to [refusal.Explain] for a class, a stable code and a message in either language.
//
// Each write advances the exam's clock, and an answer's version is the clock when its text or mark last changed. A
// mark names the version that the teacher saw, and an edit the version of the question, so neither can overwrite
// something unseen.
package service

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"zhubi/internal/netguard"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/designs"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/packs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/pictures"
	"zhubi/internal/service/publishing"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/regrades"
	"zhubi/internal/service/reports"
	"zhubi/internal/service/schools"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/secondmarker"
	"zhubi/internal/service/storage"
	"zhubi/internal/service/students"
	"zhubi/internal/service/webhooks"
	"zhubi/internal/store"
	"zhubi/nlp"
)

// Config adjusts a service. Its zero value is ready to use.
type Config struct {
	// Segmenter is called when text must be cut, and must keep its result. It lets services share one.
	Segmenter func() (*nlp.Segmenter, error)
	// Log is never given students' text.
	Log *slog.Logger
	// Now is [time.Now] by default.
	Now func() time.Time
	// Lease is how long a job may be silent before another server takes it over. The default is [jobs.DefaultLease].
	Lease time.Duration
	Model modelhost.Config
	LLM   llmhost.Config
	// Guard says where requests may go whose addresses users give.
	Guard netguard.Guard
}

// Service is safe for concurrent use, and several may share one PostgreSQL database.
type Service struct {
	Accounts     *accounts.Service
	Banks        *banks.Service
	Courses      *courses.Service
	Designs      *designs.Service
	Dictionaries *dictionaries.Service
	Editing      *editing.Service
	Exams        *exams.Service
	Feed         *feed.Service
	Webhooks     *webhooks.Service
	Grading      *grading.Service
	Imports      *imports.Service
	Jobs         *jobs.Service
	Markers      *markers.Service
	Marking      *marking.Service
	Pictures     *pictures.Service
	Publishing   *publishing.Service
	Quizzes      *quizzes.Service
	Regrades     *regrades.Service
	Reports      *reports.Service
	Schools      *schools.Service
	Scores       *scores.Service
	SecondMarker *secondmarker.Service
	Students     *students.Service
	Packs        *packs.Service
	Papers       *papers.Service
	Model        *modelhost.Host
	LLM          *llmhost.Host

	db  *storage.DB
	end context.CancelFunc
}

// heavyAtOnce bounds the work that takes much memory, such as reading or writing a whole file.
const heavyAtOnce = 2

// New returns a service on an open database. Call [Service.Prepare] before grading, and [jobs.Service.Work] to run
// jobs. [Service.Close] ends what it has begun by itself.
func New(opened *store.Store, config Config) (*Service, error) {
	if config.Segmenter == nil {
		config.Segmenter = sync.OnceValues(nlp.NewSegmenter)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	db, log := storage.New(opened, config.Now), cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	queue, err := jobs.New(db, log, cmp.Or(config.Lease, jobs.DefaultLease))
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancel(context.Background())
	heavy := make(limits.Slots, heavyAtOnce)
	gate := files.NewGate(func(ctx context.Context, a access.Actor, examID string, need access.Access) error {
		return access.Authorize(ctx, db, a, examID, need)
	}, heavy)

	s := &Service{Jobs: queue, db: db, end: end}
	s.Accounts = accounts.New(db)
	s.Schools = schools.New(db)
	s.Webhooks = webhooks.New(db, log, s.Jobs, config.Guard)
	s.Model = modelhost.New(life, log, config.Model)
	s.LLM = llmhost.New(db, config.LLM, config.Guard)
	s.Dictionaries = dictionaries.New(db, heavy)
	s.Grading = grading.New(life, db, log, config.Segmenter, s.Model, s.LLM)
	s.Papers = papers.New(life, db, s.Model, s.Grading, s.Jobs)
	s.Dictionaries.KeepChosen(s.Papers.Chosen)
	s.Jobs.Withhold(s.Papers.BlindQuestions)
	s.Feed = feed.New(db, s.Papers)
	s.Exams = exams.New(db, s.Model, s.Grading, s.Papers)
	s.Editing = editing.New(db, gate, s.Grading, s.Papers)
	s.Packs = packs.New(db, heavy, s.Model, s.Dictionaries, s.Grading, s.Papers)
	s.Designs = designs.New(heavy, s.Grading, s.Papers)
	s.Scores = scores.New(db, s.Grading, s.Papers)
	asker := asking.New(db, s.LLM, s.Jobs, s.Papers, s.Scores)
	s.SecondMarker = secondmarker.New(db, heavy, s.LLM, s.Grading, s.Jobs, s.Papers, s.Scores, asker)
	s.Banks = banks.New(db, gate, s.Scores)
	s.Marking = marking.New(life, db, s.Model, s.Jobs, s.Papers, s.Exams)
	s.Markers = markers.New(db, s.Papers)
	s.Pictures = pictures.New(db, s.LLM, s.Jobs, s.Papers, s.Scores, asker)
	s.Regrades = regrades.New(db, s.Grading, s.Jobs, s.Papers, s.Scores, asker, s.Marking)
	s.Quizzes = quizzes.New(db, heavy, s.Grading, s.Papers, s.Exams, s.Scores)
	s.Courses = courses.New(db, heavy, s.Scores, s.Quizzes)
	s.Reports = reports.New(db, heavy, s.Jobs, s.Papers, s.Scores, s.Courses.PracticeIn)
	s.Publishing = publishing.New(db, s.Papers, s.Reports)
	s.Students = students.New(db, gate, s.Papers, s.Quizzes, asker)
	s.Imports = imports.New(db, gate, s.Model, s.Jobs, s.Papers, s.Scores, s.Students, asker)
	return s, nil
}

// Prepare loads what grading needs. Installed is the full Cilin from the data folder, or nil.
func (s *Service) Prepare(ctx context.Context, installed []byte) error {
	if err := s.Model.Prepare(ctx); err != nil {
		return err
	}
	if err := s.Dictionaries.Seed(ctx, installed); err != nil {
		return err
	}
	_, err := s.Grading.ToolkitFor(ctx, store.FirstSchool, grading.Settings{})
	return err
}

// Close stops any download and any reading that no request waits for, and lets the model go.
func (s *Service) Close() {
	s.end()
	s.Model.Close()
}

// Ready reports whether the database answers, and has room for writes.
func (s *Service) Ready(ctx context.Context) error { return s.db.Ping(ctx) }
