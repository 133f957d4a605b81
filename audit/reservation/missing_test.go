package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestMissing(t *testing.T) {
	runCases(t, missing, []ruleCase{
		{name: "deleted", edit: func(w *world) { w.Reservations, w.pool.NVMeDisks = nil, 1 }, want: "error", says: "gcloud compute reservations create bank --zone europe-west4-a --project vision --machine-type n1-highmem-16 --vm-count 2 --local-ssd interface=nvme,size=375,count=1 --require-specific-reservation"},
		{name: "absent from the second zone", edit: func(w *world) { w.pool.Zones = []string{zoneA, zoneB} }, want: "error", says: "--node-locations europe-west4-a"},
		{name: "a block by its short name is looked up at home", edit: func(w *world) { w.Reservations, w.pool.Affinity = nil, naming("bank/reservationBlocks/b1") }, want: "error"},
		{name: "shared, but named by its short name", edit: func(w *world) { w.moveToHub(home); w.pool.Affinity = naming("bank") }, want: "error", says: "--reservation-affinity specific --reservation projects/gpu-bank/reservations/bank"},
		{name: "maximum of 0", edit: func(w *world) { w.Reservations = nil; w.nodes(0, 0) }, want: "warning"},
		{name: "fixed size of 0", edit: func(w *world) { w.Reservations = nil; w.fixed(0) }, want: "warning"},
		{name: "a shared TPU reservation is looked up at its owner", edit: func(w *world) { w.moveToHub(home); w.tpus("ct6e", "ct6e-standard-4t") }, want: "quiet"},
		{name: "owner by number", edit: func(w *world) { w.pool.Affinity = naming("projects/" + homeNumber + "/reservations/bank") }, want: "quiet"},
		{name: "being deleted", edit: func(w *world) { w.Reservations, w.pool.Status = nil, "STOPPING" }, want: "quiet"},
		{name: "then-fail with only a specific one", edit: func(w *world) { w.pool.Affinity = audit.Affinity{Type: automaticOnly} }, want: "error", says: "no automatic reservation"},
		{name: "then-fail with a full one", edit: func(w *world) {
			w.pool.Affinity, w.r.Specific, w.r.InUse = audit.Affinity{Type: automaticOnly}, false, 8
		}, want: "quiet"},
		{name: "owner unreadable", edit: func(w *world) { w.moveToHub(); w.Reservations = nil; w.deny(audit.Reservations, hub, "") }, want: "unknown"},
		{name: "future reservations unreadable", edit: func(w *world) { w.Reservations = nil; w.deny(audit.FutureReservations, home, "") }, want: "unknown"},
		{name: "at home, but named at another project", edit: func(w *world) { w.pool.Affinity = naming("projects/" + hub + "/reservations/bank") }, want: "error", says: "own project, vision, has one"},
		{name: "the minimum is offered, with its price", edit: func(w *world) { w.machines("a3-highgpu-8g"); w.Reservations = nil; w.nodes(0, 1000) },
			want: "error", says: "adds 1 a3-highgpu-8g machine (8 GPUs) to the bill", never: "1000"},
		{name: "a type that comes only from Google", edit: func(w *world) { w.machines("a4-highgpu-8g"); w.Reservations = nil }, want: "error", says: "future reservation", never: "gcloud"},
		{name: "A3 High under 8 GPUs", edit: func(w *world) { w.machines("a3-highgpu-2g"); w.Reservations = nil }, want: "error", never: "gcloud"},
		{name: "TPUs", edit: func(w *world) { w.machines("ct6e-standard-4t"); w.Reservations = nil }, want: "error", never: "gcloud"},
		{name: "an empty pool buys nothing", edit: func(w *world) { w.Reservations = nil; w.nodes(0, 0) }, want: "warning", never: "gcloud"},
		{name: "a near name", edit: func(w *world) { w.pool.Affinity = naming("bnak") }, want: "error", says: "if bank was meant, name that. Recreate the pool with --reservation-affinity specific --reservation bank"},
		{name: "a near name of another shape", edit: func(w *world) { w.pool.Affinity, w.r.MachineType = naming("bnak"), "c3-standard-8" }, want: "error", says: "use its name, zone and shape", never: "gcloud"},
		{name: "another zone", edit: func(w *world) { w.pool.Zones = []string{zoneB} }, want: "error", says: "--node-locations europe-west4-a", never: "reservations create"},
		{name: "a lapsed share", edit: func(w *world) { w.moveToHub("speech"); w.pool.Affinity = naming("bank") }, want: "error", says: "Project gpu-bank has one, but does not share it with vision"},
		{name: "Terraform will bring it back", edit: func(w *world) {
			w.Reservations, w.Declared = nil, &audit.Inventory{Reservations: []*audit.Reservation{w.r}}
		}, want: "error", says: "terraform apply creates it again", never: "gcloud"},
		{name: "a future reservation's status is from next year", edit: func(w *world) { w.Reservations = nil; w.future("SHIPPING") }, want: "unknown"},
		{name: "an affinity from next year", edit: func(w *world) { w.Reservations, w.pool.Unknown = nil, audit.PropertyAffinity }, want: "unknown"},
		{name: "a near name is not bought", edit: func(w *world) { w.pool.Affinity = naming("bnak") }, want: "error", says: "Only if the reservation is really missing", never: "gcloud"},
		{name: "a near name in another zone", edit: func(w *world) { w.pool.Affinity, w.pool.Zones = naming("bnak"), []string{zoneB} }, want: "error", says: "named bank in europe-west4-a", never: "gcloud"},
		{name: "a near name that is shared", edit: func(w *world) { w.moveToHub(home); w.pool.Affinity = naming("bnak") }, want: "error", says: "--reservation projects/gpu-bank/reservations/bank"},
		{name: "a near name on its way", edit: func(w *world) { w.Reservations, w.pool.Affinity = nil, naming("bnak"); w.future("APPROVED") }, want: "error", says: "is to deliver bank", never: "gcloud"},
		{name: "another zone that is too small", edit: func(w *world) { w.pool.Zones, w.r.Count, w.r.InUse = []string{zoneB}, 1, 0 }, want: "error", also: "reservation.idle info", says: "has no room", never: "gcloud"},
		{name: "another zone that is in use", edit: func(w *world) { w.pool.Zones, w.r.InUse = []string{zoneB}, 7 }, want: "error", says: "has no room", never: "gcloud"},
	})
}
