package notify

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/internal/batch"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// leaseTerm outlasts the posts of a pass and both its writes.
	leaseTerm = 90 * time.Second
	maxOutbox = 5000
)

// A leasedError is a conflict like any other: the pass waits for the other instance, and begins again.
type leasedError struct{}

func (leasedError) Error() string { return "another instance is posting" }
func (leasedError) Unwrap() error { return state.ErrConflict }

// A route runs one pass at a time. Deliveries that arrive during a pass share the next,
// because Cloud Storage allows the state only one write a second.
type route struct {
	config.Route
	channel sinks.Channel
	store   state.Store
	log     *slog.Logger
	// object names the state, and holder this instance in its lease.
	object, holder string

	passes batch.Queue[struct{}, Work, outcome]
}

func (r *route) isPager() bool { return r.Channel == config.PagerDuty }
func (r *route) isChat() bool  { return r.Channel == config.Slack || r.Channel == config.GoogleChat }

// An outcome is what a pass leaves. If it had to leave alerts in the outbox, stalled says why.
type outcome struct {
	state   *routeState
	stalled error
}

func (r *route) do(ctx context.Context, work Work) error {
	switch o, err := r.passes.Do(ctx, struct{}{}, work, r.pass); {
	case err != nil || work.isTick(): // the next tick retries a post as well as this one would
		return err
	case r.isNews(o.state, *work.Transition):
		return fmt.Errorf("the outbox is full, with %d alerts that the channel has yet to take", len(o.state.Outbox))
	case o.state.queues(work.Transition.ID):
		return o.stalled
	}
	return nil
}

// pass records the work and posts what is due.
func (r *route) pass(ctx context.Context, work []Work, _ func()) (o outcome, err error) {
	var transitions []sinks.Transition
	for _, w := range work {
		if !w.isTick() {
			transitions = append(transitions, *w.Transition)
		}
	}
	slices.SortFunc(transitions, func(a, b sinks.Transition) int { return cmp.Compare(a.Sequence, b.Sequence) })
	tick := len(transitions) < len(work)

	if err := state.Retry(ctx, func() (err error) {
		o.state, err = r.begin(ctx, transitions, tick)
		return err
	}); err != nil {
		return o, err
	}
	o.stalled = r.drain(ctx, o.state, tick)
	if o.state.Lease.Holder != r.holder {
		return o, nil
	}
	o.state.Lease = lease{}
	return o, o.state.save(ctx, r.store)
}

// begin records the transitions and, if there is something to post, takes the lease in the same write.
func (r *route) begin(ctx context.Context, transitions []sinks.Transition, tick bool) (*routeState, error) {
	l, err := load(ctx, r.store, r.object)
	if err != nil {
		return nil, err
	}
	now, changed := time.Now(), false
	if l.Lease.Holder != r.holder && now.Before(l.Lease.Until) {
		return nil, leasedError{}
	}
	for _, t := range transitions {
		if r.isNews(l, t) && len(l.Outbox) < maxOutbox {
			r.record(l, t, now)
			changed = true
		}
	}
	changed = l.releaseDue(now) || changed
	if _, due := r.next(l, tick); due && time.Until(l.NotBefore) <= shortWait {
		l.Lease, changed = lease{r.holder, now.Add(leaseTerm)}, true
	}
	if !changed {
		return l, nil
	}
	l.Route = r.Name
	return l, l.save(ctx, r.store)
}
