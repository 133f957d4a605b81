package notify

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// No post starts after postWindow, and none lasts longer than postTimeout.
	postWindow  = 20 * time.Second
	postTimeout = 20 * time.Second
	// shortWait is the longest that is waited out in process, and longestWait the most of a Retry-After that is believed.
	shortWait   = 10 * time.Second
	longestWait = time.Hour
	chatPace    = time.Second
)

// drain posts what is due, and returns why it had to leave some.
func (r *route) drain(ctx context.Context, l *routeState, tick bool) error {
	end := time.Now().Add(postWindow)
	var failure error
	for failures := 0; ; {
		p, due := r.next(l, tick)
		if !due {
			return nil
		}
		if p.silent {
			l.settle(p, true)
			continue
		}
		if failures == retry.Tries || l.Lease.Holder != r.holder || time.Until(l.NotBefore) > shortWait || l.NotBefore.After(end) || time.Now().After(end) {
			if failure == nil {
				return fmt.Errorf("%d alerts wait their turn, the first until %s", len(l.Outbox), l.NotBefore.UTC().Format(time.RFC3339))
			}
			l.postpone(l.Findings[p.alert.ID].Incident)
			r.log.ErrorContext(ctx, "alert not posted, and kept for a retry", "id", p.alert.ID, "waiting", len(l.Outbox), "error", failure)
			return failure
		}
		time.Sleep(time.Until(l.NotBefore))
		if failure = r.attempt(ctx, l, p, time.Second<<failures); failure == nil {
			failures = 0
		} else {
			failures++
		}
	}
}

// attempt posts once. It returns an error only if the post should be tried again, after the pause at least.
func (r *route) attempt(ctx context.Context, l *routeState, p post, pause time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, postTimeout)
	defer cancel()
	err := panics.Catch(func() error { return r.channel.Post(ctx, p.alert) })
	if panics.Caused(err) { // The alert is kept, for the release that mends the bug.
		err = &sinks.PostError{Cause: err.Error(), Retry: true}
	}
	if failure, ok := errors.AsType[*sinks.PostError](err); ok && failure.Retry {
		l.NotBefore = time.Now().Add(min(max(pause, failure.After), longestWait))
		return err
	}

	log := r.log.With("id", p.alert.ID, "rule", p.alert.Rule, "resource", p.alert.Resource, "state", p.alert.State, "transitions", len(p.covers))
	if err != nil {
		log.ErrorContext(ctx, "alert refused, and dropped: check the route with pooldrift doctor", "error", err)
	} else {
		log.InfoContext(ctx, "alert posted")
	}
	if l.NotBefore = time.Now(); r.isChat() {
		l.NotBefore = l.NotBefore.Add(chatPace)
		l.Burst.add(p.covers)
	}
	l.settle(p, err == nil)
	return nil
}
