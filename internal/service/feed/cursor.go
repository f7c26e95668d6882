package feed

import (
	"encoding/base64"
	"fmt"
	"time"

	"zhubi/internal/service/ids"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// These stand for cursors at the two ends of a feed.
const (
	Oldest = "oldest"
	Now    = "now"
)

const cursorFormat = "%d %d %s"

// CursorAt names a position. It is good for one school's feed only.
func CursorAt(schoolID string, p store.Position) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, cursorFormat, p.Sequence, max(p.At.UnixMilli(), 0), ids.Version(schoolID)))
}

// Locate reads a cursor, and refuses one from which events would be missed.
func Locate(tx *store.Tx, schoolID, cursor string) (p store.Position, _ error) {
	if cursor == Oldest || cursor == Now {
		state, err := tx.Feed(schoolID)
		if p = state.Head; cursor == Oldest {
			p.Sequence = state.Expired
		}
		return p, err
	}
	var millis int64
	text, _ := base64.RawURLEncoding.DecodeString(cursor)
	_, _ = fmt.Sscanf(string(text), cursorFormat, &p.Sequence, &millis, new(string)) // writing it again finds any fault
	if p.At = time.UnixMilli(millis); p.Sequence < 0 || CursorAt(schoolID, p) != cursor {
		return p, refusal.BadCursor.With()
	}
	_, err := check(tx, schoolID, p)
	return p, err
}

func check(tx *store.Tx, schoolID string, p store.Position) (store.Feed, error) {
	state, err := tx.Feed(schoolID)
	if err != nil {
		return state, err
	}
	overtaken, err := tx.Overtaken(schoolID, p)
	if err == nil && (overtaken || p.Sequence < state.Expired || p.Sequence > state.Head.Sequence) {
		err = Expired.With(int(store.EventsKept.Hours() / 24))
	}
	return state, err
}

// Expired refuses a position that the feed no longer holds.
var Expired = refusal.New(refusal.Conflict, "cursor_expired",
	`events after this cursor are lost, since they are over %d days old or a backup was restored; take the cursor "now", then read the scores afresh`,
	"这之后的部分事件已不存在（超过了 %d 天，或数据从备份恢复过）。请改为从现在开始，并让对方系统重新读取成绩")
