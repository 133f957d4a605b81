package reservation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var accelerators = &audit.Rule{
	ID:       "reservation.accelerators",
	Severity: audit.Error,
	Doc:      "A pool has exactly the GPUs, by type and count, that its reservation holds.",
	Reason: "GPUs on one side only are a mismatch too, unless they are built into the machine type, in which case either side may leave them out. " +
		"Sharing, partitioning and drivers play no part.",
	Example: "An n1-standard-8 pool has 1 nvidia-tesla-t4, and its reservation holds 2.",
	Fix:     "Change the type or count of the pool's accelerators, and keep their driver and sharing settings. This replaces its nodes.",
	Source:  matchingDocs,
	Check:   gpus.check,
}

var gpus = property{audit.PropertyMachineType | audit.PropertyAccelerators, func(p *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if !sameType(who, r) || slices.Equal(who.Accelerators, r.Accelerators) {
		return same()
	}
	if len(who.Accelerators) == 0 || len(r.Accelerators) == 0 {
		if builtIn, known := builtInGPUs(p, r); !known {
			return difference{}, unknown
		} else if builtIn > 0 {
			return same()
		}
	}
	v := values{"config.accelerators", describeGPUs(r.Accelerators), describeGPUs(who.Accelerators)}
	return difference{v, "has", "holds"}, differs
}, fitGPUs}

// fitGPUs edits the pool's entry rather than replacing it, which keeps its driver and sharing.
func fitGPUs(d *draft, r *audit.Reservation) {
	const field = "config.accelerators"
	have, want := d.Accelerators, gpusOf(r.Machine)
	d.Accelerators = want
	switch {
	case slices.Equal(have, want):
	case len(want) > 1:
		d.instead = impossible
	case len(want) == 0:
		d.set(field, nil)
	case len(have) == 1 && have[0].Type == want[0].Type:
		d.set(field+".acceleratorCount", audit.Number(want[0].Count))
	default:
		d.set(field+".acceleratorType", audit.Text(want[0].Type))
		d.set(field+".acceleratorCount", audit.Number(want[0].Count))
		if d.pool != nil && d.pool.GPUOptions != nil && d.pool.GPUOptions.PartitionSize != "" {
			d.set(field+".gpuPartitionSize", nil)
			d.cost("The partition size belongs to the old GPU type, so choose it again.")
		}
	}
	if d.pool != nil && d.pool.GPUOptions == nil && len(have) > 0 && d.edited(field+".") {
		d.cost("Repeat any driver, sharing and partition settings.")
	}
}

func describeGPUs(gpus []audit.Accelerator) string {
	if len(gpus) == 0 {
		return "no GPUs"
	}
	parts := make([]string, len(gpus))
	for i, a := range gpus {
		parts[i] = fmt.Sprintf("%d %s", a.Count, a.Type)
	}
	return strings.Join(parts, " and ")
}
