package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var idle = &audit.Rule{
	ID:       "reservation.idle",
	Severity: audit.Info,
	Doc:      "A reservation is in use, or a pool could use it.",
	Reason: "This stands in place of reservation.underused when nothing is in use and no pool in scope or ComputeClass could consume it. " +
		"If it holds GPUs or TPU chips, it becomes a warning once it has been open for 6 hours. Mute it for capacity that is kept spare on purpose.",
	Example: "The pool that used a reservation of 8 A100 machines was deleted.",
	Fix: "Point a pool at the reservation. Deleting it is offered only if it has no commitment, did not come from a future reservation, is over 7 days old, " +
		"is not shared, does not delete itself, could be reserved again on demand, and no known pool or ComputeClass names it, seems to mean it or could use it.",
	Source: overviewDocs,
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
					release(p, r, "Point a pool at it."))
				f.Escalates = each > 0
				advice.Report(p, f)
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
	for _, l := range loadsOn(p, r) {
		use = min(use, l.usable)
	}
	use = min(use, takenAutomatically(p, r))
	if use == differs && (!known || unknownPoolMayUse(p, r)) {
		return unknown
	}
	return use
}

// takenAutomatically says whether a consumer that names no reservation could use this one.
func takenAutomatically(p *audit.Pass, r *audit.Reservation) verdict {
	if classUseOf(p).taken[r] {
		return matches
	}
	if o := automaticUseOf(p).groups[r]; o != nil {
		return o.taken
	}
	return differs
}
