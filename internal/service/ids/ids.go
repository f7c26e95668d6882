// Package ids makes random ids and secrets, and digests of values.
package ids

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// Secret returns 130 random bits behind a prefix that tells their purpose.
func Secret(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

// New returns 80 random bits.
func New() string { return strings.ToLower(rand.Text()[:16]) }

// Hash is for secrets that are long and random, and for cache keys.
func Hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])
}

// Fingerprint is equal for values whose JSON is.
func Fingerprint(values ...any) string {
	text, _ := json.Marshal(values) // only a NaN fails, and compiling refuses those
	return Hash(string(text))
}

// Version is a short fingerprint.
func Version(value any) string { return Fingerprint(value)[:12] }
