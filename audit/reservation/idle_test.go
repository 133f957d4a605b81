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
		{name: "deleting comes last, with what it loses", edit: (*world).abandoned, want: "info", says: "may not be had again. Run: gcloud compute reservations delete bank"},
		{name: "committed", edit: func(w *world) { w.abandoned(); w.commit(400, false) }, want: "info", says: "commitment", never: "delete"},
		{name: "delivered by a future reservation", edit: func(w *world) { w.abandoned(); w.future("FULFILLED") }, want: "info", says: "future reservation june", never: "delete"},
		{name: "new", edit: func(w *world) { w.abandoned(); w.r.CreatedAt = now.Add(-6 * day) }, want: "info", says: "It is new", never: "delete"},
		{name: "shared", edit: func(w *world) { w.moveToHub(home); w.abandoned() }, want: "info", never: "delete"},
		{name: "named by a pool that does not fit", edit: func(w *world) { w.r.InUse, w.r.NVMeDisks = 0, 1 }, want: "info", also: "reservation.local-ssd error", never: "delete"},
		{name: "meant by a mistyped name", edit: func(w *world) { w.r.InUse, w.pool.Affinity = 0, naming("bnak") }, want: "info", also: "reservation.missing error", never: "delete"},
		{name: "future reservations unreadable", edit: func(w *world) { w.abandoned(); w.deny(audit.FutureReservations, home, "") }, want: "info", never: "delete"},
		{name: "meant by a mistyped name of another shape", edit: func(w *world) { w.r.InUse, w.r.MachineType, w.pool.Affinity = 0, "c3-standard-8", naming("bnak") },
			want: "info", also: "reservation.missing error", never: "delete"},
		{name: "one of two that a pool nearly fits", edit: func(w *world) { w.unnamed(); w.r.NVMeDisks, w.addReservation(home, zoneA, "spare").InUse = 1, 0 },
			want: "info info", also: "reservation.near-miss warning", never: "delete"},
		{name: "densely placed", edit: func(w *world) { w.abandoned(); w.r.Dense = true }, want: "info", never: "delete"},
	})
}
