package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestPending(t *testing.T) {
	runCases(t, pending, []ruleCase{
		{name: "approved", edit: func(w *world) { w.Reservations = nil; w.future("APPROVED") }, want: "info", says: "2026-06-03"},
		{name: "by prefix", edit: func(w *world) {
			w.Reservations = nil
			f := w.future("PROCURING")
			f.ReservationName, f.NamePrefix = "", "bank"
		}, want: "info"},
		{name: "declined", edit: func(w *world) { w.Reservations = nil; w.future("DECLINED") }, want: "quiet", also: "reservation.missing error"},
		{name: "another zone", edit: func(w *world) { w.Reservations = nil; w.future("APPROVED").Zone = zoneB }, want: "quiet", also: "reservation.missing error"},
		{name: "delivered", edit: func(w *world) { w.future("APPROVED") }, want: "quiet"},
		{name: "unreadable", edit: func(w *world) { w.Reservations = nil; w.deny(audit.FutureReservations, home, "") }, want: "unknown"},
		{name: "then-fail, with an automatic one on its way", edit: func(w *world) {
			w.thenFail()
			w.Reservations, w.future("APPROVED").Shape = nil, w.r
		}, want: "info", says: "2026-06-03"},
		{name: "then-fail, with one of another shape on its way", edit: func(w *world) {
			w.thenFail()
			w.Reservations, w.future("APPROVED").Shape, w.r.MachineType = nil, w.r, "c3-standard-8"
		}, want: "quiet", also: "reservation.missing error"},
	})
}
