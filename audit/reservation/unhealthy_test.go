package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestUnhealthy(t *testing.T) {
	runCases(t, unhealthy, []ruleCase{
		{name: "in error", edit: func(w *world) { w.pool.Status, w.pool.StatusMessage = "RUNNING_WITH_ERROR", "2 nodes did not start" }, want: "error", says: "2 nodes did not start"},
		{name: "out of quota", edit: func(w *world) { w.pool.Conditions = []audit.Condition{{Code: "GCE_QUOTA_EXCEEDED"}} }, want: "error"},
		{name: "explained by a mismatch", edit: func(w *world) { w.pool.Status, w.r.NVMeDisks = "ERROR", 1 }, want: "quiet", also: "reservation.local-ssd error"},
		{name: "explained by one zone", edit: func(w *world) { w.pool.Status, w.pool.Zones = "ERROR", []string{zoneA, zoneB} }, want: "quiet", also: "reservation.missing error"},
		{name: "explained by its size", edit: func(w *world) { w.pool.Status = "ERROR"; w.nodes(9, 9) }, want: "quiet", also: "capacity.minimum error"},
		{name: "it names no reservation", edit: func(w *world) { w.pool.Status, w.pool.Affinity = "ERROR", audit.Affinity{} }, want: "quiet"},
		{name: "another condition", edit: func(w *world) { w.pool.Conditions = []audit.Condition{{Code: "CA_EXPIRING"}} }, want: "quiet"},
		{name: "reservation unreadable", edit: func(w *world) { w.pool.Status, w.Reservations = "ERROR", nil; w.deny(audit.Reservations, home, "") }, want: "unknown"},
		{name: "two conditions, in either order", edit: func(w *world) {
			w.pool.Conditions = []audit.Condition{{Code: "GCE_QUOTA_EXCEEDED"}, {Code: "GCE_STOCKOUT"}}
		}, want: "error", says: "GCE_STOCKOUT"},
		{name: "consumers unreadable", edit: func(w *world) { w.pool.Status = "ERROR"; w.unreadableConsumers() }, want: "unknown"},
		{name: "who holds the reservation is unreadable", edit: func(w *world) {
			w.pool.Status, w.r.InUse = "ERROR", 8
			w.group(1, 0)
			w.deny(audit.InstanceGroups, home, "")
		}, want: "unknown", also: "capacity.upgrade-blocked info"},
		{name: "a status from next year", edit: func(w *world) { w.pool.Status = "HIBERNATING" }, want: "unknown"},
	})
}
