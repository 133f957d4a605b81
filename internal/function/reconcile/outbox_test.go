package reconcile

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
	"github.com/pooldrift/pooldrift/sinks"
)

// A countingSink panics while it is broken.
type countingSink struct {
	broken bool
	taken  int
}

func (s *countingSink) Send(_ context.Context, transitions []sinks.Transition) error {
	if s.broken {
		panic("a bug")
	}
	s.taken += len(transitions)
	return nil
}

func TestASinkThatPanicsLosesNothingAndHoldsUpNoOther(t *testing.T) {
	good, bad, roots := new(countingSink), &countingSink{broken: true}, &scope.Scope{Roots: scope.Roots{Projects: []string{"ml-prod"}}}
	faulty := &audit.Rule{ID: "test.rule", Severity: audit.Error, Check: func(p *audit.Pass) { p.Report(audit.Finding{Resource: audit.ProjectName("ml-prod")}) }}
	r := &Reconciler{
		Scope:    roots,
		Surveyor: &survey.Surveyor{Scope: roots, Rules: []*audit.Rule{faulty}, Read: func(context.Context, audit.Source) source.Reading { return source.Reading{} }},
		Families: func(string) []audit.Family { return []audit.Family{audit.GKE} },
		Store:    state.NewMemory(), Sinks: map[string]sinks.Sink{"good": good, "bad": bad}, Log: slog.New(slog.DiscardHandler),
	}
	work := trigger.Work{Command: trigger.Audit, Project: "ml-prod"}
	if err := r.Do(t.Context(), work); !strings.HasPrefix(fmt.Sprint(err), "auditing ml-prod/gke: sending to bad: internal error: a bug") || good.taken != 1 {
		t.Fatalf("error %v, and the other sink took %d", err, good.taken)
	}
	bad.broken = false
	if err := r.Do(t.Context(), work); err != nil || good.taken != 1 || bad.taken != 1 {
		t.Errorf("error %v, and the sinks took %d and %d, want 1 each", err, good.taken, bad.taken)
	}
}
