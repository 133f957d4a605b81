package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestDisrupted(t *testing.T) {
	runCases(t, disrupted, []ruleCase{
		{name: "maintenance", edit: func(w *world) { w.r.MaintenanceAt = now.Add(day) }, want: "info", says: "2026-05-05"},
		{name: "unhealthy blocks", edit: func(w *world) { w.r.DegradedBlocks = 2 }, want: "info", says: "2 blocks"},
		{name: "partly delivered", edit: func(w *world) { w.future("FAILED_PARTIALLY_FULFILLED").Fulfilled = 5 }, want: "warning", says: "5 of 8"},
		{name: "failed long ago", edit: func(w *world) { w.future("FAILED").End = now.Add(-day) }, want: "quiet"},
		{name: "delivered", edit: func(w *world) { w.future("FULFILLED") }, want: "quiet"},
		{name: "unreadable", edit: func(w *world) { w.Reservations = nil; w.deny(audit.Reservations, home, "") }, want: "unknown"},
		{name: "an unhealthy sub-block", edit: func(w *world) { w.inBlock("b/reservationSubBlocks/s", audit.Block{Health: "DEGRADED"}) }, want: "info", says: "sub-block s"},
		{name: "health from next year", edit: func(w *world) { w.inBlock("b", audit.Block{Health: "AILING"}) }, want: "unknown"},
	})
}
