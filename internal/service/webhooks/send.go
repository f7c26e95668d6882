package webhooks

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"zhubi/internal/netguard"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const (
	replyTimeout = 15 * time.Second
	// mostDrained is how much of a reply is read, so that its connection can be used again.
	mostDrained = 64 << 10
)

func newSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// send makes one attempt, and returns it with any wait that the receiver asked for.
func (s *Service) send(ctx context.Context, w store.Webhook, event feed.Event) (_ store.Delivery, asked time.Duration) {
	start := time.Now()
	d := store.Delivery{EventID: event.ID, Type: event.Type, Event: store.Position{Sequence: event.Sequence, At: event.Timestamp}, Attempt: 1, SentAt: s.db.Now()}
	response, err := s.post(ctx, w, event)
	if err == nil {
		_, _ = io.CopyN(io.Discard, response.Body, mostDrained) // the status is all that counts
		_ = response.Body.Close()
		d.Status, asked = response.StatusCode, retryablehttp.DefaultBackoff(0, 0, 0, response)
	}
	if d.Milliseconds = time.Since(start).Milliseconds(); d.Status/100 != 2 {
		d.Failure = failureOf(d.Status, err).Code
	}
	return d, asked
}

func (s *Service) post(ctx context.Context, w store.Webhook, event feed.Event) (*http.Response, error) {
	body, err := json.Marshal(event)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	now, signatures := s.db.Now(), []string{w.Secret}
	if now.Before(w.FormerUntil) {
		signatures = append(signatures, w.FormerSecret)
	}
	for i, secret := range signatures {
		signer, err := standard.NewWebhook(secret)
		if err == nil {
			signatures[i], err = signer.Sign(event.ID, now, body)
		}
		if err != nil {
			return nil, err
		}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Zhubi-Webhooks")
	request.Header.Set(standard.HeaderWebhookID, event.ID)
	request.Header.Set(standard.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standard.HeaderWebhookSignature, strings.Join(signatures, " "))
	return s.client.Do(request)
}

// failureOf keeps no error's own words, which can name the server's resolver and addresses.
func failureOf(status int, err error) refusal.Kind {
	_, unknownName := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, ofNetwork := errors.AsType[net.Error](err)
	switch {
	case status/100 == 3:
		return redirected
	case err == nil:
		return badStatus
	case errors.Is(err, netguard.ErrRefused):
		return addressRefused
	case unknownName:
		return nameNotFound
	case untrusted:
		return badCertificate
	case ofNetwork && network.Timeout():
		return timedOut
	}
	return connectionFailed
}

var (
	badStatus        = refusal.New(refusal.Unavailable, "bad_status", "the reply's status was not 2xx", "对方没有回复成功（2xx）")
	redirected       = refusal.New(refusal.Unavailable, "redirected", "redirects are not followed; give the final URL", "对方要求跳转，请直接填写最终的地址")
	nameNotFound     = refusal.New(refusal.Unavailable, "name_not_found", "the host's name could not be looked up", "找不到这个域名")
	badCertificate   = refusal.New(refusal.Unavailable, "bad_certificate", "the receiver's certificate is expired, untrusted or for another name", "对方的证书已过期、不受信任，或与域名不符")
	timedOut         = refusal.New(refusal.Unavailable, "timeout", "no reply came in time", "对方没有及时回复")
	connectionFailed = refusal.New(refusal.Unavailable, "connection_failed", "the connection could not be made, or was broken", "连接不上，或连接中断")

	failures = []refusal.Kind{badStatus, redirected, addressRefused, nameNotFound, badCertificate, timedOut, connectionFailed}
)
