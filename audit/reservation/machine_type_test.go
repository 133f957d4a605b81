package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestMachineType(t *testing.T) {
	runCases(t, machineType, []ruleCase{
		{name: "in the second zone only", edit: func(w *world) { w.secondZone().MachineType = "n1-highmem-32" }, want: "error", says: "--node-locations europe-west4-a", never: "--machine-type"},
		{name: "a CPU pool names a GPU reservation", edit: func(w *world) {
			w.r.Machine = audit.Machine{MachineType: "a3-ultragpu-8g", Accelerators: gpu("nvidia-h200-141gb", 8), NVMeDisks: 32}
		}, want: "error"},
		{name: "values are quoted", edit: func(w *world) { w.r.MachineType = "x; reboot" }, want: "error", says: "--machine-type 'x; reboot'"},
		{name: "a TPU reservation has no machine type", edit: func(w *world) { w.tpus("ct5lp", "ct5lp-hightpu-4t") }, want: "quiet"},
		{name: "a type from next year", edit: func(w *world) { w.machines("a9-gigagpu-16g") }, want: "quiet"},
		{name: "not known", edit: func(w *world) { w.pool.MachineType, w.pool.Unknown = "", audit.PropertyMachineType }, want: "unknown"},
		{name: "in place", edit: func(w *world) { w.r.MachineType = "n1-highmem-32" }, want: "error", says: "replaces the pool's nodes. Run: gcloud container node-pools update trainer"},
		{name: "a new type brings its own GPUs, and keeps the driver", edit: func(w *world) {
			w.pool.Machine = audit.Machine{MachineType: "a3-highgpu-8g", Accelerators: gpu("nvidia-h100-80gb", 8)}
			w.r.MachineType, w.pool.GPUOptions = "a3-megagpu-8g", &audit.GPUOptions{Driver: "LATEST"}
		}, want: "error", says: "--machine-type a3-megagpu-8g --accelerator type=nvidia-h100-mega-80gb,count=8,gpu-driver-version=latest"},
		{name: "a pool that GKE made", edit: func(w *world) { w.r.MachineType, w.pool.AutoProvisioned = "n1-highmem-32", true }, want: "error", says: "GKE made this pool", never: "gcloud"},
		{name: "a pool that Terraform holds", edit: func(w *world) {
			w.r.MachineType, w.Declared = "n1-highmem-32", &audit.Inventory{Pools: []*audit.Pool{w.pool}}
		}, want: "error", says: `set node_config.machine_type = "n1-highmem-32"`, never: "gcloud"},
		{name: "another family", edit: func(w *world) { w.r.MachineType = "c4-highmem-16" }, want: "error", says: "suit c4 machines"},
		{name: "others fill the reservation", edit: func(w *world) {
			w.nodes(8, 8)
			w.pool.Upgrade.MaxUnavailable, w.addPool(home, "other").MachineType = 1, "n1-highmem-32"
		}, want: "error", says: "no room left", never: "gcloud"},
		{name: "two pools that do not both fit", edit: func(w *world) { w.nodes(7, 8); w.addPool(home, "other"); w.r.MachineType = "n1-highmem-32" }, want: "error error", says: "change one, then check again"},
	})
}
