package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var underused = &audit.Rule{
	ID:       "reservation.underused",
	Severity: audit.Info,
	Doc:      "At least half of a reservation's GPUs or TPU chips are in use.",
	Reason:   "A reservation is billed in full from delivery, whoever uses it and whether or not anyone does. " + escalation,
	Example:  "A block of 64 H100 machines was delivered yesterday, and the pool that names it still has 4 nodes.",
	Fix:      "Scale into the reservation. Shrinking it is offered only where deleting it would be: see reservation.idle.",
	Source:   overviewDocs,
	Check: func(p *audit.Pass) {
		for r := range settled(p) {
			if 2*r.InUse >= r.Count {
				continue
			}
			each, noun, known := acceleratorsPerUnit(p, r)
			if known && each == 0 {
				continue
			}
			if use := usefulness(p, r); !known || use == unknown {
				p.Skip(r.Resource, "")
			} else if use == matches {
				f := about(r, values{field: usageField(r)},
					fmt.Sprintf("Only %d of the reservation's %s are in use. The other %d are billed all the same.", r.InUse*each, counted(r.Count*each, noun), (r.Count-r.InUse)*each),
					release(p, r, "Scale into it."))
				f.Escalates = true
				advice.Report(p, f)
			}
		}
	},
}
