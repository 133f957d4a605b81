package reservation

import (
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var tpu = &audit.Rule{
	ID:       "reservation.tpu",
	Severity: audit.Error,
	Doc:      "A pool that names a TPU reservation runs its TPU family, in the kind of slice that it serves.",
	Reason: "A TPU reservation counts chips and has no machine type: any type of its family fits. " +
		"One for BATCH workloads serves only multi-host slices, and one for SERVING only single hosts.",
	Example: "A ct6e-standard-4t pool names a reservation of ct5p chips.",
	Fix:     "Recreate the pool with a machine type and topology that fit.",
	Source:  consumingDocs,
	Check:   chips.check,
}

var chips = property{audit.PropertyMachineType, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if r.TPU == nil {
		return same()
	}
	advise := func(advice string) func(*audit.Pool) string {
		return func(*audit.Pool) string {
			return "Recreate the pool with " + advice + "; this cannot be changed in place."
		}
	}
	const topologyField = "placementPolicy.tpuTopology"
	switch family, workload := r.TPU.Family, r.TPU.Workload; {
	case !isTPU(family):
		// The reservation counts something that is not known to be named after its machine types.
		return difference{}, unknown
	case series(who.MachineType) != family:
		return difference{values{"config.machineType", family, who.MachineType}, "runs", "holds TPU chips of family", advise("a " + family + " machine type")}, differs
	case workload != "BATCH" && workload != "SERVING":
	case who.Unknown.Has(audit.PropertyPlacement) || chipsPerNode(who.MachineType) == 0:
		return difference{}, unknown
	case workload == "BATCH" && !multiHost(who):
		return difference{values{topologyField, "multi-host slices (BATCH)", "single hosts"}, "runs", "serves only", advise("a --tpu-topology that spans several hosts")}, differs
	case workload == "SERVING" && multiHost(who):
		return difference{values{topologyField, "single hosts (SERVING)", "a " + who.TPUTopology + " slice"}, "runs", "serves only", advise("no --tpu-topology")}, differs
	}
	return same()
}}

// multiHost reports whether the pool is one TPU slice of more chips than a node has.
func multiHost(who *consumer) bool {
	total := 1.0
	for side := range strings.SplitSeq(who.TPUTopology, "x") {
		n, _ := strconv.ParseUint(side, 10, 16)
		total *= float64(n)
	}
	return total > float64(chipsPerNode(who.MachineType))
}
