package reservation

import (
	"fmt"
	"iter"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var pending = &audit.Rule{
	ID:       "reservation.pending",
	Severity: audit.Info,
	Doc:      "The reservation that a pool depends on has been delivered.",
	Reason: "This stands in place of reservation.missing when a future reservation of that project and zone will deliver the name or, for a pool on " + automaticOnly +
		", an automatic reservation that it fits. One that is a draft, was declined or cancelled, has failed or is over delivers nothing.",
	Example: "A pool names h200, which an approved future reservation creates next month.",
	Fix:     "Wait for the start date, and keep the pool at size 0 until then.",
	Source:  futureDocs,
	Check: func(p *audit.Pass) {
		for c, future := range absent(p) {
			if future != nil {
				reportPending(p, c.consumer, future, fmt.Sprintf("names %s", c),
					audit.Finding{Related: c.resource, Field: valuesField, Actual: c.consumer.Affinity.Values[0]})
			}
		}
		for u := range unserved(p) {
			if u.future != nil {
				reportPending(p, u.who, u.future, fmt.Sprintf("uses %s and needs a reservation in %s", automaticOnly, u.future.Zone),
					audit.Finding{Field: typeField, Actual: automaticOnly, Key: u.zone})
			}
		}
	},
}

func reportPending(p *audit.Pass, who *consumer, future *audit.FutureReservation, does string, f audit.Finding) {
	start := "a date that is not set"
	if !future.Start.IsZero() {
		start = moment(future.Start)
	}
	f.Resource, f.Involves = who.Resource, []string{future.Resource}
	f.Message = fmt.Sprintf("The pool %s, which future reservation %s (%s) is to deliver on %s. Until then, nodes in that zone cannot start.", does, future.Name, future.Status, start)
	f.Remedies = advice.Say("Nothing, if its nodes are not needed before " + start + ".")
	advice.Report(p, reword(who, f))
}

// absent yields each claim whose reservation does not exist, with the future reservation that will deliver it, or nil.
func absent(p *audit.Pass) iter.Seq2[*claim, *audit.FutureReservation] {
	return func(yield func(*claim, *audit.FutureReservation) bool) {
		for c := range decided(p) {
			if c.reservation != nil {
				continue
			}
			p.Need(audit.Source{Kind: audit.FutureReservations, Project: c.owner}, c.zone)
			if future, v := deliveryOf(p, c.owner, c.zone, c.ref.name); v == unknown {
				c.skip(p)
			} else if !yield(c, future) {
				return
			}
		}
	}
}

// An unservedZone is one in which a consumer that fails without a reservation has none. It is empty for a ComputeClass, which any of its zones would serve.
type unservedZone struct {
	who  *consumer
	zone string
	// future will deliver one, or is nil.
	future *audit.FutureReservation
}

// unserved yields those of the audited consumers, and skips the consumers of which that is not known.
func unserved(p *audit.Pass) iter.Seq[unservedZone] {
	return func(yield func(unservedZone) bool) {
		for who := range consumers(p) {
			if !failsWithout(who) {
				continue
			}
			zones := who.Zones
			if who.class != nil {
				zones = []string{""}
			}
			for _, zone := range zones {
				switch d := automaticDelivery(p, who, zone); {
				case d.verdict == matches && d.future == nil:
				case d.verdict == unknown, who.pool != nil && who.Unknown.Has(audit.PropertyMachineType), who.class != nil && who.Project == audit.Unnamed,
					!p.Need(audit.Source{Kind: audit.Reservations, Project: who.Project}, zone):
					p.Skip(who.Resource, "")
				case !yield(unservedZone{who, zone, d.future}):
					return
				}
			}
		}
	}
}
