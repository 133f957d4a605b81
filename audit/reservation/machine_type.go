package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var machineType = &audit.Rule{
	ID:       "reservation.machine-type",
	Severity: audit.Error,
	Doc:      "A pool runs the very machine type that its reservation holds.",
	Reason: "A pool's machine type can be changed in place, so a pool that once fitted can stop fitting. " +
		"The GPUs, disks and CPU platform that come with the wrong type are not reported as well. " +
		"A ComputeClass's machineFamily may be in either case. A priority that names a reservation of machines, with neither machineType nor machineFamily, is a warning: " +
		"GKE's autoscaler reports it as misconfigured. The reservations in the zones of one entry of a class must all have one shape, here and in the next rules.",
	Example: "The pool runs a3-highgpu-8g, and its reservation holds a3-megagpu-8g.",
	Fix:     "Change the pool's machine type, with the GPUs and disks that belong to it. This replaces its nodes.",
	Source:  matchingDocs,
	Check: func(p *audit.Pass) {
		machine.check(p)
		for c := range claims(p, 0) {
			if _, v := machine.compare(p, c.consumer, c.reservation); v != differs && lacksMachine(c.consumer, c.reservation) {
				f := c.finding(values{"config.machineType", c.reservation.MachineType, "none"},
					fmt.Sprintf("The pool has neither machineType nor machineFamily, but %s holds %s. GKE may find the reservation unusable.", c, c.reservation.MachineType),
					remediesFor(p, c.consumer))
				f.Severity = audit.Warning
				advice.Report(p, f)
			}
		}
	},
}

var machine = property{audit.PropertyMachineType, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if r.TPU != nil || who.MachineType == r.MachineType {
		return same()
	}
	v := values{"config.machineType", r.MachineType, who.MachineType}
	return difference{v, "runs", "holds"}, differs
}, fitMachine}

// fitMachine also changes the hardware that the draft lists and that came with its old type.
func fitMachine(d *draft, r *audit.Reservation) {
	if d.class != nil {
		d.fitClassMachine(r)
	} else {
		d.set("config.machineType", audit.Text(r.MachineType))
	}
	if d.TPUTopology != "" && d.pool != nil {
		d.dropSlice()
		if isTPU(r.MachineType) {
			d.choose(topologyField, "a topology of "+r.MachineType+" machines")
		}
	}
	if len(d.Accelerators) > 0 && !r.Unknown.Has(audit.PropertyAccelerators) {
		fitGPUs(d, r)
	}
	if d.SCSIDisks+d.NVMeDisks > 0 && !r.Unknown.Has(audit.PropertyLocalSSD) {
		fitDisks(d, r)
	}
	if d.pool != nil || d.MachineType != "" {
		d.MachineType = r.MachineType
	}
}
