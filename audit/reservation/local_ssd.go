package reservation

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var localSSD = &audit.Rule{
	ID:       "reservation.local-ssd",
	Severity: audit.Error,
	Doc:      "A pool has exactly the local SSDs, by count and interface, that its reservation holds.",
	Reason: "A pool's localSsdCount disks are SCSI. Those for ephemeral storage, raw block access, the data cache and swap are NVMe, and add up. " +
		"Disks that come with the machine type always match, whichever side lists them.",
	Example: "The pool has localSsdCount 2, and its reservation holds 2 NVMe disks.",
	Fix:     "Recreate the pool with the reservation's disks.",
	Source:  matchingDocs,
	Check:   disks.check,
}

var disks = property{audit.PropertyMachineType | audit.PropertyLocalSSD, func(p *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if !sameType(who, r) || who.SCSIDisks == r.SCSIDisks && who.NVMeDisks == r.NVMeDisks {
		return same()
	}
	if bundled, known := bundledDisks(p, r); !known {
		return difference{}, unknown
	} else if bundled {
		return same()
	}
	v := values{"config.localSsdCount", describeDisks(r.Machine), describeDisks(who.Machine)}
	return difference{v, "has", "holds", func(*audit.Pool) string { return setDisks(r) }}, differs
}}

func describeDisks(m audit.Machine) string {
	var parts []string
	if m.SCSIDisks != 0 {
		parts = append(parts, counted(m.SCSIDisks, "SCSI local SSD"))
	}
	if m.NVMeDisks != 0 {
		parts = append(parts, counted(m.NVMeDisks, "NVMe local SSD"))
	}
	if parts == nil {
		return "no local SSDs"
	}
	return strings.Join(parts, " and ")
}

func setDisks(r *audit.Reservation) string {
	switch {
	case r.NVMeDisks > 0 && r.SCSIDisks > 0:
		return "Recreate the reservation with disks of one interface; a pool cannot have both."
	case r.NVMeDisks > 0:
		return recreatePool("--ephemeral-storage-local-ssd", fmt.Sprint("count=", r.NVMeDisks))
	case r.SCSIDisks > 0:
		return recreatePool("--local-ssd-count", fmt.Sprint(r.SCSIDisks))
	}
	return "Recreate the pool without local SSDs, or the reservation with them."
}
