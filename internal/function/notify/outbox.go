package notify

import (
	"slices"

	"github.com/pooldrift/pooldrift/sinks"
)

// A post is the next alert for a channel, and the transitions of the outbox that it settles.
type post struct {
	alert  sinks.Alert
	covers []sinks.Transition
	// silent settles them without a word to the channel.
	silent bool
}

// next returns the post that is due, if any is.
func (r *route) next(l *routeState, tick bool) (post, bool) {
	l.dropUnannounced()
	switch {
	case len(l.Outbox) == 0:
		return post{}, false
	case r.isChat():
		return nextMessage(l, tick)
	case r.isPager():
		p := nextEvent(l)
		// Two routes with one routing key must not resolve each other's incidents.
		p.alert.Incident = digest(r.object + " " + l.Findings[p.alert.ID].Incident)
		return p, true
	}
	return post{alert: sinks.Alert{Transition: l.Outbox[0]}, covers: l.Outbox[:1]}, true
}

// queues reports whether the outbox holds a transition of the finding.
func (l *routeState) queues(id string) bool {
	return slices.ContainsFunc(l.Outbox, func(t sinks.Transition) bool { return t.ID == id })
}

// nextEvent triggers an incident once for all that wait to join it, and resolves it with its last finding.
func nextEvent(l *routeState) post {
	first := l.Outbox[0]
	p, incident := post{alert: sinks.Alert{Transition: first}}, l.Findings[first.ID].Incident
	if first.State == sinks.Resolved {
		p.covers = l.Outbox[:1]
		for id, e := range l.Findings {
			p.silent = p.silent || id != first.ID && e.Told && e.Incident == incident
		}
		return p
	}
	for _, t := range l.Outbox {
		if l.Findings[t.ID].Incident != incident {
			continue
		}
		if t.State == sinks.Resolved {
			break
		}
		if p.covers = append(p.covers, t); t.ID == p.alert.ID || urgency(t) > urgency(p.alert.Transition) {
			p.alert.Transition = t
		}
	}
	return p
}

// dropUnannounced drops resolutions whose opening the channel refused, or never got because of a mute.
func (l *routeState) dropUnannounced() {
	willBeTold := map[string]bool{}
	l.Outbox = slices.DeleteFunc(l.Outbox, func(t sinks.Transition) bool {
		told, queued := willBeTold[t.ID]
		if !queued {
			told = l.Findings[t.ID].Told
		}
		willBeTold[t.ID] = t.State != sinks.Resolved
		return t.State == sinks.Resolved && !told
	})
}

// settle takes a post's transitions out of the outbox, once the channel has taken or refused it.
func (l *routeState) settle(p post, taken bool) {
	upTo := map[string]int64{}
	for _, t := range p.covers {
		upTo[t.ID] = t.Sequence
		e := l.Findings[t.ID]
		e.Told = t.State != sinks.Resolved && (taken || e.Told)
		l.Findings[t.ID] = e
	}
	l.Outbox = slices.DeleteFunc(l.Outbox, func(t sinks.Transition) bool { return t.Sequence <= upTo[t.ID] })
}

// postpone sends an incident to the back, so that an alert which the channel chokes on holds up no other.
func (l *routeState) postpone(incident string) {
	var front, back []sinks.Transition
	for _, t := range l.Outbox {
		if l.Findings[t.ID].Incident == incident {
			back = append(back, t)
		} else {
			front = append(front, t)
		}
	}
	l.Outbox = slices.Concat(front, back)
}
