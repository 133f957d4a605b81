package reservation

import "testing"

func TestLocalSSD(t *testing.T) {
	runCases(t, localSSD, []ruleCase{
		{name: "interface", edit: func(w *world) { w.pool.SCSIDisks, w.r.NVMeDisks = 2, 2 }, want: "error", says: "--ephemeral-storage-local-ssd count=2"},
		{name: "on the reservation only", edit: func(w *world) { w.r.SCSIDisks = 1 }, want: "error"},
		{name: "SCSI on both sides", edit: func(w *world) { w.machines("n2-standard-2"); w.pool.SCSIDisks, w.r.SCSIDisks = 2, 2 }, want: "quiet"},
		{name: "bundled disks counted as SCSI", edit: func(w *world) { w.machines("a3-megagpu-8g"); w.pool.SCSIDisks, w.r.NVMeDisks = 16, 16 }, want: "quiet"},
		{name: "bundled with a CPU type", edit: func(w *world) { w.machines("c4-standard-8-lssd"); w.r.NVMeDisks = 1 }, want: "quiet"},
		{name: "a type that could not be looked up", edit: func(w *world) { w.machines("z9-highmem-8"); w.r.NVMeDisks = 4 }, want: "unknown"},
		{name: "bundled with C3D", edit: func(w *world) { w.machines("c3d-standard-60-6TB"); w.r.NVMeDisks = 16 }, want: "quiet"},
	})
}
