package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestCPUPlatform(t *testing.T) {
	runCases(t, cpuPlatform, []ruleCase{
		{name: "older", edit: func(w *world) { w.pool.MinCPUPlatform, w.r.MinCPUPlatform = "Intel Haswell", "Intel Skylake" }, want: "error", says: "--min-cpu-platform 'Intel Skylake'"},
		{name: "unset against a later one", edit: func(w *world) { w.r.MinCPUPlatform = "Intel Skylake" }, want: "error"},
		{name: "unset against the lowest", edit: func(w *world) { w.pool.MinCPUPlatform = "Intel Sandy Bridge" }, want: "warning"},
		{name: "unset against the lowest of a large type", edit: func(w *world) { w.machines("n2-standard-128"); w.r.MinCPUPlatform = "Intel Ice Lake" }, want: "warning"},
		{name: "unset against what may be the lowest", edit: func(w *world) { w.machines("c9-standard-8"); w.r.MinCPUPlatform = "Intel Next Lake" }, want: "warning"},
		{name: "two spellings", edit: func(w *world) { w.pool.MinCPUPlatform, w.r.MinCPUPlatform = "icelake", "Intel Ice Lake" }, want: "quiet"},
		{name: "two ways to be unset", edit: func(w *world) { w.r.MinCPUPlatform = "Any CPU Platform" }, want: "quiet"},
		{name: "not known", edit: func(w *world) { w.r.MinCPUPlatform, w.pool.Unknown = "Intel Skylake", audit.PropertyCPUPlatform }, want: "unknown"},
		{name: "the lowest of C4 with disks", edit: func(w *world) { w.machines("c4-standard-8-lssd"); w.r.MinCPUPlatform = "Intel Granite Rapids" }, want: "warning"},
		{name: "the lowest of C4 with 144 vCPUs", edit: func(w *world) { w.machines("c4-highmem-144"); w.r.MinCPUPlatform = "Intel Granite Rapids" }, want: "warning"},
		{name: "above the lowest of other C4 types", edit: func(w *world) { w.machines("c4-standard-8"); w.r.MinCPUPlatform = "Intel Granite Rapids" }, want: "error"},
	})
}
