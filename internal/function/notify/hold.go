package notify

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/sinks"
)

// isNews reports whether the route has yet to record the transition.
func (r *route) isNews(l *routeState, t sinks.Transition) bool {
	if e, known := l.Findings[t.ID]; known {
		return t.Sequence > e.Sequence
	}
	// Of what a route filters by, only the severity can differ in an older transition that is still on its way.
	t.Severity = audit.Error
	return r.Takes(t.Finding)
}

// record holds a transition, or lets it cancel the one that is held. Delays count from arrival,
// so that a backlog delivered at once does not page for what its next message resolves.
func (r *route) record(l *routeState, t sinks.Transition, now time.Time) {
	e := l.Findings[t.ID]
	e.Sequence, e.Seen = t.Sequence, now
	wanted := t.State != sinks.Resolved && !t.Muted && r.Takes(t.Finding)
	if wanted {
		e.Incident = incident(t.Finding)
	} else if r.isPager() {
		// A finding that is muted or no longer severe enough may never resolve.
		t.State = sinks.Resolved
	} else if t.Muted {
		l.Outbox = slices.DeleteFunc(l.Outbox, func(queued sinks.Transition) bool {
			return queued.ID == t.ID && queued.State != sinks.Resolved
		})
		if t.State == sinks.Resolved {
			// It ends without a word, though a resolution from before the mute may still be queued.
			e.Open, e.Told = false, e.Told && l.queues(t.ID)
		}
	}

	var delay time.Duration
	switch {
	case t.State == sinks.Resolved && e.Open:
		delay = r.ResolveAfter
	case !wanted, t.State == sinks.Opened && e.Open && e.Held != nil:
		e.Held, e.Due = nil, time.Time{}
		l.Findings[t.ID] = e
		return
	case !e.Open:
		delay = r.For
	}
	// A change does not restart a delay that is running.
	if e.Held == nil || delay == 0 {
		e.Due = now.Add(delay)
	}
	e.Held = &t
	l.Findings[t.ID] = e
	if delay == 0 {
		l.release(t.ID)
	}
}

// releaseDue moves to the outbox what has waited long enough, and reports whether anything had.
func (l *routeState) releaseDue(now time.Time) bool {
	var due []*sinks.Transition
	for _, e := range l.Findings {
		if e.Held != nil && !e.Due.After(now) {
			due = append(due, e.Held)
		}
	}
	// Resolutions go last, so that an incident passing from one pool to another stays open.
	slices.SortFunc(due, func(a, b *sinks.Transition) int {
		return cmp.Or(cmp.Compare(urgency(*b), urgency(*a)), cmp.Compare(a.Sequence, b.Sequence), cmp.Compare(a.ID, b.ID))
	})
	for _, t := range due {
		l.release(t.ID)
	}
	return len(due) > 0
}

func (l *routeState) release(id string) {
	e := l.Findings[id]
	l.Outbox = append(l.Outbox, *e.Held)
	e.Open, e.Held, e.Due = e.Held.State != sinks.Resolved, nil, time.Time{}
	l.Findings[id] = e
}

// urgency ranks what is open by its severity, and all of it above what is resolved.
func urgency(t sinks.Transition) int {
	if t.State == sinks.Resolved {
		return -1
	}
	return t.Severity.Rank()
}

var reservationName = regexp.MustCompile(`^//compute\.googleapis\.com/(projects/[^/]+)/zones/[^/]+(/reservations/[^/]+)`)

// incident names the cause that a finding shares with others: its rule, and its reservation in whichever zone.
func incident(f audit.Finding) string {
	for _, name := range []string{f.Related, f.Resource} {
		if parts := reservationName.FindStringSubmatch(name); parts != nil {
			return f.Rule + " " + parts[1] + parts[2]
		}
	}
	return f.Rule + " " + f.Resource
}
