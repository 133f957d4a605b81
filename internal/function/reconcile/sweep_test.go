package reconcile

import (
	"log/slog"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/survey"
)

func TestRetiringIsConfirmedInThePass(t *testing.T) {
	target, store := audit.Target{Project: dev, Family: audit.GKE}, state.NewMemory()
	for _, left := range []bool{false, true} {
		w := world{reservation: machines{gone: true}, devLeft: left}
		r := &Reconciler{
			Scope: w, Surveyor: &survey.Surveyor{Read: w.read, Scope: w, Rules: simRules},
			Families: simFamilies, Store: store, Log: slog.New(slog.DiscardHandler),
		}
		if err := r.enqueue(t.Context(), target, request{retire: true}); err != nil {
			t.Fatal(err)
		}
		s, err := load(t.Context(), store, target)
		if err != nil {
			t.Fatal(err)
		}
		if closed := len(s.Findings) == 0; closed != left {
			t.Errorf("left the scope: %t, but %d findings are open", left, len(s.Findings))
		}
	}
}
