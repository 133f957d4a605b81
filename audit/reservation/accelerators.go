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
	Fix:     "Change the pool's accelerators.",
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
	return difference{v, "has", "holds", func(pool *audit.Pool) string { return setGPUs(pool, r.Accelerators) }}, differs
}}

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

func setGPUs(pool *audit.Pool, gpus []audit.Accelerator) string {
	if len(gpus) == 0 {
		return "Recreate the pool without --accelerator, or the reservation with the pool's GPUs."
	}
	return updatePool(pool, acceleratorFlags(gpus)...)
}

func acceleratorFlags(gpus []audit.Accelerator) (flags []string) {
	for _, a := range gpus {
		flags = append(flags, "--accelerator", fmt.Sprintf("type=%s,count=%d", a.Type, a.Count))
	}
	return flags
}
