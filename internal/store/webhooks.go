package store

import (
	"encoding/json"
	"time"
)

// Webhook sends one user's feed to an address.
type Webhook struct {
	ID string
	// User and School are only read, but for the user's id.
	User             User
	School           School
	URL, Description string
	// AllExams sends the whole school's feed.
	AllExams bool
	// Types chooses all if it is empty.
	Types []EventType
	// FormerSecret signs too, until FormerUntil.
	Secret, FormerSecret   string
	FormerUntil, CreatedAt time.Time
	// Stopped says why nothing is sent, or is empty.
	Stopped string
	// Position is just after the last event that was delivered or passed over.
	Position Position
	// Failures counts the attempts at the next event.
	Failures              int
	FailingSince, RetryAt time.Time
	// Holder is the queue's job that may send, or 0. Another is queued once DueAt has passed.
	Holder int64
	DueAt  time.Time
}

const (
	webhookColumns = `user_id, url, description, types, secret, former_secret, former_until, created_at, stopped, sequence, happened_at,
		failures, failing_since, retry_at, holder, due_at, all_exams`
	webhookQuery = `SELECT w.id, url, description, types, secret, former_secret, former_until, w.created_at, stopped, w.sequence, w.happened_at,
		failures, failing_since, retry_at, holder, due_at, all_exams, ` + userColumns + `, ` + schoolColumns + `
		FROM webhooks w JOIN users u ON u.id = w.user_id JOIN schools c ON c.id = u.school_id`
)

func (w *Webhook) fields() []any {
	own := []any{&w.ID, &w.URL, &w.Description, plainJSON{&w.Types}, &w.Secret, &w.FormerSecret, millis{&w.FormerUntil}, millis{&w.CreatedAt}, &w.Stopped,
		&w.Position.Sequence, millis{&w.Position.At}, &w.Failures, millis{&w.FailingSince}, millis{&w.RetryAt}, &w.Holder, millis{&w.DueAt}, &w.AllExams}
	return append(append(own, w.User.fields()...), w.School.fields()...)
}

// SaveWebhook adds a webhook, or replaces one that [Tx.LockWebhook] has read.
func (tx *Tx) SaveWebhook(w Webhook) error {
	types, err := json.Marshal(w.Types)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO webhooks (id, `+webhookColumns+`) VALUES `+placeholders(0, 18)+overwriting("id", webhookColumns),
		w.ID, w.User.ID, w.URL, w.Description, string(types), w.Secret, w.FormerSecret, w.FormerUntil, w.CreatedAt, w.Stopped, w.Position.Sequence, w.Position.At,
		w.Failures, w.FailingSince, w.RetryAt, w.Holder, w.DueAt, w.AllExams)
}

// Webhook reads a webhook of any school.
func (tx *Tx) Webhook(id string) (Webhook, error) {
	return one(tx, (*Webhook).fields, webhookQuery+` WHERE w.id = $1`, id)
}

// LockWebhook is Webhook for a writer.
func (tx *Tx) LockWebhook(id string) (Webhook, error) {
	if err := tx.exec(`UPDATE webhooks SET holder = holder WHERE id = $1`, id); err != nil {
		return Webhook{}, err
	}
	return tx.Webhook(id)
}

// Webhooks lists a school's webhooks, the oldest first.
func (tx *Tx) Webhooks(schoolID string, w Window) ([]Webhook, error) {
	return all(tx, (*Webhook).fields, webhookQuery+` WHERE c.id = $1 ORDER BY w.created_at, w.id`+w.sql(), schoolID)
}

// DueWebhooks lists the webhooks that are behind their feeds, and that no job is seeing to.
func (tx *Tx) DueWebhooks(now time.Time) ([]Webhook, error) {
	return all(tx, (*Webhook).fields, webhookQuery+` JOIN feeds f ON f.school_id = c.id WHERE stopped = '' AND due_at <= $1 AND w.sequence < f.sequence`, now)
}

// ReleaseWebhooks makes every webhook due.
func (tx *Tx) ReleaseWebhooks() error {
	return tx.exec(`UPDATE webhooks SET holder = 0, due_at = 0 WHERE due_at <> 0`)
}

// DeleteWebhook deletes a webhook with its log.
func (tx *Tx) DeleteWebhook(id string) error {
	return tx.exec(`DELETE FROM webhooks WHERE id = $1`, id)
}

// DeliveriesKept is how many attempts a webhook's log holds.
const DeliveriesKept = 10_000

// Delivery is one attempt to send an event.
type Delivery struct {
	Number  int64
	EventID string
	Type    EventType
	// Event is zero for a test.
	Event        Position
	Attempt      int
	SentAt       time.Time
	Milliseconds int64
	// Status is 0 if there was no reply, and Failure is empty after a success.
	Status  int
	Failure string
}

const deliveryColumns = `number, event_id, type, sequence, happened_at, attempt, sent_at, took, status, failure`

// LogDeliveries numbers attempts in place, and adds them to the log of a locked webhook.
func (tx *Tx) LogDeliveries(webhookID string, attempts []Delivery) error {
	last, err := one(tx, itself[int64], `SELECT COALESCE(MAX(number), 0) FROM deliveries WHERE webhook_id = $1`, webhookID)
	for i := range attempts {
		last++
		attempts[i].Number = last
	}
	if err == nil {
		err = insert(tx, `INSERT INTO deliveries (webhook_id, `+deliveryColumns+`) VALUES (?)`, attempts, func(d Delivery) []any {
			return []any{webhookID, d.Number, d.EventID, string(d.Type), d.Event.Sequence, d.Event.At, d.Attempt, d.SentAt, d.Milliseconds, d.Status, d.Failure}
		})
	}
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM deliveries WHERE webhook_id = $1 AND number <= $2`, webhookID, last-DeliveriesKept)
}

// Deliveries lists a webhook's attempts, the newest first, from before a number unless that is 0.
func (tx *Tx) Deliveries(webhookID string, onlyFailed bool, before int64, limit int) ([]Delivery, error) {
	var where conditions
	where.add("webhook_id = ?", webhookID)
	if onlyFailed {
		where.add("failure <> ''")
	}
	if before > 0 {
		where.add("number < ?", before)
	}
	return all(tx, func(d *Delivery) []any {
		return []any{&d.Number, &d.EventID, &d.Type, &d.Event.Sequence, millis{&d.Event.At}, &d.Attempt, millis{&d.SentAt}, &d.Milliseconds, &d.Status, &d.Failure}
	}, `SELECT `+deliveryColumns+` FROM deliveries`+where.sql()+` ORDER BY number DESC`+Window{Limit: limit}.sql(), where.args...)
}
