package reconcile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// maxOutbox is how many undelivered transitions stop a target's passes from committing more.
	maxOutbox = 5000
	// maxRejected is how many rejected transitions a target keeps. The log has them all.
	maxRejected = 100
	// sendSize is how many transitions go in one Send, and so how finely a sink's progress is kept.
	sendSize = 500
	// sendBudget leaves time to record the other sinks' progress when one hangs.
	sendBudget = 30 * time.Second
)

// A rejection is a transition that a sink will never accept, set aside so that it blocks nothing.
type rejection struct {
	Sink       string           `json:"sink"`
	Cause      string           `json:"cause"`
	Transition sinks.Transition `json:"transition"`
}

// A delivery is one sink's progress through an outbox.
type delivery struct {
	sink     string
	reached  int64
	rejected []rejection
}

// drain sends the outbox to every sink side by side, and then records how far each got.
func (r *Reconciler) drain(ctx context.Context, s *stored) error {
	if len(s.Outbox) == 0 {
		return nil
	}
	var deliveries []*delivery
	for _, name := range slices.Sorted(maps.Keys(r.Sinks)) {
		deliveries = append(deliveries, &delivery{sink: name, reached: s.Delivered[name]})
	}
	err := each(deliveries, len(deliveries), func(d *delivery) error { return r.deliver(ctx, d, s.Outbox) })
	if err != nil && !slices.ContainsFunc(deliveries, func(d *delivery) bool { return d.reached > s.Delivered[d.sink] }) {
		return err
	}
	if err := amend(ctx, r.Store, s.target, s, func(s *stored) { s.record(deliveries) }); err != nil {
		r.Log.WarnContext(ctx, "progress not recorded, so some transitions will be sent again", "target", s.target.String(), "cause", err.Error())
	}
	return err
}

func (r *Reconciler) deliver(ctx context.Context, d *delivery, outbox []sinks.Transition) error {
	ctx, cancel := context.WithTimeout(ctx, sendBudget)
	defer cancel()
	for chunk := range slices.Chunk(after(outbox, d.reached), sendSize) {
		err := panics.Catch(func() error { return r.Sinks[d.sink].Send(ctx, chunk) })
		if rejected, ok := errors.AsType[*sinks.RejectedError](err); ok {
			for _, t := range chunk {
				if cause, ok := rejected.Causes[t.TransitionID]; ok {
					d.rejected = append(d.rejected, rejection{d.sink, cause, t})
					r.Log.ErrorContext(ctx, "transition set aside", "sink", d.sink, "cause", cause, "transition", t)
				}
			}
		} else if err != nil {
			return fmt.Errorf("sending to %s: %w", d.sink, err)
		}
		d.reached = chunk[len(chunk)-1].Sequence
	}
	return nil
}

// record notes the sinks' progress, and drops from the outbox what all of them have.
func (s *stored) record(deliveries []*delivery) {
	delivered, everywhere := map[string]int64{}, s.Sequence
	for _, d := range deliveries {
		for _, r := range d.rejected {
			if r.Transition.Sequence > s.Delivered[d.sink] {
				s.Rejected = append(s.Rejected, r)
			}
		}
		delivered[d.sink] = max(d.reached, s.Delivered[d.sink])
		everywhere = min(everywhere, delivered[d.sink])
	}
	s.Delivered, s.Outbox, s.Rejected = delivered, after(s.Outbox, everywhere), latest(s.Rejected, maxRejected)
}

// after returns the part of an outbox that follows a sequence number.
func after(outbox []sinks.Transition, sequence int64) []sinks.Transition {
	if i := slices.IndexFunc(outbox, func(t sinks.Transition) bool { return t.Sequence > sequence }); i >= 0 {
		return outbox[i:]
	}
	return nil
}
