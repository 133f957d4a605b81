package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

// A property is something in which a pool must be like a reservation to consume it.
type property struct {
	// reads is what both sides must know.
	reads audit.Property
	test  func(*audit.Pass, *consumer, *audit.Reservation) (difference, verdict)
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
	// fix takes the pool, because pools of one shape share a difference.
	fix func(*audit.Pool) string
}

// fixFor is empty for a ComputeClass, whose fix is an edit to its manifest: see [reword].
func (d difference) fixFor(who *consumer) string {
	if who.pool == nil {
		return ""
	}
	return d.fix(who.pool)
}

func same() (difference, verdict) { return difference{}, matches }

func sameType(who *consumer, r *audit.Reservation) bool {
	return r.TPU == nil && who.MachineType == r.MachineType
}

func (prop property) compare(p *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if who.class != nil {
		who, r = asProvisioned(p, who, r)
	}
	if (who.Unknown | r.Unknown).Has(prop.reads) {
		return difference{}, unknown
	}
	return prop.test(p, who, r)
}

// check is the rule that every pool has the property of the reservations that it names.
func (prop property) check(p *audit.Pass) {
	for c := range claims(p, 0) {
		switch d, verdict := prop.compare(p, c.consumer, c.reservation); verdict {
		case matches:
		case unknown:
			c.skip(p)
		case doubtful:
			f := c.finding(d.values, d.describe(c.String())+" Compute Engine may refuse new nodes in that zone.", d.fixFor(c.consumer))
			f.Severity = audit.Warning
			p.Report(f)
		case differs:
			p.Report(c.finding(d.values, d.describe(c.String())+" "+willFail, d.fixFor(c.consumer)))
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
	case !shapeKnown || !sharingKnown || !affinityKnown:
		return unknown
	}
	return matches
}
