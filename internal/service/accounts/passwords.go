package accounts

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"

	"zhubi/internal/service/refusal"
)

const (
	MinPasswordLength = 10
	MaxPasswordLength = 200
)

// passwordScheme leads each stored hash, so that a later one can be told from it.
const passwordScheme = "argon2id,m=19456,t=2,p=1$"

func (s *Service) stretch(ctx context.Context, password, salt string) (string, error) {
	release, err := s.hashing.Take(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	return passwordScheme + salt + "$" + hex.EncodeToString(argon2.IDKey([]byte(password), []byte(salt), 2, 19456, 1, 32)), nil
}

func (s *Service) hashPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		return "", weakPassword.With(MinPasswordLength, MaxPasswordLength)
	}
	return s.stretch(ctx, password, rand.Text())
}

// passwordMatches takes as long for an empty hash as for any other, so that timing does not tell which names exist.
func (s *Service) passwordMatches(ctx context.Context, password, stored string) (bool, error) {
	salt, _, _ := strings.Cut(strings.TrimPrefix(stored, passwordScheme), "$")
	given, err := s.stretch(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(given), []byte(stored)) == 1, err
}

var weakPassword = refusal.New(refusal.Invalid, "bad_password", "a password must have %d to %d characters", "密码须为 %d 至 %d 个字符")
