package reconcile

import (
	"fmt"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/text"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// escalateAfter outlasts ordinary scaling and host repairs.
	escalateAfter = 6 * time.Hour
	// maxText bounds the fields that quote a resource, which keeps a transition far below every sink's limit.
	maxText = 4000
)

// An openFinding is a finding as it was last found.
type openFinding struct {
	audit.Finding
	FirstSeen time.Time `json:"first_seen"`
	// Parties stores Finding.Involves, which has no JSON form.
	Parties []string `json:"involves,omitempty"`
}

// advance replaces the open findings with those found, and puts each difference in the
// outbox. A finding that was not found again stays open unless it was judged. It returns the number of transitions.
func (p *pass) advance(found []audit.Finding, judged func(audit.Finding) bool, changes []trigger.Change) int {
	now, queued := time.Now().UTC().Truncate(time.Microsecond), len(p.Outbox)
	announce := func(f openFinding, state sinks.State, changes []trigger.Change) {
		cause, sequence := blame(f, changes), p.next()
		p.Outbox = append(p.Outbox, sinks.Transition{
			Finding: f.Finding, State: state, TransitionID: fmt.Sprintf("%s-%d", f.ID, sequence), Sequence: sequence,
			Time: now, FirstSeen: f.FirstSeen, Actor: cause.Actor, Method: cause.Method, Operation: cause.Operation,
		})
	}
	allowed := func(f *openFinding) bool { return p.Policy == nil || p.Policy(&f.Finding, now) }
	before := make(map[string]openFinding, len(p.Findings))
	for _, f := range p.Findings {
		before[f.ID] = f
	}
	after := make([]openFinding, 0, len(found))
	for _, finding := range found {
		f := openFinding{Finding: finding, FirstSeen: now, Parties: finding.Involves}
		if !allowed(&f) {
			continue
		}
		f.Fix = text.WholeFix(f.Fix, maxText)
		for _, field := range []*string{&f.Message, &f.Expected, &f.Actual} {
			*field = text.Clip(*field, maxText)
		}
		was, known := before[f.ID]
		delete(before, f.ID)
		if known {
			f.FirstSeen = was.FirstSeen
		}
		if f.Escalates && f.Severity == audit.Info && now.Sub(f.FirstSeen) >= escalateAfter {
			f.Severity = audit.Warning
		}
		switch {
		case !known:
			announce(f, sinks.Opened, changes)
		case f.Severity != was.Severity || f.Expected != was.Expected || f.Actual != was.Actual:
			announce(f, sinks.Changed, changes)
		case f.Muted != was.Muted:
			// A mute that begins or ends is nobody's change to the resource.
			announce(f, sinks.Changed, nil)
		}
		after = append(after, f)
	}
	for _, was := range p.Findings {
		switch f := was; {
		case before[f.ID].ID == "":
		case !allowed(&f):
			announce(f, sinks.Resolved, nil)
		case judged(f.Finding):
			announce(f, sinks.Resolved, changes)
		default:
			if f.Muted != was.Muted || f.Severity != was.Severity {
				announce(f, sinks.Changed, nil)
			}
			after = append(after, f)
		}
	}
	p.Findings = after
	return len(p.Outbox) - queued
}
