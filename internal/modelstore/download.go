package modelstore

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"time"

	"zhubi/nlp/meaning"
)

// probeTimeout is how long a hub has to show that it is there. A firewall may drop packets and never refuse.
const probeTimeout = 5 * time.Second

var errSilent = errors.New("no answer in time")

// redactedEndpoint hides a password in the hub's address.
func (s *Store) redactedEndpoint() string {
	address, err := url.Parse(s.Endpoint)
	if err != nil {
		return "HF_ENDPOINT"
	}
	return address.Redacted()
}

// Reachable returns [ErrUnreachable], within five seconds, unless the hub gives some answer.
func (s *Store) Reachable(ctx context.Context) error {
	probe, stop := context.WithTimeoutCause(ctx, probeTimeout, errSilent)
	defer stop()
	request, err := http.NewRequestWithContext(probe, http.MethodHead, s.Endpoint, nil)
	if err == nil {
		client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		var response *http.Response
		if response, err = client.Do(request); err == nil {
			return response.Body.Close()
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fail(unreachable, ErrUnreachable, s.redactedEndpoint(), withoutAddress(err))
}

// withoutAddress drops the address from a request's error: after a redirect it is long, and holds a signature.
func withoutAddress(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// download finishes a partial file. It asks again after a break, for as long as each request gets further.
func (s *Store) download(ctx context.Context, file File, dst *os.File, progress func(int64)) error {
	if err := s.Reachable(ctx); err != nil {
		return err
	}
	for have := sizeOf(dst.Name()); have < file.Bytes; have = sizeOf(dst.Name()) {
		err := s.request(ctx, file, dst, have, progress)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errMismatch), isDiskError(err):
			return err
		case err != nil && sizeOf(dst.Name()) <= have:
			return fail(notFetched, err, file.Name, s.redactedEndpoint(), withoutAddress(err))
		}
	}
	return nil
}

func (s *Store) request(ctx context.Context, file File, dst *os.File, offset int64, progress func(int64)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	silence := time.AfterFunc(s.Patience, func() { stop(errSilent) })
	defer silence.Stop()
	address := s.Endpoint + "/" + meaning.Repository + "/resolve/" + meaning.Revision + "/" + file.Name
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		offset = 0
	} else if response.StatusCode != http.StatusPartialContent {
		return fmt.Errorf("the server answered %s", response.Status)
	}
	return file.writeFrom(ctx, dst, offset, response.Body, func(bytes int64) {
		silence.Reset(s.Patience)
		progress(bytes)
	})
}
