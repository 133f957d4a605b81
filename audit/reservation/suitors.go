package reservation

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A suit is the consumers that take no room in the reservations of some name, and that a fix would bring there.
type suit struct {
	members map[*consumer]bool
	// nodes is their minimums together.
	nodes int64
}

// suitsOf has an entry for the bare name of each reservation that a consumer names, may have meant, or nearly fits.
var suitsOf = audit.Derive(func(p *audit.Pass) map[string]*suit {
	suits := map[string]*suit{}
	wanted := func(name string) *suit {
		if suits[name] == nil {
			suits[name] = &suit{members: map[*consumer]bool{}}
		}
		return suits[name]
	}
	join := func(name string, who *consumer) {
		if s := wanted(name); !s.members[who] {
			s.members[who], s.nodes = true, s.nodes+newDraft(p, who).least()
		}
	}
	loadsOf(p) // It marks the claims that take room.
	for _, who := range consumersOf(p) {
		ref, ok := meant(who)
		if !ok {
			continue
		}
		if wanted(ref.name); !slices.ContainsFunc(who.claims, func(c *claim) bool { return c.reservation != nil }) {
			if l := findLookalike(p, who, ownerOf(p, who, ref), ref.name); l != nil {
				ref.name = l.name
			}
		}
		if wanted(ref.name); who.provisioning == "" && !slices.ContainsFunc(who.claims, func(c *claim) bool { return c.takesRoom }) {
			join(ref.name, who)
		}
	}
	seen := map[*automaticMatch]bool{}
	for at, match := range automaticUseOf(p).byPoolZone {
		if match.nearest != nil && !match.hasRoom {
			join(match.nearest.Name, at.who)
		}
		if !seen[match] {
			seen[match] = true
			for _, r := range match.near {
				wanted(r.Name)
			}
		}
	}
	return suits
})

// mindRivals warns if the fixes of other consumers lead to the same reservations, and they may not hold all with room to upgrade.
func (d *draft) mindRivals(held []*audit.Reservation) (contested bool) {
	for _, r := range held {
		s := suitsOf(d.p)[r.Name]
		if s == nil || !s.members[d.was] || s.nodes == d.least() {
			continue
		}
		room := r.Count
		if l := loadsOf(d.p)[r]; l != nil {
			room = l.tightest.room()
		}
		if s.nodes*unitsPerNode(r, d.MachineType) >= room {
			d.cost("Other pools are to use that reservation too, and it may not hold them all: change one, then check again.")
			return true
		}
	}
	return false
}

// tooBusy reports whether so much of a reservation is in use, by anything, that the draft's minimum would not fit.
func (d *draft) tooBusy(r *audit.Reservation) bool {
	return isSettled(r) && !spread(&d.consumer) && r.Count-r.InUse < d.least()*unitsPerNode(r, d.MachineType)
}
