package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// hardware is the properties in which the reservations of one entry of a class must be alike.
var hardware = []*property{&machine, &gpus, &disks, &platform}

// likeness compares two reservations in a property, as if a pool had the first one's shape.
func likeness(p *audit.Pass, prop property, a, b *audit.Reservation) (difference, verdict) {
	if a.TPU != nil {
		return same()
	}
	return prop.compare(p, &consumer{Machine: a.Machine, Unknown: a.Unknown}, b)
}

func alike(p *audit.Pass, a, b *audit.Reservation) bool {
	return (a.TPU == nil) == (b.TPU == nil) && !slices.ContainsFunc(hardware, func(prop *property) bool { _, v := likeness(p, *prop, a, b); return v == differs })
}

// reportUnlike reports a claim whose reservation differs in a property from the first that its priority fits, in the zones of one entry.
func (c *claim) reportUnlike(p *audit.Pass, prop property) bool {
	who := c.consumer
	if who.class.AnyZone || !slices.ContainsFunc(hardware, func(h *property) bool { return h.reads == prop.reads }) {
		return false
	}
	fits := func(other *claim) bool {
		if other.reservation == nil {
			return false
		}
		found, _ := differences(p, who, other.reservation)
		return len(found) == 0
	}
	if !fits(c) {
		return false
	}
	first := who.claims[slices.IndexFunc(who.claims, fits)]
	d, v := likeness(p, prop, first.reservation, c.reservation)
	if v == differs {
		advice.Report(p, c.finding(d.values,
			fmt.Sprintf("The pool names reservations that must have one shape, but %s %s %s and the one in %s %s. %s", c, d.reservationVerb, d.expected, first.zone, d.actual, willFail),
			remediesFor(p, who)))
	}
	return v == differs
}
