// Package access says who is asking, and runs a transaction on an exam only for those who may.
package access

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"zhubi/internal/service/ids"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Role is something that a user may do. A user can have several.
type Role = store.Role

// The roles. An administrator has a school's other roles too, but sees no one else's exams.
const (
	// Teacher grades, and keeps exams.
	Teacher Role = "teacher"
	// Expert adds and deletes ontologies, word lists and thesauruses.
	Expert Role = "expert"
	// Monitor reads the server's metrics.
	Monitor Role = "monitor"
	// Admin manages a school's users and their keys.
	Admin Role = "admin"
	// ServerOperator manages the schools and the server. Only users outside every school have it.
	ServerOperator Role = "operator"
)

// Actor is who is asking. The zero value may do nothing.
type Actor struct {
	User User `json:"user"`
	// School is nil on a server with one school, unless the actor is outside it.
	School *store.School `json:"school,omitempty" doc:"Absent on a server with one school."`
	// Key is the name of the API key in use. It is empty for someone who signed in.
	Key          string    `json:"key,omitempty"`
	SubmitOnly   bool      `json:"submit_only"`
	SecondMarker bool      `json:"second_marker,omitempty" doc:"The key may have /grade send answers to the school's language model."`
	KeyExpiresAt time.Time `json:"key_expires_at,omitzero"`

	// Session is the hash of the token of someone who signed in.
	Session           string `json:"-"`
	retryKey, request string
	// ownsServer is set where the actor's roles reach to the whole server.
	ownsServer bool
}

// ActorOf returns a member as they act when signed in.
func ActorOf(m store.Member) Actor {
	outside := m.User.SchoolID == store.Operators
	a := Actor{User: m.User, ownsServer: outside || !m.Several}
	if outside || m.Several {
		a.School = &m.School
	}
	return a
}

// Operator is whoever runs a command with access to the database. They act as the first school's administrator too.
func Operator() Actor {
	return Actor{User: User{SchoolID: store.FirstSchool, Name: "operator", Roles: []Role{Admin, ServerOperator}}, ownsServer: true}
}

// Once returns the actor for one write that may be sent again: if the key has been used, the write is not repeated and
// its first result is returned. Request tells one write from another, so that a key used for two is refused.
func (a Actor) Once(key string, request []byte) Actor {
	if key != "" {
		// Only a hash of the key is stored, so the request's hash gives away no password in it.
		a.retryKey, a.request = ids.Hash(a.User.ID, strconv.FormatBool(a.SubmitOnly), key), ids.Hash(key, string(request))
	}
	return a
}

// Is reports whether the actor has a role. A submit-only key has none.
func (a Actor) Is(role Role) bool {
	return !a.SubmitOnly && (slices.Contains(a.User.Roles, role) || role != ServerOperator && slices.Contains(a.User.Roles, Admin))
}

// RequireServer is Require for what touches the whole server, such as its model or its metrics. An operator may always do
// that, and a school's member only while there is no other school.
func (a Actor) RequireServer(role Role) error {
	if a.Is(ServerOperator) {
		return nil
	}
	err := a.Require(role)
	if err == nil && !a.ownsServer {
		err = operatorsOnly.With()
	}
	return err
}

// Require refuses an actor who has none of the roles.
func (a Actor) Require(roles ...Role) error {
	switch {
	case slices.ContainsFunc(roles, a.Is):
		return nil
	case a.SubmitOnly:
		return SubmitOnly.With()
	}
	return lacksRole.With(refusal.Term(roles[0]))
}

// Signature names the actor in histories.
func (a Actor) Signature() string {
	if a.Key == "" || a.Key == a.User.Name {
		return a.User.Name
	}
	return a.User.Name + " (" + a.Key + ")"
}

// Signed reports whether a signature is that of the actor's user, with any key or none.
func (a Actor) Signed(signature string) bool {
	key, found := strings.CutPrefix(signature, a.User.Name)
	return found && (key == "" || strings.HasPrefix(key, " (") && strings.Index(key, ")") == len(key)-1)
}

// User is a person, or a platform that has only keys.
type User = store.User

var (
	SubmitOnly    = refusal.New(refusal.Forbidden, "submit_only", "this key can only submit answers", "该密钥只能提交作答")
	operatorsOnly = refusal.New(refusal.Forbidden, "operators_only", "this concerns every school on the server, so only its operator may do it", "此操作关系到服务器上的所有学校，只有服务器的运维人员可以执行")
	lacksRole     = refusal.New(refusal.Forbidden, "forbidden", "this needs the role %q", "当前账号没有“%s”角色，请联系管理员")
)

var NoUser = refusal.New(refusal.NotFound, "user_not_found", "there is no user %q", "没有名为“%s”的用户")

// UserDisabled refuses to give a user what they could not use.
var UserDisabled = refusal.New(refusal.Conflict, "user_disabled", "the user %q is disabled; an administrator must enable them first", "用户“%s”已停用，请先由管理员启用")

// Unkeyed returns the actor without an idempotency key, for a write that only prepares the one that the key is for.
func (a Actor) Unkeyed() Actor {
	a.retryKey = ""
	return a
}
