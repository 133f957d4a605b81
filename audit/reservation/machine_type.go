package reservation

import "github.com/pooldrift/pooldrift/audit"

var machineType = &audit.Rule{
	ID:       "reservation.machine-type",
	Severity: audit.Error,
	Doc:      "A pool runs the very machine type that its reservation holds.",
	Reason: "A pool's machine type can be changed in place, so a pool that once fitted can stop fitting. " +
		"The GPUs, disks and CPU platform that come with the wrong type are not reported as well.",
	Example: "The pool runs a3-highgpu-8g, and its reservation holds a3-megagpu-8g.",
	Fix:     "Change the pool's machine type.",
	Source:  matchingDocs,
	Check:   machine.check,
}

var machine = property{audit.PropertyMachineType, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if r.TPU != nil || who.MachineType == r.MachineType {
		return same()
	}
	v := values{"config.machineType", r.MachineType, who.MachineType}
	return difference{v, "runs", "holds", func(pool *audit.Pool) string { return updatePool(pool, "--machine-type", r.MachineType) }}, differs
}}
