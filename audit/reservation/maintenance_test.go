package reservation

import "testing"

func TestMaintenance(t *testing.T) {
	runCases(t, maintenance, []ruleCase{
		{name: "periodic on a calendar block", edit: func(w *world) {
			w.machines("a3-megagpu-8g")
			w.pool.MaintenanceInterval, w.r.MaintenanceInterval = "PERIODIC", "RECURRENT"
		}, want: "error", says: "remove config.hostMaintenancePolicy.maintenanceInterval"},
		{name: "hard-coded settings miss twice", edit: func(w *world) {
			w.pool.MaintenanceInterval, w.r.MaintenanceInterval, w.pool.PlacementPolicy, w.r.PlacementPolicy = "PERIODIC", "AS_NEEDED", "own", "theirs"
		}, want: "error", also: "reservation.placement error", says: `maintenanceInterval to "AS_NEEDED"`},
		{name: "equal", edit: func(w *world) { w.pool.MaintenanceInterval, w.r.MaintenanceInterval = "PERIODIC", "PERIODIC" }, want: "quiet"},
		{name: "one side does not say", edit: func(w *world) { w.pool.MaintenanceInterval = "PERIODIC" }, want: "quiet"},
	})
}
