package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A property is something in which a pool must be like a reservation to consume it.
type property struct {
	// reads is what both sides must know.
	reads audit.Property
	test  func(*audit.Pass, *consumer, *audit.Reservation) (difference, verdict)
	// fit gives a draft the reservation's value.
	fit func(*draft, *audit.Reservation)
}

// shape is every property. Those that come with the machine type match where the types differ, so one cause is one difference.
var shape = []property{machine, gpus, disks, platform, policy, interval, chips}

type verdict int

const (
	matches verdict = iota
	// doubtful is for a difference that Google's own sources disagree about.
	doubtful
	unknown
	differs
)

// A difference is how a pool is not what a reservation holds.
type difference struct {
	values
	// poolVerb and reservationVerb link each side to its value, as in "runs" and "holds".
	poolVerb, reservationVerb string
}

func same() (difference, verdict) { return difference{}, matches }

func sameType(who *consumer, r *audit.Reservation) bool {
	return r.TPU == nil && who.MachineType == r.MachineType
}

func (prop property) compare(p *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	r = partsOf(p).serving(r, familyOf(who))
	if who.class != nil {
		who, r = asProvisioned(who, r)
	}
	if (who.Unknown | r.Unknown).Has(prop.reads) {
		return difference{}, unknown
	}
	return prop.test(p, who, r)
}

// check is the rule that every pool has the property of the reservations that it names.
func (prop property) check(p *audit.Pass) {
	for c := range claims(p, 0) {
		d, verdict := prop.compare(p, c.consumer, c.reservation)
		if c.consumer.class != nil && verdict != differs && c.reportUnlike(p, prop) {
			continue
		}
		switch verdict {
		case matches:
		case unknown:
			c.skip(p)
		case doubtful:
			f := c.finding(d.values, d.describe(c.String())+" Compute Engine may refuse new nodes in that zone.", remediesFor(p, c.consumer))
			f.Severity = audit.Warning
			advice.Report(p, f)
		case differs:
			advice.Report(p, c.finding(d.values, d.describe(c.String())+" "+willFail, remediesFor(p, c.consumer)))
		}
	}
}

func (d difference) describe(reservation string) string {
	return fmt.Sprintf("The pool %s %s, but %s %s %s.", d.poolVerb, d.actual, reservation, d.reservationVerb, d.expected)
}

// differences returns the properties that surely keep the pool from the reservation, and whether all were judged.
func differences(p *audit.Pass, who *consumer, r *audit.Reservation) (found []difference, known bool) {
	known = true
	for _, prop := range shape {
		d, verdict := prop.compare(p, who, r)
		if verdict == differs {
			found = append(found, d)
		}
		known = known && verdict != unknown
	}
	return found, known
}

// usable says whether the pool can consume the reservation that it names, which must exist. Room plays no part.
func (c *claim) usable(p *audit.Pass) verdict {
	r := c.reservation
	found, shapeKnown := differences(p, c.consumer, r)
	shared, sharingKnown := sharedWith(p, r, c.consumer.Project)
	affinityKnown := !r.Unknown.Has(audit.PropertyAffinity)
	switch {
	case len(found) > 0, unusable(r), sharingKnown && !shared, affinityKnown && !r.Specific, c.consumer.provisioning != "":
		return differs
	case unheardOf(r) || !shapeKnown || !sharingKnown || !affinityKnown:
		return unknown
	}
	return matches
}
