package ocean

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// period is the time over which Spot counts calls.
const period = time.Minute

var errThrottled = errors.New("the rate limit of Spot's API is used up")

// limits holds when each route may next be called. Spot counts by route, and a call that comes too early prolongs the block.
type limits struct {
	mu    sync.Mutex
	opens map[string]time.Time
}

// note closes the route if an answer says that no call is left.
func (l *limits) note(route string, reply *http.Response) {
	if reply.StatusCode != http.StatusTooManyRequests && reply.Header.Get("X-RateLimit-Remaining") != "0" {
		return
	}
	var wait time.Duration
	for _, header := range []string{"X-RateLimit-Reset", "Retry-After"} {
		if seconds, err := strconv.ParseUint(reply.Header.Get(header), 10, 16); err == nil {
			// Whole seconds may have been rounded down.
			wait = max(wait, time.Duration(seconds+1)*time.Second)
		}
	}
	if wait == 0 {
		wait = period
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.opens == nil {
		l.opens = map[string]time.Time{}
	}
	if opens := time.Now().Add(wait); opens.After(l.opens[route]) {
		l.opens[route] = opens
	}
}

// await returns once the route is open. It fails at once if that is more than a period away, or too late for the call to end in time.
func (l *limits) await(ctx context.Context, route string) error {
	for {
		l.mu.Lock()
		wait := time.Until(l.opens[route])
		l.mu.Unlock()
		if wait <= 0 {
			return nil
		}
		if deadline, set := ctx.Deadline(); wait > period+time.Second || set && time.Until(deadline) < wait+callTimeout {
			return errThrottled
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
