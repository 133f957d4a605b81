package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var notReady = &audit.Rule{
	ID:       "reservation.not-ready",
	Severity: audit.Error,
	Doc:      "The reservation that a pool names is in a state to be consumed.",
	Reason: "INVALID and DELETING are errors. DEGRADED, which is usable up to the assured count, and any status that Compute Engine has added since are warnings. " +
		"CREATING and UPDATING pass by themselves and are not reported.",
	Example: "A pool's reservation is being deleted.",
	Fix:     "Replace the reservation with one of the same name and shape.",
	Source:  matchingDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, 0) {
			status := c.reservation.Status
			v, message := values{"status", "READY", status}, fmt.Sprintf("The pool names %s, which is %s, not READY. ", c, status)
			switch {
			case status == "READY", status == "CREATING", status == "UPDATING":
			case status == "":
				c.skip(p)
			case unusable(c.reservation):
				p.Report(c.finding(v, message+willFail, "Once it is gone, replace it. "+createReservation(c.consumer, c.owner, c.zone, c.ref.name, c.reservation.Count)))
			default:
				f := c.finding(v, message+"Some new nodes in that zone may fail to start.",
					"If it lasts, ask Google Cloud support. To watch it: "+changeReservation("describe", c.reservation))
				f.Severity = audit.Warning
				p.Report(f)
			}
		}
	},
}

func unusable(r *audit.Reservation) bool { return r.Status == "INVALID" || r.Status == "DELETING" }
