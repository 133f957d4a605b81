package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var notSpecific = &audit.Rule{
	ID:       "reservation.not-specific",
	Severity: audit.Error,
	Doc:      "A pool can only name a reservation that requires being named.",
	Reason:   "A reservation is consumed either automatically or by name, never both. Compute Engine rejects a VM that names an automatic one.",
	Example:  "A pool names a reservation that was created without --require-specific-reservation.",
	Fix:      "Recreate the pool with ANY_RESERVATION. Nodes beyond the reservation are then billed on demand.",
	Source:   consumingDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, audit.PropertyAffinity) {
			if !c.reservation.Specific {
				advice.Report(p, c.finding(values{typeField, automatic, specific},
					fmt.Sprintf("The pool uses %s, but %s cannot be named: it serves %s only. %s", specific, c, automatic, willFail),
					remediesFor(p, c.consumer)))
			}
		}
	},
}
