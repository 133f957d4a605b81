package sinks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp/console"
	"github.com/pooldrift/pooldrift/internal/text"
)

// Limits in bytes, before escaping. Their sum keeps a message under Slack's
// 10,000 characters, and under Chat's 32,000 bytes when escaping makes it five times as long.
const (
	maxWord    = 64
	maxValue   = 250
	maxMessage = 1200
	maxFix     = 2000
	maxTallies = 8
)

const linkLabel = "Open in the Google Cloud console"

// A wording is what an alert says, in any channel. Each string is one bounded
// line of plain text, which the channel must still escape. What does not apply is empty.
type wording struct {
	// mark is a coloured sign of the status.
	mark string
	// status is the severity, with the state unless the finding has just opened.
	status, rule, resource string
	message                string
	facts                  []fact
	fix                    string
	link                   string
	// others is a heading, then a line for each tally.
	others []string
}

type fact struct{ label, value string }

func word(a Alert) wording {
	w := wording{
		mark:     mark(a.Transition),
		status:   status(a.State, a.Severity),
		rule:     fit(a.Rule, maxWord),
		resource: fit(audit.ShortName(a.Resource), maxValue),
		link:     console.Link(a.Resource),
		others:   wordOthers(a.Others),
	}
	if a.State == Resolved {
		w.message = "This is no longer found."
		if !a.FirstSeen.IsZero() && !a.Time.Before(a.FirstSeen) {
			w.message = "Resolved after being open for " + span(a.Time.Sub(a.FirstSeen)) + "."
		}
		w.add("Was", a.Message, maxMessage)
	} else {
		w.message = fit(a.Message, maxMessage)
		w.add("Field", a.Field, maxValue)
		if a.Expected != "" || a.Actual != "" {
			w.add("Expected", cmp.Or(a.Expected, "(none)"), maxValue)
			w.add("Actual", cmp.Or(a.Actual, "(none)"), maxValue)
		}
		w.fix = text.WholeFix(strings.TrimSpace(text.Line(a.Fix)), maxFix)
	}
	if a.Actor != "" && a.Method != "" {
		a.Actor += " (" + text.Method(a.Method) + ")"
	}
	w.add("Changed by", a.Actor, maxValue)
	return w
}

func (w *wording) add(label, value string, limit int) {
	if value = fit(value, limit); value != "" {
		w.facts = append(w.facts, fact{label, value})
	}
}

// preview is the line for a notification, where no service offers an escape.
func (w wording) preview() string {
	return w.status + ": " + inert(w.rule+" on "+w.resource)
}

func fit(s string, limit int) string { return text.Clip(strings.TrimSpace(text.Line(s)), limit) }

func status(state State, severity audit.Severity) string {
	name := cmp.Or(map[audit.Severity]string{audit.Error: "Error", audit.Warning: "Warning", audit.Info: "Info"}[severity], "Finding")
	switch state {
	case Resolved:
		return "Resolved " + strings.ToLower(name)
	case Changed:
		return name + " (changed)"
	}
	return name
}

// wordOthers puts what is still open first, then the most urgent, then the most numerous.
func wordOthers(tallies []Tally) []string {
	if len(tallies) == 0 {
		return nil
	}
	urgency := func(t Tally) int {
		if t.State == Resolved {
			return 0
		}
		return 1 + t.Severity.Rank()
	}
	var lines []string
	var shown, hidden int
	for _, t := range slices.SortedStableFunc(slices.Values(tallies), func(a, b Tally) int {
		return cmp.Or(cmp.Compare(urgency(b), urgency(a)), cmp.Compare(b.Count, a.Count))
	}) {
		if len(lines) == maxTallies {
			hidden += t.Count
			continue
		}
		shown += t.Count
		lines = append(lines, fmt.Sprintf("%d × %s: %s", t.Count, status(t.State, t.Severity), fit(t.Rule, maxWord)))
	}
	if hidden > 0 {
		lines = append(lines, fmt.Sprintf("%d of other kinds", hidden))
	}
	return slices.Insert(lines, 0, fmt.Sprintf("And %d more, counted here to keep the channel quiet:", shown+hidden))
}

// span spells a duration in its largest unit and the next, such as "2 days 3 hours".
func span(d time.Duration) string {
	const day = 24 * time.Hour
	count := func(n time.Duration, unit string) string {
		if n != 1 {
			unit += "s"
		}
		return fmt.Sprintf("%d %s", n, unit)
	}
	pair := func(large time.Duration, largeName string, small time.Duration, smallName string) string {
		if rest := d % large / small; rest > 0 {
			return count(d/large, largeName) + " " + count(rest, smallName)
		}
		return count(d/large, largeName)
	}
	switch {
	case d >= day:
		return pair(day, "day", time.Hour, "hour")
	case d >= time.Hour:
		return pair(time.Hour, "hour", time.Minute, "minute")
	case d >= time.Minute:
		return count(d/time.Minute, "minute")
	}
	return count(d/time.Second, "second")
}

func mark(t Transition) string {
	switch {
	case t.State == Resolved:
		return "✅"
	case t.Severity == audit.Error:
		return "🔴"
	case t.Severity == audit.Warning:
		return "🟠"
	}
	return "🔵"
}
