package store

import (
	"encoding/json"
	"strings"
	"time"
)

// Role is something that a user may do.
type Role string

// User is a person, or a platform that has only keys.
type User struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	Roles        []Role    `json:"roles"`
	Disabled     bool      `json:"disabled"`
	CreatedAt    time.Time `json:"created_at"`
	PasswordHash string    `json:"-"`
	SchoolID     string    `json:"-"`
}

const userColumns = `u.id, u.name, u.roles, u.disabled, u.created_at, u.password_hash, u.school_id`

func (u *User) fields() []any {
	return []any{&u.ID, &u.Name, plainJSON{&u.Roles}, &u.Disabled, millis{&u.CreatedAt}, &u.PasswordHash, &u.SchoolID}
}

// plainJSON scans a text column of JSON.
type plainJSON struct{ into any }

func (p plainJSON) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), p.into)
}

// LockUsers puts changes to users and schools in order.
func (tx *Tx) LockUsers() error {
	if !tx.postgres {
		return nil
	}
	return tx.exec(`LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE`)
}

// SaveUser adds or replaces a user.
func (tx *Tx) SaveUser(u User) error {
	roles, err := json.Marshal(u.Roles)
	if err != nil {
		return err
	}
	const columns = `school_id, handle, name, folded_name, password_hash, roles, disabled, created_at`
	return tx.exec(`INSERT INTO users (id, `+columns+`) VALUES `+placeholders(0, 9)+overwriting("id", columns),
		u.ID, u.SchoolID, handle(u.SchoolID, u.Name), u.Name, strings.ToLower(u.Name), u.PasswordHash, string(roles), u.Disabled, u.CreatedAt)
}

func handle(schoolID, name string) string { return schoolID + "/" + strings.ToLower(name) }

// UserNamed finds a school's user by name, in any letter case.
func (tx *Tx) UserNamed(schoolID, name string) (User, error) {
	return one(tx, (*User).fields, `SELECT `+userColumns+` FROM users u WHERE handle = $1`, handle(schoolID, name))
}

// Users lists a school's users by name.
func (tx *Tx) Users(schoolID string, w Window) ([]User, error) {
	return all(tx, (*User).fields, `SELECT `+userColumns+` FROM users u WHERE school_id = $1 ORDER BY folded_name`+w.sql(), schoolID)
}

// CountSignIns counts a school's users of a role who can sign in.
func (tx *Tx) CountSignIns(schoolID string, role Role) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM users WHERE school_id = $1 AND NOT disabled AND password_hash <> '' AND roles LIKE $2`, schoolID, `%"`+string(role)+`"%`)
}

// Member is a user with their school.
type Member struct {
	User   User
	School School
	// Several says that the server has more schools than one.
	Several bool
}

const (
	memberColumns = userColumns + `, ` + schoolColumns + `, ` + severalSchools
	// activeMembers leaves out users who are disabled, or whose school is.
	activeMembers = ` JOIN schools c ON c.id = u.school_id WHERE NOT c.disabled AND NOT u.disabled`
)

func (m *Member) fields() []any {
	return append(append(m.User.fields(), m.School.fields()...), &m.Several)
}
