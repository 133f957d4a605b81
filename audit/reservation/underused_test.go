package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestUnderused(t *testing.T) {
	runCases(t, underused, []ruleCase{
		{name: "under half of the GPUs", edit: func(w *world) { w.machines("a4-highgpu-8g"); w.r.InUse = 3 }, want: "info", says: "Only 24 of the reservation's 64 GPUs"},
		{name: "delivered, named and unused", edit: func(w *world) { w.tpus("ct6e", "ct6e-standard-4t"); w.r.InUse = 0 }, want: "info", says: "32 chips"},
		{name: "half", edit: func(w *world) { w.machines("a4-highgpu-8g"); w.r.InUse = 4 }, want: "quiet"},
		{name: "no GPUs", edit: func(w *world) { w.r.InUse = 1 }, want: "quiet"},
		{name: "idle", edit: func(w *world) { w.machines("a4-highgpu-8g"); w.r.InUse, w.Pools = 0, nil }, want: "quiet", also: "reservation.idle info"},
		{name: "a type that could not be looked up", edit: func(w *world) { w.machines("a9-16g"); w.r.InUse = 1 }, want: "unknown"},
		{name: "terabytes are not chips", edit: func(w *world) {
			w.machines("x4-480-8t-metal")
			w.r.InUse, w.MachineTypes = 1, []audit.MachineType{{Name: "x4-480-8t-metal"}}
		}, want: "quiet"},
		{name: "what a pool names is not shrunk", edit: func(w *world) { w.machines("g2-standard-48"); w.r.InUse = 1 }, want: "info", never: "shrink"},
		{name: "what nothing names may be", edit: func(w *world) { w.abandoned(); w.r.InUse = 1 }, want: "info", says: "gives up 7 machines, which may not be had again. Run: gcloud compute reservations update bank"},
		{name: "nor what a commitment pays for", edit: func(w *world) { w.abandoned(); w.r.InUse = 1; w.commit(400, false) }, want: "info", says: "commitment", never: "shrink"},
		{name: "its pool may not be a consumer", edit: func(w *world) {
			w.moveToHub(homeNumber)
			w.machines("a4-highgpu-8g")
			w.r.InUse, w.Projects = 0, nil
			w.deny(audit.Projects, home, "")
		}, want: "unknown"},
	})
}
