package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A mend is all that a consumer needs in order to get nodes. Its findings share it, so that
// they never advise opposite things, and following one does not bring a hidden fault to light.
type mend struct {
	remedies []audit.Remedy
	// stuck is set if its reservations stay closed to it whatever is edited, and unmatched if there are none.
	stuck, unmatched bool
	// lookalike is the reservation that it may have meant, if the one that it names is in none of its zones.
	lookalike *lookalike
	// shared holds a priority's edits that reach the other reservations which it names.
	shared string
}

var mendsOf = audit.Derive(func(*audit.Pass) map[*consumer]*mend { return map[*consumer]*mend{} })

func mendOf(p *audit.Pass, who *consumer) *mend {
	mends := mendsOf(p)
	if mends[who] == nil {
		mends[who] = newMend(p, who)
	}
	return mends[who]
}

const madeByGKE = "GKE made this pool, for a ComputeClass or for the node selectors of pods. Correct those, and GKE makes another."

func newMend(p *audit.Pass, who *consumer) *mend {
	m, d := new(mend), newDraft(p, who)
	_, invalid := affinityFault(who)
	switch ref, names := meant(who); {
	case provisioningFault(who) != "", invalid && who.provisioning != "":
		d.nameNone(noReservation)
		d.place()
	case names:
		m.claim(d, ref)
	case who.Affinity.Type == specific:
		d.choose(valuesField, "the name of one reservation")
	case who.Affinity.Type == automaticOnly && who.pool != nil:
		d.keepToAutomatic()
	default:
		if invalid {
			d.nameNone(automatic)
		}
		d.place()
	}
	m.shared = d.sharedEdits()
	if m.remedies = d.remedies(); who.pool != nil && who.pool.AutoProvisioned {
		m.remedies = advice.Say(madeByGKE)
	}
	return m
}

// remediesFor returns the remedies of a finding on a consumer.
func remediesFor(p *audit.Pass, who *consumer) []audit.Remedy {
	if pullsApart(p, who) {
		ref, _ := meant(who)
		return advice.SayAt(who.Resource, fmt.Sprintf("Move reservation %s to a priority of its own, and check again. The others that this priority names need different settings.", ref.name))
	}
	if remedies := mendOf(p, who).remedies; remedies != nil {
		return remedies
	}
	return advice.SayAt(who.Resource, "Name a reservation that exists and fits.")
}

// meant returns the reservation that a consumer names or, if its affinity is invalid, seems to name.
func meant(who *consumer) (reference, bool) {
	if len(who.Affinity.Values) == 0 {
		return reference{}, false
	}
	value := strings.TrimSpace(who.Affinity.Values[0])
	if ref, ok := parseReference(value); ok {
		return ref, true
	}
	return parseReference(strings.ToLower(value[strings.LastIndexByte(value, '/')+1:]))
}

func ownerOf(p *audit.Pass, who *consumer, ref reference) string {
	if ref.project == "" {
		return who.Project
	}
	return cmp.Or(fleetOf(p).ids[ref.project], ref.project)
}

// claim makes the draft fit the reservation that it names, in the zones where it can.
func (m *mend) claim(d *draft, ref reference) {
	p := d.p
	owner := ownerOf(p, d.was, ref)
	d.Zones = claimedZones(p, d.was, owner, ref.name)
	held, awaited := heldIn(p, owner, ref.name, d.Zones)
	if len(d.was.claims) == 0 { // Its affinity is invalid, and correcting that must not lead it to a closed door.
		held = slices.DeleteFunc(held, func(r *audit.Reservation) bool { return closedTo(p, r, d.Project) })
	}
	if len(held) == 0 && len(awaited) == 0 && len(d.Zones) > 0 {
		if m.lookalike = findLookalike(p, d.was, owner, ref.name); m.lookalike == nil || len(m.lookalike.held) == 0 {
			m.unmatched = true
			d.withoutReservation()
			return
		}
		held = slices.Clone(m.lookalike.held)
		switch ref.name = held[0].Name; held[0].Project {
		case owner:
		case d.Project:
			ref.project = ""
		default:
			ref.project = held[0].Project
		}
		d.Zones = claimedZones(p, d.was, held[0].Project, ref.name)
		if m.lookalike.advice != "" {
			d.advice = append(d.advice, m.lookalike.advice)
		}
	}
	if len(held) > 0 {
		if held, m.stuck = d.fitOneOf(held); !mustBeNamed(held[0]) {
			d.nameNone(automatic)
			d.cost("Nodes beyond the reservation are then billed on demand.")
			if d.pool != nil {
				d.keepTo(zonesOf(held, awaited))
			}
			d.place()
			return
		}
	}
	d.name(existingPart(p, ref, held))
	if zones := zonesOf(held, awaited); !slices.Contains(zones, "") && (len(d.was.Zones) > 0 || !slices.Contains(d.Zones, "")) {
		d.keepTo(zones)
	}
	d.takeZonesFromReservation()
	d.place()
	if held = slices.DeleteFunc(held, func(r *audit.Reservation) bool { return !slices.Contains(d.Zones, r.Zone) }); !m.stuck {
		d.share(held)
		d.fitSize(reservationBounds(d, held))
		d.mindRivals(held)
	}
	if m.lookalike != nil && (d.shrinks || d.edited("locations") && slices.ContainsFunc(held, d.tooBusy)) {
		m.lookalike.advice = fmt.Sprintf("Reservation %s in %s may be the one meant, but has no room for the pool. If it is, make room in it first.", held[0].Name, held[0].Zone)
		*d, m.unmatched = *newDraft(p, d.was), true
		d.withoutReservation()
	}
}

