package reservation

import (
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
	return difference{v, "has", "holds"}, differs
}, fitDisks}

const ephemeralDisks = "config.ephemeralStorageLocalSsdConfig.localSsdCount"

// fitDisks keeps the uses that the pool has for its NVMe disks, and lets the first take up the difference if it can.
func fitDisks(d *draft, r *audit.Reservation) {
	if r.SCSIDisks > 0 && r.NVMeDisks > 0 {
		d.instead = impossible
	}
	setCount := func(field string, n int64) {
		if n > 0 {
			d.set(field, audit.Number(n))
		} else {
			d.set(field, nil)
		}
	}
	if d.SCSIDisks != r.SCSIDisks {
		setCount("config.localSsdCount", r.SCSIDisks)
	}
	uses := []audit.DiskUse{{Field: ephemeralDisks, Count: d.NVMeDisks}}
	if d.pool != nil && len(d.pool.NVMeUses) > 0 {
		uses = d.pool.NVMeUses
	}
	for lacking := r.NVMeDisks - d.NVMeDisks; lacking != 0 && len(uses) > 0; uses = uses[1:] {
		n := max(uses[0].Count+lacking, 0)
		setCount(uses[0].Field, n)
		lacking -= n - uses[0].Count
	}
	d.SCSIDisks, d.NVMeDisks = r.SCSIDisks, r.NVMeDisks
}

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
