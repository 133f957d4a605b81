package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestMinimum(t *testing.T) {
	runCases(t, minimum, []ruleCase{
		{name: "two pools", edit: func(w *world) { w.nodes(7, 8); w.addPool(home, "other") }, want: "error", says: "--vm-count 9"},
		{name: "two projects", edit: func(w *world) {
			w.moveToHub(home, "speech")
			w.nodes(7, 8)
			w.addPool("speech", "other").Affinity = w.pool.Affinity
		}, want: "error", says: "speech/europe-west4/lab/other"},
		{name: "a fixed pool", edit: func(w *world) { w.fixed(9) }, want: "error"},
		{name: "chips", edit: func(w *world) { w.tpus("ct6e", "ct6e-standard-8t"); w.nodes(5, 5) }, want: "error", says: "needs at least 40"},
		{name: "a total above both zones is one finding", edit: func(w *world) { w.secondZone(); w.pool.Autoscaling = &audit.Autoscaling{Min: 17, Max: 20, Total: true} }, want: "error", says: "europe-west4-a and europe-west4-b"},
		{name: "a total beside a pool bound to one zone", edit: func(w *world) {
			w.secondZone()
			w.pool.Autoscaling = &audit.Autoscaling{Min: 15, Max: 15, Total: true}
			w.addPool(home, "other")
		}, want: "error"},
		{name: "a total above one zone only", edit: func(w *world) { w.secondZone(); w.pool.Autoscaling = &audit.Autoscaling{Min: 12, Max: 12, Total: true} }, want: "quiet"},
		{name: "both groups of a blue-green upgrade", edit: func(w *world) { w.fixed(5); w.group(5, 0) }, want: "quiet"},
		{name: "a pool that does not fit takes no room", edit: func(w *world) { w.nodes(7, 8); w.addPool(home, "other").Spot = true }, want: "quiet", also: "affinity.provisioning error"},
		{name: "size unreadable", edit: func(w *world) { w.fixed(9); w.deny(audit.InstanceGroups, home, "") }, want: "unknown"},
		{name: "a total that may be met in zones that are not known", edit: func(w *world) {
			w.pool.Autoscaling, w.pool.Unknown = &audit.Autoscaling{Min: 9, Max: 9, Total: true}, audit.PropertyZones
		}, want: "unknown"},
		{name: "consumers unreadable", edit: func(w *world) { w.moveToHub(home); w.nodes(9, 9); w.deny(audit.Consumers, hub, "") }, want: "unknown"},
		{name: "an invalid reservation has no size to exceed", edit: func(w *world) { w.nodes(9, 9); w.r.Status = "INVALID" }, want: "quiet", also: "reservation.not-ready error"},
		{name: "whether the pool fits is unreadable", edit: func(w *world) { w.unreadableType(); w.nodes(9, 9); w.r.NVMeDisks = 2 }, want: "unknown"},
		{name: "lowering comes first", edit: func(w *world) { w.nodes(9, 9) }, want: "error", says: "sure of only 8 nodes"},
		{name: "growing has a price", edit: func(w *world) { w.nodes(9, 9) }, want: "error", says: "adds 1 n1-highmem-16 machine to the bill"},
		{name: "a committed reservation cannot grow", edit: func(w *world) { w.nodes(9, 9); w.commit(400, false) }, want: "error", says: "cannot be resized", never: "--vm-count"},
		{name: "nor can one from a future reservation", edit: func(w *world) { w.nodes(9, 9); w.future("FULFILLED") }, want: "error", says: "cannot be enlarged", never: "--vm-count"},
		{name: "a small block", edit: func(w *world) { w.nodes(5, 5); w.inBlock("b", audit.Block{Hosts: 4}) }, want: "error", says: "block b holds 4 machines"},
		{name: "a small sub-block", edit: func(w *world) { w.nodes(3, 3); w.inBlock("b/reservationSubBlocks/s", audit.Block{Hosts: 2}) }, want: "error", says: "holds 2 machines"},
		{name: "a block whose size is not known", edit: func(w *world) { w.nodes(5, 5); w.inBlock("b", audit.Block{}) }, want: "quiet"},
		{name: "a slice larger than the reservation, at minimum 0", edit: func(w *world) {
			w.tpus("ct6e", "ct6e-standard-4t")
			w.nodes(0, 16)
			w.pool.TPUTopology = "8x8"
		}, want: "error", says: "needs at least 64"},
		{name: "each TPU family counts apart", edit: func(w *world) {
			w.tpus("ct5p", "ct6e-standard-4t")
			w.r.Families = []audit.TPUChips{{Family: "ct5p", Count: 28, InUse: 16}, {Family: "ct6e", Count: 4, InUse: 4}}
		}, want: "error", says: "holds 4 chips"},
		{name: "then-fail beyond the reservation", edit: func(w *world) { w.thenFail(); w.nodes(9, 9) }, want: "error", says: "need at least 9 machines"},
		{name: "then-fail within the sum of two", edit: func(w *world) { w.thenFail(); w.nodes(9, 9); w.addReservation(home, zoneA, "more").Specific = false }, want: "quiet"},
		{name: "a pool that may spill over to on-demand", edit: func(w *world) { w.unnamed(); w.nodes(9, 9) }, want: "quiet"},
	})
}
