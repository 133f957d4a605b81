package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestTPU(t *testing.T) {
	runCases(t, tpu, []ruleCase{
		{name: "another family", edit: func(w *world) { w.tpus("ct5p", "ct5lp-hightpu-4t") }, want: "error"},
		{name: "not a TPU pool", edit: func(w *world) { w.tpus("ct6e", "n2-standard-8") }, want: "error"},
		{name: "batch on single hosts", edit: func(w *world) {
			w.tpus("ct6e", "ct6e-standard-4t")
			w.r.TPU.Workload, w.pool.TPUTopology = "BATCH", "2x2"
		}, want: "error"},
		{name: "serving on a slice", edit: func(w *world) {
			w.tpus("ct6e", "ct6e-standard-4t")
			w.r.TPU.Workload, w.pool.TPUTopology = "SERVING", "4x4"
		}, want: "error"},
		{name: "batch on a slice", edit: func(w *world) {
			w.tpus("tpu7x", "tpu7x-standard-4t")
			w.r.TPU.Workload, w.pool.TPUTopology = "BATCH", "2x2x2"
		}, want: "quiet"},
		{name: "chips of an unknown kind", edit: func(w *world) { w.tpus("nvidia-x", "a9-8g") }, want: "unknown"},
		{name: "a TPU7x workload policy holds the topology", edit: func(w *world) {
			w.tpus("tpu7x", "tpu7x-standard-4t")
			w.r.TPU.Workload, w.pool.PlacementPolicy = "BATCH", "slice"
		}, want: "quiet"},
		{name: "the second of two families", edit: func(w *world) {
			w.tpus("ct5p", "ct6e-standard-4t")
			w.r.Count, w.r.InUse, w.r.Families = 64, 40, []audit.TPUChips{{Family: "ct5p", Count: 32, InUse: 20}, {Family: "ct6e", Count: 32, InUse: 20}}
		}, want: "quiet"},
		{name: "a workload type from next year", edit: func(w *world) { w.tpus("ct6e", "ct6e-standard-4t"); w.r.TPU.Workload = "STREAMING" }, want: "unknown"},
	})
}
