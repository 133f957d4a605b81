package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var notReady = &audit.Rule{
	ID:       "reservation.not-ready",
	Severity: audit.Error,
	Doc:      "The reservation that a pool names is in a state to be consumed.",
	Reason: "INVALID and DELETING are errors. DEGRADED, which is usable up to the assured count, is a warning. " +
		"CREATING and UPDATING pass by themselves and are not reported. A status that Compute Engine has added since is not judged.",
	Example: "A pool's reservation is being deleted.",
	Fix:     "Keep the pool to the zones where its reservation is ready, or name another.",
	Source:  matchingDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, 0) {
			status := c.reservation.Status
			v, message := values{"status", "READY", status}, fmt.Sprintf("The pool names %s, which is %s, not READY. ", c, status)
			switch {
			case status == "READY", status == "CREATING", status == "UPDATING":
			case status == "" || unheardOf(c.reservation):
				c.skip(p)
			case unusable(c.reservation):
				remedies := remediesFor(p, c.consumer)
				if mendOf(p, c.consumer).stuck {
					remedies = advice.Say("Name another reservation, or ask the owner of this one whether it is being replaced.")
				}
				advice.Report(p, c.finding(v, message+willFail, remedies))
			default:
				f := c.finding(v, message+"Some new nodes in that zone may fail to start.",
					advice.Run("Watch it, and ask Google Cloud support if it lasts.", advice.ReservationCommand("describe", c.resource)...))
				f.Severity = audit.Warning
				advice.Report(p, f)
			}
		}
	},
}

func unusable(r *audit.Reservation) bool { return r.Status == "INVALID" || r.Status == "DELETING" }

// unheardOf reports whether the reservation's status is newer than pooldrift.
func unheardOf(r *audit.Reservation) bool {
	return !slices.Contains([]string{"", "READY", "CREATING", "UPDATING", "DEGRADED", "INVALID", "DELETING"}, r.Status)
}
