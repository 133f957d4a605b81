package notify

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/sinks"
)

var (
	slack   = config.Route{Name: "chat", Channel: config.Slack, URLEnv: "URL", MinSeverity: audit.Warning}
	webhook = config.Route{Name: "hook", Channel: config.Webhook, URLEnv: "URL", MinSeverity: audit.Warning}
	pager   = config.Route{Name: "pager", Channel: config.PagerDuty, URLEnv: "URL", KeyEnv: "KEY", MinSeverity: audit.Warning}
)

func delayed(r config.Route) config.Route {
	r.For, r.ResolveAfter = 10*time.Minute, 10*time.Minute
	return r
}

// transition is about a pool of its own, in one of three zones of one reservation.
func transition(pool int, s sinks.State, sequence int64) *sinks.Transition {
	return &sinks.Transition{State: s, Sequence: sequence, Finding: audit.Finding{
		SchemaVersion: 1, ID: fmt.Sprintf("%032x", pool), Rule: "reservation.machine-type", Severity: audit.Error, Project: "ml-prod",
		Resource: fmt.Sprintf("//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/p%d", pool),
		Related:  fmt.Sprintf("//compute.googleapis.com/projects/ml-prod/zones/us-central1-%c/reservations/h100", 'a'+pool%3),
		Message:  "The machine types differ.",
	}}
}

// An inbox is a channel in memory. It answers with its failures before it takes anything.
type inbox struct {
	mu       sync.Mutex
	failures []*sinks.PostError
	attempts []time.Time
	alerts   []sinks.Alert
}

func (in *inbox) Post(_ context.Context, alert sinks.Alert) error {
	time.Sleep(20 * time.Millisecond)
	in.mu.Lock()
	defer in.mu.Unlock()
	in.attempts = append(in.attempts, time.Now())
	if len(in.failures) > 0 {
		failure := in.failures[0]
		in.failures = in.failures[1:]
		return failure
	}
	in.alerts = append(in.alerts, alert)
	return nil
}

// take returns the alerts since it was last called, such as "opened1 resolved1".
func (in *inbox) take() string {
	var words []string
	for _, a := range in.alerts {
		words = append(words, string(a.State)+strings.TrimLeft(a.ID, "0"))
	}
	in.alerts = nil
	return strings.Join(words, " ")
}

type countingStore struct {
	state.Store
	saves atomic.Int64
}

func (s *countingStore) Save(ctx context.Context, name string, data []byte, loaded state.Generation) (state.Generation, error) {
	s.saves.Add(1)
	return s.Store.Save(ctx, name, data, loaded)
}

// A rig is what instances share.
type rig struct {
	*testing.T
	env   map[string]string
	store *countingStore
	logs  bytes.Buffer
	log   *slog.Logger
}

func newRig(t *testing.T) *rig {
	g := &rig{T: t, env: map[string]string{"URL": "https://example.com/s3cr3t", "KEY": "s3cr3t-key\n"}, store: &countingStore{Store: state.NewMemory()}}
	g.log = slog.New(slog.NewTextHandler(&g.logs, nil))
	t.Cleanup(func() {
		objects, _ := g.store.List(context.Background(), routeFolder)
		for _, object := range objects {
			data, _, _ := g.store.Load(context.Background(), object)
			fmt.Fprintln(&g.logs, object, string(data))
		}
		if kept := g.logs.String(); strings.Contains(kept, "s3cr3t") {
			t.Errorf("a secret is in the log or the state:\n%s", kept)
		}
	})
	return g
}

// connected returns an instance with the real channels.
func (g *rig) connected(routes ...config.Route) *Notifier {
	g.Helper()
	n, err := New(routes, func(name string) string { return g.env[name] }, g.store, g.log)
	if err != nil {
		g.Fatal(err)
	}
	return n
}

func (g *rig) instance(r config.Route, in *inbox) *Notifier {
	n := g.connected(r)
	n.routes[0].channel = in
	return n
}

// do delivers a transition, or a tick for nil.
func (g *rig) do(n *Notifier, t *sinks.Transition) {
	g.Helper()
	if err := n.Do(g.Context(), Work{t}); err != nil {
		g.Error(err)
	}
}

// flood delivers 200 transitions, so many at a time.
func (g *rig) flood(n *Notifier, s sinks.State, sequence int64, atOnce int) {
	for first := 1; first <= 200; first += atOnce {
		var deliveries sync.WaitGroup
		for pool := first; pool < first+atOnce; pool++ {
			deliveries.Go(func() { g.do(n, transition(pool, s, sequence)) })
		}
		deliveries.Wait()
	}
}

func (g *rig) expect(in *inbox, want string) {
	g.Helper()
	if got := in.take(); got != want {
		g.Errorf("posted %q, want %q", got, want)
	}
}
