package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAffinityProvisioning(t *testing.T) {
	runCases(t, affinityProvisioning, []ruleCase{
		{name: "Spot", edit: func(w *world) { w.pool.Spot = true }, want: "error", says: "Spot VMs"},
		{name: "sole tenant", edit: func(w *world) { w.pool.SoleTenant = true }, want: "error"},
		{name: "queued on the default affinity", edit: func(w *world) { w.pool.Queued, w.pool.Affinity = true, audit.Affinity{} }, want: "error", says: "--reservation-affinity none"},
		{name: "queued flex-start is one cause", edit: func(w *world) { w.pool.Queued, w.pool.FlexStart = true, true }, want: "error"},
		{name: "queued without reservations", edit: func(w *world) { w.pool.Queued, w.pool.Affinity = true, audit.Affinity{Type: noReservation} }, want: "quiet"},
		{name: "Spot on the default affinity", edit: func(w *world) { w.pool.Spot, w.pool.Affinity = true, audit.Affinity{} }, want: "quiet"},
		{name: "not known", edit: func(w *world) { w.pool.Spot, w.pool.Unknown = true, audit.PropertyProvisioning }, want: "unknown"},
		{name: "Spot on then-fail", edit: func(w *world) { w.thenFail(); w.pool.Spot = true }, want: "error"},
		{name: "preemptible on then-fail", edit: func(w *world) { w.thenFail(); w.pool.Preemptible = true }, want: "error"},
		{name: "flex-start on then-fail", edit: func(w *world) { w.thenFail(); w.pool.FlexStart = true }, want: "error"},
		{name: "flex-start on an explicit any", edit: func(w *world) { w.pool.FlexStart, w.pool.Affinity = true, audit.Affinity{Type: automatic} }, want: "warning"},
		{name: "flex-start on the default affinity", edit: func(w *world) { w.pool.FlexStart, w.pool.Affinity = true, audit.Affinity{} }, want: "quiet"},
	})
}
