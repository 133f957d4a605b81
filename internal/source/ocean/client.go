// Package ocean reads Ocean AKS virtual node groups from Spot's API.
package ocean

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/text"
)

const (
	host        = "api.spotinst.io"
	callTimeout = 20 * time.Second
	maxAnswer   = 16 << 20
)

// A Client calls Spot's API. It shares no transport with Google's clients, so their credentials cannot reach Spot.
type Client struct {
	base   string
	http   *http.Client
	limits limits
}

// NewClient returns a client of the real API or, if endpoint is set, of the stand-in at ENDPOINT/api.spotinst.io.
func NewClient(endpoint string) *Client {
	base := "https://" + host
	if endpoint != "" {
		base = strings.TrimSuffix(endpoint, "/") + "/" + host
	}
	// The token goes to no address that an answer names.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{base: base + "/ocean/azure/np/", http: &http.Client{Timeout: callTimeout, CheckRedirect: stay}}
}

// A session is a client acting in one account.
type session struct {
	*Client
	account, token string
}

// An apiError is an answer other than 200.
type apiError struct {
	status int
	detail string
}

func (e *apiError) Error() string {
	status := strings.TrimSpace(fmt.Sprint("Spot answered ", e.status, " ", strings.ToLower(http.StatusText(e.status))))
	if e.detail == "" {
		return status
	}
	return status + " (" + e.detail + ")"
}

func (e *apiError) transient() bool {
	return e.status >= 500 || e.status == http.StatusTooManyRequests || e.status == http.StatusRequestTimeout
}

// get returns the items at ROUTE or ROUTE/ID. It tries again while the failure may pass, but never before the rate limit allows.
func get[T any](ctx context.Context, s session, route, id string, query url.Values) ([]T, error) {
	// Without it, Spot answers for the organisation's default account and does not say so.
	query.Set("accountId", s.account)
	address := strings.TrimSuffix(s.base+route+"/"+url.PathEscape(id), "/") + "?" + query.Encode()
	worthATry := func(err error) bool { return transient(err) && !errors.Is(err, errThrottled) }
	return retry.Do(ctx, retry.If(worthATry), func() ([]T, error) {
		if err := s.limits.await(ctx, route); err != nil {
			return nil, err
		}
		return try[T](ctx, s, route, address)
	})
}

type envelope[T any] struct {
	Response struct {
		Status struct {
			Code int `json:"code"`
		} `json:"status"`
		Items  []T `json:"items"`
		Errors []struct {
			Code    resource.Enum `json:"code"`
			Message string        `json:"message"`
		} `json:"errors"`
	} `json:"response"`
}

func try[T any](ctx context.Context, s session, route, address string) ([]T, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	reply, err := s.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	s.limits.note(route, reply)
	body, err := io.ReadAll(io.LimitReader(reply.Body, maxAnswer))
	if err != nil {
		return nil, err
	}
	var answer envelope[T]
	// The decoder's words are left out, since they may quote the answer.
	understood := resource.Unmarshal(body, &answer) == nil && answer.Response.Status.Code == http.StatusOK
	if reply.StatusCode == http.StatusOK && understood {
		return answer.Response.Items, nil
	}
	refusal := &apiError{status: reply.StatusCode}
	if causes := answer.Response.Errors; len(causes) > 0 {
		detail := strings.Trim(string(causes[0].Code)+": "+causes[0].Message, ": ")
		refusal.detail = text.Clip(text.Line(strings.ReplaceAll(detail, s.token, "[token]")), 300)
	}
	if reply.StatusCode == http.StatusOK {
		refusal.detail = cmp.Or(refusal.detail, "but not in the form that its reference gives")
	}
	return nil, refusal
}