// zonesOf returns the zones of some reservations together with some others, sorted.
func zonesOf(held []*audit.Reservation, others []string) []string {
	zones := slices.Clone(others)
	for _, r := range held {
		zones = append(zones, r.Zone)
	}
	slices.Sort(zones)
	return zones
}

// withoutReservation is for a consumer whose reservation is nowhere. If its affinity is valid, only a new reservation helps.
func (d *draft) withoutReservation() {
	switch _, invalid := affinityFault(d.was); {
	case !invalid:
	case d.Affinity.Type == specific:
		d.choose(valuesField, "the name of a reservation that exists")
	default:
		d.nameNone(automatic)
		d.place()
	}
}

// heldIn returns the reservations of a name in some zones, and the zones in which one is on its way or may exist unseen.
func heldIn(p *audit.Pass, owner, name string, zones []string) (held []*audit.Reservation, awaited []string) {
	for _, zone := range zones {
		if r := fleetOf(p).reservations[reservationName(owner, zone, name)]; r != nil {
			held = append(held, r)
		} else if _, v := deliveryOf(p, owner, zone, name); v != differs || !p.Inventory.Knows(audit.Source{Kind: audit.Reservations, Project: owner}, zone) {
			awaited = append(awaited, zone)
		}
	}
	return held, awaited
}

// closedTo reports whether no edit lets a project consume the reservation.
func closedTo(p *audit.Pass, r *audit.Reservation, project string) bool {
	return unusable(r) || needsShare(p, r, project) && !shareable(p, r)
}

func mustBeNamed(r *audit.Reservation) bool {
	return r.Specific || r.TPU != nil || r.Unknown.Has(audit.PropertyAffinity)
}

// fitOneOf gives the draft the shape of the reservation that takes the least change, and returns those that it then fits, that one first.
// stuck is set if all are closed to it.
func (d *draft) fitOneOf(held []*audit.Reservation) (fitting []*audit.Reservation, stuck bool) {
	p := d.p
	closed := func(r *audit.Reservation) bool { return closedTo(p, r, d.Project) }
	effort := func(r *audit.Reservation) (n int) {
		found, _ := differences(p, d.was, r)
		for _, worse := range []bool{closed(r), !mustBeNamed(r), len(found) > 0, !d.fits(r), needsShare(p, r, d.Project)} {
			if n *= 2; worse {
				n++
			}
		}
		return n
	}
	lead := slices.MinFunc(held, func(a, b *audit.Reservation) int { return effort(a) - effort(b) })
	d.refit(lead)
	fitting = []*audit.Reservation{lead}
	for _, r := range held {
		if r != lead && closed(r) == closed(lead) && mustBeNamed(r) == mustBeNamed(lead) && (d.open || d.fits(r)) && (d.pool != nil || alike(p, lead, r)) {
			fitting = append(fitting, r)
		}
	}
	return fitting, closed(lead)
}

// keepToAutomatic keeps a pool that fails without a reservation to the zones that have one for it.
func (d *draft) keepToAutomatic() {
	d.nameNone(automaticOnly)
	use := automaticUseOf(d.p)
	if served := slices.DeleteFunc(slices.Clone(d.Zones), func(zone string) bool { return automaticDelivery(d.p, d.was, zone).verdict == differs }); len(served) > 0 {
		d.keepTo(served)
	}
	d.place()
	d.fitSize(automaticBounds(d, func(zone string) *automaticMatch { return use.byPoolZone[poolZone{d.was, zone}] }))
}
