package store

import (
	"strings"
	"time"
)

// Every database has these two rows of schools, whose codes start as their ids.
const (
	// FirstSchool holds everything on a server with one school.
	FirstSchool = "default"
	// Operators holds the accounts of those who run the server, and is not listed as a school.
	Operators = "operator"
)

// School owns users, and through them all else.
type School struct {
	ID        string    `json:"-"`
	Code      string    `json:"code" doc:"What the school's members give to sign in."`
	Name      string    `json:"name"`
	Disabled  bool      `json:"disabled"`
	CreatedAt time.Time `json:"created_at"`
}

const schoolColumns = `c.id, c.code, c.name, c.disabled, c.created_at`

func (s *School) fields() []any {
	return []any{&s.ID, &s.Code, &s.Name, &s.Disabled, millis{&s.CreatedAt}}
}

const severalSchools = `EXISTS (SELECT 1 FROM schools WHERE id NOT IN ('` + FirstSchool + `', '` + Operators + `'))`

// SeveralSchools reports whether there is any school but the first.
func (tx *Tx) SeveralSchools() (bool, error) { return one(tx, itself[bool], `SELECT `+severalSchools) }

// SaveSchool adds or replaces a school.
func (tx *Tx) SaveSchool(s School) error {
	const columns = `code, name, disabled, created_at`
	return tx.exec(`INSERT INTO schools (id, `+columns+`) VALUES `+placeholders(0, 5)+overwriting("id", columns), s.ID, s.Code, s.Name, s.Disabled, s.CreatedAt)
}

// SchoolCalled finds a school by its code, in any letter case, or by its name.
func (tx *Tx) SchoolCalled(name string) (School, error) {
	return one(tx, (*School).fields, `SELECT `+schoolColumns+` FROM schools c WHERE code = $1 OR name = $2 AND name <> '' ORDER BY code <> $1`, strings.ToLower(name), name)
}

// SchoolSummary is a school with its size.
type SchoolSummary struct {
	School
	Users int `json:"users"`
	Exams int `json:"exams"`
}

const summaryQuery = `SELECT ` + schoolColumns + `, (SELECT COUNT(*) FROM users WHERE school_id = c.id), (SELECT COUNT(*) FROM exams WHERE school_id = c.id) FROM schools c`

func (s *SchoolSummary) fields() []any { return append(s.School.fields(), &s.Users, &s.Exams) }

// SchoolSummary reads one school.
func (tx *Tx) SchoolSummary(id string) (SchoolSummary, error) {
	return one(tx, (*SchoolSummary).fields, summaryQuery+` WHERE c.id = $1`, id)
}

// Schools lists the schools, the oldest first.
func (tx *Tx) Schools(w Window) ([]SchoolSummary, error) {
	return all(tx, (*SchoolSummary).fields, summaryQuery+` WHERE c.id <> $1 ORDER BY c.created_at, c.code`+w.sql(), Operators)
}

// SchoolsWithUser lists up to two schools in which someone signs in under a name.
func (tx *Tx) SchoolsWithUser(name string) ([]string, error) {
	return all(tx, itself[string], `SELECT school_id FROM users WHERE folded_name = $1 AND password_hash <> '' AND NOT disabled LIMIT 2`, strings.ToLower(name))
}

// RequireOpenSchool returns [ErrNotFound] if an exam's school is disabled. It is for links, which need no account.
func (tx *Tx) RequireOpenSchool(examID string) error {
	_, err := one(tx, itself[int], `SELECT 1 FROM exams e JOIN schools c ON c.id = e.school_id WHERE e.id = $1 AND NOT c.disabled`, examID)
	return err
}

// DeleteSchool deletes a school with all that it holds.
func (tx *Tx) DeleteSchool(id string) error {
	exams, err := all(tx, itself[string], `SELECT id FROM exams WHERE school_id = $1`, id)
	if err != nil {
		return err
	}
	for _, examID := range exams {
		if err := tx.DeleteExam(examID); err != nil {
			return err
		}
	}
	delete(tx.emitted, id)
	return tx.erase([]string{
		`DELETE FROM schools WHERE id = $1`,
		`DELETE FROM events WHERE school_id = $1`,
		`DELETE FROM feeds WHERE school_id = $1`,
		`DELETE FROM replies WHERE school_id = $1`,
		`DELETE FROM dictionaries WHERE school_id = $1`,
		`DELETE FROM users WHERE school_id = $1`,
	}, id)
}
