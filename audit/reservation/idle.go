package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var idle = &audit.Rule{
	ID:       "reservation.idle",
	Severity: audit.Info,
	Doc:      "A reservation is in use, or a pool could use it.",
	Reason: "This stands in place of reservation.underused when nothing is in use and no pool in scope could consume it. " +
		"If it holds GPUs or TPU chips, it becomes a warning once it has been open for 6 hours. Mute it for capacity that is kept spare on purpose.",
	Example: "The pool that used a reservation of 8 A100 machines was deleted.",
	Fix:     "Point a pool at the reservation, or delete it.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		for r := range settled(p) {
			if r.Count == 0 {
				continue
			}
			switch usefulness(p, r) {
			case unknown:
				p.Skip(r.Resource, "")
			case differs:
				each, noun, known := acceleratorsPerUnit(p, r)
				if !known && lookUpFailed(p, r) {
					p.Skip(r.Resource, "")
					continue
				}
				holds := units(r, r.Count)
				if r.TPU == nil {
					holds = counted(r.Count, r.MachineType+" machine")
				}
				if r.TPU == nil && each > 0 {
					holds += " with " + counted(r.Count*each, noun)
				}
				f := about(r, values{field: usageField(r)},
					fmt.Sprintf("The reservation holds %s. None is used, and no known pool could use one, yet all of it is billed.", holds),
					"Point a pool at it or, if it is not needed: "+changeReservation("delete", r))
				f.Escalates = each > 0
				p.Report(f)
			case matches, doubtful:
			}
		}
	},
}

// usefulness says matches if some of the reservation is in use or a pool could consume it, and differs if it is idle.
func usefulness(p *audit.Pass, r *audit.Reservation) verdict {
	if r.InUse > 0 {
		return matches
	}
	known, use := poolsKnown(p, r), differs
	if l := loadsOf(p)[r]; l != nil {
		use = l.usable
	} else if o := automaticUseOf(p).groups[r]; o != nil {
		use = o.taken
	}
	if use == differs && (!known || unknownPoolMayUse(p, r)) {
		return unknown
	}
	return use
}
