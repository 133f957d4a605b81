package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAccelerators(t *testing.T) {
	runCases(t, accelerators, []ruleCase{
		{name: "count", edit: func(w *world) {
			w.pool.Accelerators, w.r.Accelerators = gpu("nvidia-tesla-t4", 1), gpu("nvidia-tesla-t4", 4)
		}, want: "error", says: "--accelerator type=nvidia-tesla-t4,count=4"},
		{name: "on the pool only", edit: func(w *world) { w.pool.Accelerators = gpu("nvidia-tesla-t4", 1) }, want: "error"},
		{name: "built in, listed on one side", edit: func(w *world) { w.machines("g2-standard-24"); w.r.Accelerators = gpu("nvidia-l4", 2) }, want: "quiet"},
		{name: "built into a type from next year", edit: func(w *world) {
			w.machines("a9-16g")
			w.r.Accelerators = gpu("x", 16)
			w.MachineTypes = []audit.MachineType{{Name: "a9-16g", Accelerators: gpu("x", 16)}}
		}, want: "quiet"},
		{name: "attached to a type from next year", edit: func(w *world) {
			w.machines("n9-big")
			w.r.Accelerators = gpu("x", 1)
			w.MachineTypes = []audit.MachineType{{Name: "n9-big"}}
		}, want: "error"},
		{name: "a type that could not be looked up", edit: func(w *world) { w.machines("a9-16g"); w.r.Accelerators = gpu("x", 16) }, want: "unknown"},
		{name: "the driver and sharing are kept", edit: func(w *world) {
			w.pool.Accelerators, w.r.Accelerators = gpu("nvidia-tesla-t4", 1), gpu("nvidia-tesla-t4", 4)
			w.pool.GPUOptions = &audit.GPUOptions{Driver: "LATEST", Sharing: "TIME_SHARING", ClientsPerGPU: 3}
		}, want: "error", says: "count=4,gpu-driver-version=latest,gpu-sharing-strategy=time-sharing,max-shared-clients-per-gpu=3"},
	})
}
