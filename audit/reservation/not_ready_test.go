package reservation

import "testing"

func TestNotReady(t *testing.T) {
	runCases(t, notReady, []ruleCase{
		{name: "invalid", edit: func(w *world) { w.r.Status = "INVALID" }, want: "error", says: "Name another reservation", never: "gcloud"},
		{name: "deleting", edit: func(w *world) { w.r.Status = "DELETING" }, want: "error"},
		{name: "degraded", edit: func(w *world) { w.r.Status = "DEGRADED" }, want: "warning"},
		{name: "a status from next year", edit: func(w *world) { w.r.Status = "HIBERNATING" }, want: "unknown"},
		{name: "updating", edit: func(w *world) { w.r.Status = "UPDATING" }, want: "quiet"},
		{name: "no status", edit: func(w *world) { w.r.Status = "" }, want: "unknown"},
	})
}
