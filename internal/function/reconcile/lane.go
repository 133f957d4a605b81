package reconcile

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
)

// passBudget bounds one pass, from loading its state to recording its sinks' progress.
const passBudget = 90 * time.Second

// A request is one piece of work for a target.
type request struct {
	trigger.Work
	// retire asks that all findings be closed, if the project has indeed left the scope.
	retire bool
}

// A lane runs one target's passes, one after another.
type lane struct {
	// next gathers what arrives during a pass, which has already read and so cannot answer for it.
	next *batch
}

// A batch is the requests that share a pass.
type batch struct {
	// ctx is the first request's, without its cancellation: the pass serves the others too.
	ctx      context.Context
	requests []request
	done     chan struct{}
	err      error
}

// enqueue waits for a pass that starts after now.
func (r *Reconciler) enqueue(ctx context.Context, target audit.Target, req request) error {
	r.mu.Lock()
	l := r.lanes[target]
	if l == nil {
		if r.lanes == nil {
			r.lanes = map[audit.Target]*lane{}
		}
		l = new(lane)
		r.lanes[target] = l
		go r.serve(target, l)
	}
	if l.next == nil {
		l.next = &batch{ctx: context.WithoutCancel(ctx), done: make(chan struct{})}
	}
	b := l.next
	b.requests = append(b.requests, req)
	r.mu.Unlock()

	select {
	case <-b.done:
		return b.err
	case <-ctx.Done():
		return fmt.Errorf("waiting for a pass of %s: %w", target, ctx.Err())
	}
}

// serve runs passes until nobody waits for one.
func (r *Reconciler) serve(target audit.Target, l *lane) {
	for {
		r.mu.Lock()
		b := l.next
		if l.next = nil; b == nil {
			delete(r.lanes, target)
			r.mu.Unlock()
			return
		}
		r.mu.Unlock()

		rechecks, err := r.run(target, b)
		// A recheck can come back to this target, so it must not hold the lane.
		go func() {
			b.err = errors.Join(err, r.forward(b.ctx, target, rechecks))
			close(b.done)
		}()
	}
}

// run runs a batch's pass. A panic fails that pass, not the process and with it every other target.
func (r *Reconciler) run(target audit.Target, b *batch) (rechecks []recheck, err error) {
	ctx, cancel := context.WithTimeout(b.ctx, passBudget)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a pass of %s: %v\n%s", target, cause, debug.Stack())
		}
	}()
	return r.pass(ctx, target, b.requests)
}
