// Package webhooks sends a user's feed to another server, as the Standard Webhooks specification says.
//
// A webhook is a reader of the feed whose cursor is stored. So it delivers the same events in the same order, misses none,
// and keeps no copy of them from which a deleted student would have to be struck.
package webhooks

import (
	"log/slog"
	"net/http"
	"sync/atomic"

	"zhubi/internal/netguard"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/storage"
)

// Service manages webhooks for a school's administrators, and delivers while jobs are being run.
type Service struct {
	db     *storage.DB
	log    *slog.Logger
	jobs   *jobs.Service
	guard  netguard.Guard
	client *http.Client
	// resumed is set once the deliveries of this server's last life have been let go.
	resumed atomic.Bool
}

// New returns the service.
func New(db *storage.DB, log *slog.Logger, queue *jobs.Service, guard netguard.Guard) *Service {
	s := &Service{db: db, log: log, jobs: queue, guard: guard, client: guard.Client()}
	s.client.Timeout = replyTimeout
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	jobs.AddErrand(queue, s.takeTurn)
	queue.AddChore(dispatchInterval, s.dispatch)
	return s
}
