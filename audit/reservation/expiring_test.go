package reservation

import (
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

func TestExpiring(t *testing.T) {
	runCases(t, expiring, []ruleCase{
		{name: "in six days", edit: func(w *world) { w.r.DeleteAt = now.Add(6 * day) }, want: "warning", says: "then billed until someone deletes it"},
		{name: "tonight, and needed", edit: func(w *world) { w.r.DeleteAt = now.Add(day / 2) }, want: "error", says: "lab/trainer"},
		{name: "tonight, and not named", edit: func(w *world) { w.r.DeleteAt, w.Pools = now.Add(day/2), nil }, want: "warning"},
		{name: "tonight, as booked", edit: func(w *world) { w.r.DeleteAt, w.future("FULFILLED").Calendar = now.Add(day/2), true }, want: "warning"},
		{name: "in eight days", edit: func(w *world) { w.r.DeleteAt = now.Add(8 * day) }, want: "quiet"},
		{name: "its commitment ends", edit: func(w *world) { w.commit(59, false) }, want: "warning", says: "commitments update c59 --region europe-west4 --project vision --auto-renew"},
		{name: "its commitment renews", edit: func(w *world) { w.commit(59, true) }, want: "quiet"},
		{name: "another commitment goes on", edit: func(w *world) { w.commit(59, false); w.commit(400, false) }, want: "quiet"},
		{name: "commitments unreadable", edit: func(w *world) { w.commit(59, false); w.Commitments = nil; w.deny(audit.Commitments, home, "") }, want: "unknown"},
		{name: "no time is set", edit: func(w *world) { w.Now = time.Time{} }, want: "unknown"},
		{name: "no time is set, and it has an end", edit: func(w *world) { w.Now, w.r.DeleteAt = time.Time{}, now }, want: "unknown"},
		{name: "it outlived its commitment", edit: func(w *world) { w.commit(-30, false) }, want: "quiet"},
		{name: "renewal has a price", edit: func(w *world) { w.commit(59, false); w.Commitments[0].Plan = "THIRTY_SIX_MONTH" }, want: "warning", says: "another whole term of 36 months"},
		{name: "a commitment for neither GPUs nor disks", edit: func(w *world) { w.commit(59, false); w.Commitments[0].ComputeOnly = true }, want: "info", never: "--auto-renew"},
		{name: "a future reservation fixes its end", edit: func(w *world) { w.r.DeleteAt = now.Add(6 * day); w.future("FULFILLED") }, want: "warning", says: "cannot be extended"},
	})
}
