package limits

import (
	"context"
	"time"

	"zhubi/internal/service/refusal"
)

// Slots bounds how many callers do something at once.
type Slots chan struct{}

// longestWait is how long a caller waits for a slot before it is told to come back.
const longestWait = 30 * time.Second

// Take waits for a slot, which release gives back.
func (s Slots) Take(ctx context.Context) (release func(), err error) {
	select {
	case s <- struct{}{}:
		return func() { <-s }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(longestWait):
		return nil, refusal.ErrBusy()
	}
}
