package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// leaseWait is how long a pass waits for other instances, and leaseTerm outlasts its posts and both its writes.
	leaseWait = 20 * time.Second
	leaseTerm = 90 * time.Second
	maxOutbox = 5000
)

var errLeased = errors.New("another instance is posting")

// A route runs one pass at a time. Deliveries that arrive during a pass share the next,
// because Cloud Storage allows the ledger only one write a second.
type route struct {
	config.Route
	channel sinks.Channel
	store   state.Store
	log     *slog.Logger
	// object names the ledger, and holder this instance in its lease.
	object, holder string

	turn    chan struct{}
	mu      sync.Mutex
	waiting []*delivery
}

// A delivery is work that waits for its answer.
type delivery struct {
	Work
	answer chan error
}

func (r *route) isPager() bool { return r.Channel == config.PagerDuty }
func (r *route) isChat() bool  { return r.Channel == config.Slack || r.Channel == config.GoogleChat }

func (r *route) do(ctx context.Context, work Work) error {
	d := &delivery{work, make(chan error, 1)}
	r.mu.Lock()
	r.waiting = append(r.waiting, d)
	r.mu.Unlock()
	// The pass serves other deliveries too, and a post that was made must be recorded.
	go r.serve(context.WithoutCancel(ctx))
	select {
	case err := <-d.answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serve waits for its turn, and answers whatever is waiting by then.
func (r *route) serve(ctx context.Context) {
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	r.mu.Lock()
	batch := r.waiting
	r.waiting = nil
	r.mu.Unlock()
	if len(batch) == 0 {
		return
	}

	l, stalled, err := r.pass(ctx, batch)
	for _, d := range batch {
		switch {
		case err != nil || d.isTick(): // the next tick retries a post as well as this one would
			d.answer <- err
		case r.isNews(l, *d.Transition):
			d.answer <- fmt.Errorf("the outbox is full, with %d alerts that the channel has yet to take", len(l.Outbox))
		case l.queues(d.Transition.ID):
			d.answer <- stalled
		default:
			d.answer <- nil
		}
	}
}

// pass records a batch and posts what is due. If some of that is left in the outbox, stalled says why.
func (r *route) pass(ctx context.Context, batch []*delivery) (l *ledger, stalled, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var transitions []sinks.Transition
	for _, d := range batch {
		if !d.isTick() {
			transitions = append(transitions, *d.Transition)
		}
	}
	slices.SortFunc(transitions, func(a, b sinks.Transition) int { return cmp.Compare(a.Sequence, b.Sequence) })
	tick := len(transitions) < len(batch)

	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.MaxInterval = 50*time.Millisecond, time.Second
	l, err = backoff.Retry(ctx, func() (*ledger, error) {
		l, err := r.begin(ctx, transitions, tick)
		if err != nil && !errors.Is(err, errLeased) && !errors.Is(err, state.ErrConflict) {
			err = backoff.Permanent(err)
		}
		return l, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(leaseWait))
	if err != nil {
		return nil, nil, err
	}

	stalled = r.drain(ctx, l, tick)
	if l.Lease.Holder != r.holder {
		return l, stalled, nil
	}
	l.Lease = lease{}
	return l, stalled, l.save(ctx, r.store)
}

// begin records the transitions and, if there is something to post, takes the lease in the same write.
func (r *route) begin(ctx context.Context, transitions []sinks.Transition, tick bool) (*ledger, error) {
	l, err := load(ctx, r.store, r.object)
	if err != nil {
		return nil, err
	}
	now, changed := time.Now(), false
	if l.Lease.Holder != r.holder && now.Before(l.Lease.Until) {
		return nil, errLeased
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
