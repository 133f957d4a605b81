package ocean

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

// An answer is a status, the seconds until the limit resets if no call is left, and a body.
type answer struct {
	status      int
	reset, body string
}

// A script answers in turn, without a network, and records when it was called.
type script struct {
	answers []answer
	calls   []time.Time
}

func (s *script) RoundTrip(*http.Request) (*http.Response, error) {
	a, w := s.answers[min(len(s.calls), len(s.answers)-1)], httptest.NewRecorder()
	s.calls = append(s.calls, time.Now())
	if a.reset != "" {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", a.reset)
	}
	w.Header().Set("Location", "http://127.0.0.1:1/elsewhere")
	w.WriteHeader(a.status)
	_, err := w.WriteString(a.body)
	return w.Result(), err
}

func (s *script) get(ctx context.Context, times int) (err error) {
	client := NewClient("http://127.0.0.1:1")
	client.http.Transport = s
	for range times {
		_, err = get[struct{}](ctx, session{client, "act-1", "hush"}, "cluster", "o-1", url.Values{})
	}
	return err
}

const empty = `{"response": {"status": {"code": 200}, "items": []}}`

func TestNoCallComesBeforeTheLimitResets(t *testing.T) {
	fine := answer{200, "", empty}
	for name, tc := range map[string]struct {
		first     answer
		calledAt  string
		throttled bool
	}{
		"calls are left":         {first: fine, calledAt: "[0s 0s]"},
		"the last call":          {first: answer{200, "12", empty}, calledAt: "[0s 13s]"},
		"429":                    {first: answer{429, "30", ""}, calledAt: "[0s 31s 31s]"},
		"429 without a time":     {first: answer{429, "", ""}, calledAt: "[0s 1m0s 1m0s]"},
		"longer than the period": {first: answer{429, "600", ""}, calledAt: "[0s]", throttled: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := &script{answers: []answer{tc.first, fine}}
				err := s.get(t.Context(), 2)
				var at []time.Duration
				for _, call := range s.calls {
					at = append(at, call.Sub(s.calls[0]))
				}
				if fmt.Sprint(at) != tc.calledAt || errors.Is(err, errThrottled) != tc.throttled {
					t.Errorf("called at %v, error %v", at, err)
				}
			})
		})
	}
}

func TestAWaitPastTheDeadlineIsNotBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 40*time.Second)
		defer cancel()
		if err := (&script{answers: []answer{{429, "30", ""}}}).get(ctx, 1); !errors.Is(err, errThrottled) || ctx.Err() != nil {
			t.Errorf("error = %v", err)
		}
	})
}

func TestFailures(t *testing.T) {
	for _, tc := range []struct {
		answer
		says  string
		calls int
	}{
		{answer{401, "", `{"response": {"errors": [{"code": "BAD", "message": "hush\nis revoked"}]}}`}, "401 unauthorized (BAD: [token] is revoked)", 1},
		{answer{200, "", `<html>hush</html>`}, "not in the form", 1},
		{answer{200, "", `{}`}, "not in the form", 1},
		{answer{302, "", ""}, "302 found", 1},
		{answer{502, "", ""}, "502 bad gateway", retry.Tries},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &script{answers: []answer{tc.answer}}
			if err := s.get(t.Context(), 1); err == nil || !strings.Contains(err.Error(), tc.says) || strings.Contains(err.Error(), "hush") || len(s.calls) != tc.calls {
				t.Errorf("%v: %d calls, error %v", tc.answer, len(s.calls), err)
			}
		})
	}
}
