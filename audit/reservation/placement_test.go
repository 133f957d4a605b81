package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestPlacement(t *testing.T) {
	runCases(t, placement, []ruleCase{
		{name: "not named", edit: func(w *world) { w.r.PlacementPolicy = "near" }, want: "error", says: "--placement-policy near"},
		{name: "another", edit: func(w *world) { w.r.PlacementPolicy, w.pool.PlacementPolicy = "near", "far" }, want: "error"},
		{name: "compact over two zones", edit: func(w *world) { w.secondZone(); w.pool.Compact = true }, want: "warning"},
		{name: "named", edit: func(w *world) { w.r.PlacementPolicy, w.pool.PlacementPolicy, w.pool.Compact = "near", "near", true }, want: "quiet"},
		{name: "on the pool only", edit: func(w *world) { w.machines("a3-megagpu-8g"); w.pool.PlacementPolicy = "own" }, want: "quiet"},
		{name: "not known", edit: func(w *world) { w.r.PlacementPolicy, w.pool.Unknown = "near", audit.PropertyPlacement }, want: "unknown"},
		{name: "TPU7x with COMPACT", edit: func(w *world) { w.tpus("tpu7x", "tpu7x-standard-4t"); w.pool.Compact = true }, want: "error", says: "workload policy"},
		{name: "TPU7x with COMPACT and a workload policy", edit: func(w *world) {
			w.tpus("tpu7x", "tpu7x-standard-4t")
			w.pool.Compact, w.pool.PlacementPolicy = true, "slice"
		}, want: "quiet"},
	})
}
