// Package notify routes transitions to alert channels, and remembers what each route has been told.
//
// A transition is first recorded in the route's state, where it may be held for a delay. It is then
// released to the state's outbox, and leaves that only once the channel has taken or refused it.
package notify

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/sinks"
)

// A Notifier posts alerts. It is safe for concurrent use, and several may share a store.
type Notifier struct {
	routes []*route
	store  state.Store
	log    *slog.Logger
	// lookedForStranded spares later ticks a listing: routes change only with a restart.
	lookedForStranded atomic.Bool
}

// New returns a notifier for the routes. Its errors name variables, never their values.
func New(routes []config.Route, getenv func(string) string, store state.Store, log *slog.Logger) (*Notifier, error) {
	n := &Notifier{store: store, log: log}
	alike := map[string]int{}
	for _, c := range routes {
		channel, identity, err := connect(c, getenv)
		if err != nil {
			return nil, fmt.Errorf("route %s: %w", c.Name, err)
		}
		if alike[identity]++; alike[identity] > 1 {
			identity = fmt.Sprintf("%s,%d", identity, alike[identity])
		}
		n.routes = append(n.routes, &route{
			Route: c, channel: channel, store: store, log: log.With("route", c.Name),
			object: routeFolder + "/" + identity + ".json", holder: rand.Text(),
		})
	}
	return n, nil
}

// Do returns nil once every route has handled the work or durably holds it, and an error only where a retry helps.
func (n *Notifier) Do(ctx context.Context, work Work) error {
	errs := make([]error, len(n.routes))
	var routes sync.WaitGroup
	for i, r := range n.routes {
		routes.Go(func() {
			if err := r.do(ctx, work); err != nil {
				errs[i] = fmt.Errorf("route %s: %w", r.Name, err)
			}
		})
	}
	routes.Wait()
	if work.isTick() && !n.lookedForStranded.Swap(true) {
		if err := n.reportStranded(ctx); err != nil {
			n.lookedForStranded.Store(false)
			n.log.WarnContext(ctx, "could not look for the state of removed routes", "error", err)
		}
	}
	return errors.Join(errs...)
}

// reportStranded logs what was announced through routes that are gone, since nothing will resolve it.
func (n *Notifier) reportStranded(ctx context.Context) error {
	objects, err := n.store.List(ctx, routeFolder)
	errs := []error{err}
	for _, object := range objects {
		if slices.ContainsFunc(n.routes, func(r *route) bool { return r.object == object }) {
			continue
		}
		l, err := load(ctx, n.store, object)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		open := map[string]bool{}
		for _, e := range l.Findings {
			if e.Told {
				open[e.Incident] = true
			}
		}
		if len(open)+len(l.Outbox) > 0 {
			n.log.ErrorContext(ctx, "alerts are stranded: their route was removed or renamed, or its routing key changed. Restore it, or close them by hand and delete the state object",
				"route", l.Route, "state", n.store.Locate(object), "unposted", len(l.Outbox),
				"open", len(open), "incidents", slices.Sorted(maps.Keys(open))[:min(len(open), 100)])
		}
	}
	return errors.Join(errs...)
}

// Test posts a test alert through one of the notifier's routes, and resolves it on PagerDuty. It uses no state.
func (n *Notifier) Test(ctx context.Context, c config.Route) error {
	i := slices.IndexFunc(n.routes, func(r *route) bool { return r.Name == c.Name })
	if i < 0 {
		return fmt.Errorf("there is no route %s", c.Name)
	}
	r, now, id := n.routes[i], time.Now().UTC().Truncate(time.Microsecond), digest(rand.Text())
	alert := sinks.Alert{Incident: id, Transition: sinks.Transition{
		Finding: audit.Finding{
			SchemaVersion: 1, ID: id, Rule: "pooldrift.test", Severity: audit.Info, Resource: "pooldrift-test",
			Message: fmt.Sprintf("This is a test of the route %s, sent by pooldrift doctor. Nothing is wrong.", r.Name),
		},
		State: sinks.Opened, TransitionID: id, Sequence: now.UnixMicro(), Time: now, FirstSeen: now,
	}}
	if err := r.channel.Post(ctx, alert); err != nil {
		return fmt.Errorf("posting a test alert: %w", err)
	}
	if r.isPager() {
		alert.State = sinks.Resolved
		if err := r.channel.Post(ctx, alert); err != nil {
			return fmt.Errorf("resolving the test alert, which is left to close by hand: %w", err)
		}
	}
	return nil
}
