package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestMaximum(t *testing.T) {
	runCases(t, maximum, []ruleCase{
		{name: "above", edit: func(w *world) { w.nodes(2, 9) }, want: "info", says: "--max-nodes 8"},
		{name: "chips", edit: func(w *world) { w.tpus("ct6e", "ct6e-standard-8t") }, want: "info", says: "room for 4"},
		{name: "a total above both zones", edit: func(w *world) { w.secondZone(); w.pool.Autoscaling = &audit.Autoscaling{Max: 17, Total: true} }, want: "info", says: "--total-max-nodes 16"},
		{name: "a total within both zones", edit: func(w *world) { w.secondZone(); w.pool.Autoscaling = &audit.Autoscaling{Max: 16, Total: true} }, want: "quiet"},
		{name: "equal", edit: func(w *world) { w.nodes(2, 8) }, want: "quiet"},
		{name: "not known", edit: func(w *world) { w.nodes(2, 9); w.r.Unknown = audit.PropertySize }, want: "unknown"},
		{name: "GKE set the maximum", edit: func(w *world) { w.nodes(0, 1000); w.pool.AutoProvisioned = true }, want: "quiet"},
		{name: "no maximum would fit", edit: func(w *world) { w.nodes(0, 3); w.r.Count, w.r.InUse = 0, 0 }, want: "info", never: "gcloud"},
		{name: "its block is smaller", edit: func(w *world) { w.inBlock("b", audit.Block{Hosts: 4}) }, want: "info", says: "bank/reservationBlocks/b has room for 4"},
	})
}
