package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestIdle(t *testing.T) {
	runCases(t, idle, []ruleCase{
		{name: "no pool", edit: func(w *world) { w.machines("g2-standard-48"); w.r.InUse, w.Pools = 0, nil }, want: "info", says: "8 g2-standard-48 machines with 32 GPUs"},
		{name: "its only pool does not fit", edit: func(w *world) { w.r.InUse, w.r.NVMeDisks = 0, 1 }, want: "info", also: "reservation.local-ssd error"},
		{name: "a pool names it", edit: func(w *world) { w.r.InUse = 0 }, want: "quiet"},
		{name: "a pool could take it", edit: func(w *world) { w.unnamed() }, want: "quiet"},
		{name: "a consumer's pool could take it", edit: func(w *world) { w.moveToHub(home); w.unnamed() }, want: "quiet"},
		{name: "something else uses it", edit: func(w *world) { w.Pools = nil }, want: "quiet"},
		{name: "clusters unreadable", edit: func(w *world) { w.r.InUse, w.Pools = 0, nil; w.deny(audit.Clusters, home, "") }, want: "unknown"},
		{name: "machine type unreadable", edit: func(w *world) { w.unreadableType(); w.r.InUse, w.Pools = 0, nil }, want: "unknown"},
		{name: "a pool may run in its zone too", edit: func(w *world) {
			w.addReservation(home, zoneB, "bank")
			w.r.InUse, w.pool.Zones, w.pool.Unknown = 0, []string{zoneB}, audit.PropertyZones
		}, want: "unknown"},
	})
}
