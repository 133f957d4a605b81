package notify

import (
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// handful is how many transitions of each state a chat gets one by one in a burstWindow.
	handful     = 5
	burstWindow = 5 * time.Minute
	// Past a handful, a summary waits for a tick, for summaryWait, or until it counts
	// summaryMin and summaryGrowth times all before it. So messages grow as the logarithm of a flood.
	summaryWait   = time.Minute
	summaryMin    = 25
	summaryGrowth = 3
)

// A burst counts the transitions that a chat has been told of lately.
type burst struct {
	Start time.Time           `json:"start"`
	Last  time.Time           `json:"last"`
	Told  map[sinks.State]int `json:"told"`
}

func (b *burst) over() bool { return time.Since(b.Start) >= burstWindow }

func (b *burst) add(transitions []sinks.Transition) {
	if b.over() || b.Told == nil {
		*b = burst{Start: time.Now(), Told: map[sinks.State]int{}}
	}
	b.Last = time.Now()
	for _, t := range transitions {
		b.Told[t.State]++
	}
}

// nextMessage returns the first of a handful, or a summary of a flood if one is due.
func nextMessage(l *routeState, tick bool) (post, bool) {
	told, waiting := l.Burst.Told[l.Outbox[0].State], len(l.Outbox)
	if l.Burst.over() {
		told = 0
	}
	switch {
	case told+waiting <= handful:
		return summarise(l, l.Outbox[:1]), true
	case told < handful, tick, time.Since(l.Burst.Last) >= summaryWait, waiting >= max(summaryMin, summaryGrowth*told):
		return summarise(l, l.Outbox), true
	}
	return post{}, false
}

// summarise shows the most urgent transition in full, and counts the others.
func summarise(l *routeState, transitions []sinks.Transition) post {
	latest := map[string]int{}
	for i, t := range transitions {
		latest[t.ID] = i
	}
	shown := -1
	for i, t := range transitions {
		if latest[t.ID] == i && (shown < 0 || urgency(t) > urgency(transitions[shown])) {
			shown = i
		}
	}
	alert := sinks.Alert{Transition: transitions[shown]}
	if alert.State == sinks.Changed && !l.Findings[alert.ID].Told {
		alert.State = sinks.Opened // it is new to this channel
	}

	for i, t := range transitions {
		if i == shown {
			continue
		}
		j := slices.IndexFunc(alert.Others, func(o sinks.Tally) bool { return o.State == t.State && o.Severity == t.Severity && o.Rule == t.Rule })
		if j < 0 {
			j = len(alert.Others)
			alert.Others = append(alert.Others, sinks.Tally{State: t.State, Severity: t.Severity, Rule: t.Rule})
		}
		alert.Others[j].Count++
	}
	return post{alert: alert, covers: transitions}
}
