package llm

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"zhubi/internal/netguard"
)

const (
	// retries and firstWait are for a server that is busy or failing. Each wait is twice the last, unless Retry-After says.
	retries   = 3
	firstWait = 500 * time.Millisecond
	// longestWait is the most Retry-After that is waited for. A longer one counts as an outage.
	longestWait   = 2 * time.Minute
	maxReplyBytes = 16 << 20
)

// transport sends requests again where that may help, and bounds what is read.
type transport struct{ retrying *http.Client }

func newTransport(through *http.Client, timeout time.Duration) transport {
	client := retryablehttp.NewClient()
	if through != nil {
		client.HTTPClient = new(*through)
	}
	client.Logger, client.RetryMax, client.RetryWaitMin = nil, retries, firstWait
	client.HTTPClient.Timeout, client.CheckRetry, client.ErrorHandler = timeout, shouldRetry, retryablehttp.PassthroughErrorHandler
	retrying := client.StandardClient()
	// A redirect would take answers, and perhaps the key, to an address that no administrator chose.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	client.HTTPClient.CheckRedirect, retrying.CheckRedirect = stay, stay
	return transport{retrying}
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	// A request that timed out may still be paid for.
	if failure, ok := errors.AsType[*url.Error](err); ok && failure.Timeout() {
		return false, nil
	}
	if errors.Is(err, netguard.ErrRefused) || retryablehttp.DefaultBackoff(0, 0, 0, response) > longestWait {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func (t transport) Do(request *http.Request) (*http.Response, error) {
	response, err := t.retrying.Do(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxReplyBytes)
	}
	return response, err
}
