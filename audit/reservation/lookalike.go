package reservation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A lookalike is what a consumer may have meant by a reservation that is in none of its zones.
type lookalike struct {
	// name is its bare name, and hint the sentence that tells of it.
	name, hint string
	// held are its reservations, in the zones that the consumer would use. It is nil if the consumer cannot use it.
	held []*audit.Reservation
	// advice is the condition under which it was meant, or empty if that is as good as sure.
	advice string
}

// A namesake is a key to reservations. What is empty in it is any.
type namesake struct{ name, project, zone string }

var namesakes = audit.Derive(func(p *audit.Pass) map[namesake][]*audit.Reservation {
	index := map[namesake][]*audit.Reservation{}
	for _, r := range slices.SortedFunc(slices.Values(p.Inventory.Reservations), func(a, b *audit.Reservation) int { return strings.Compare(a.Resource, b.Resource) }) {
		for _, key := range []namesake{{name: r.Name, project: r.Project}, {name: r.Name, zone: r.Zone}, {project: r.Project, zone: r.Zone}, {project: r.Project}} {
			index[key] = append(index[key], r)
		}
	}
	return index
})

// findLookalike tries the likeliest causes first: the wrong project, another zone, a mistyped name, a lapsed share. It returns nil if it finds none.
func findLookalike(p *audit.Pass, who *consumer, owner, name string) *lookalike {
	inZones := func(project, name string) []*audit.Reservation {
		return slices.DeleteFunc(slices.Clone(namesakes(p)[namesake{name: name, project: project}]), func(r *audit.Reservation) bool {
			return len(who.Zones) > 0 && !slices.Contains(who.Zones, r.Zone) || !plausible(p, who, r)
		})
	}
	if own := inZones(who.Project, name); len(own) > 0 {
		return &lookalike{name: name, held: own, hint: fmt.Sprintf("Its own project, %s, has one.", who.Project)}
	}
	var lapsed *lookalike
	for _, zone := range who.Zones {
		for _, r := range namesakes(p)[namesake{name: name, zone: zone}] {
			switch {
			case !r.Sharing.Shared() || !plausible(p, who, r):
			case !needsShare(p, r, who.Project):
				return &lookalike{name: name, held: inZones(r.Project, name), hint: fmt.Sprintf("Project %s shares one, which must be named with its project.", r.Project)}
			case lapsed == nil:
				lapsed = &lookalike{
					name: name, held: inZones(r.Project, name), hint: fmt.Sprintf("Project %s has one, but does not share it with %s.", r.Project, who.Project),
					advice: fmt.Sprintf("If that is the one meant, have %s share it, and name it with its project.", r.Project),
				}
			}
		}
	}
	elsewhere := inOtherZones(p, who, owner, name)
	if elsewhere != nil && elsewhere.held != nil {
		return elsewhere
	}
	if near, found := nearName(p, who, owner, name); found {
		return &lookalike{
			name: near, held: inZones(owner, near), hint: fmt.Sprintf("It has one named %s.", near),
			advice: fmt.Sprintf("The name may be mistyped: if %s was meant, name that.", near),
		}
	}
	if lapsed != nil {
		return lapsed
	}
	return elsewhere
}

// plausible reports whether a consumer could have meant a reservation: it is open to it, and holds its machine type.
func plausible(p *audit.Pass, who *consumer, r *audit.Reservation) bool {
	_, byType := machine.compare(p, who, r)
	_, byFamily := chips.compare(p, who, r)
	return byType != differs && byFamily != differs && !closedTo(p, r, who.Project)
}

// inOtherZones tells where else the owner has a reservation of the name. A pool can move only within its cluster's region.
func inOtherZones(p *audit.Pass, who *consumer, owner, name string) *lookalike {
	all := namesakes(p)[namesake{name: name, project: owner}]
	if len(all) == 0 {
		return nil
	}
	l := &lookalike{name: name}
	var zones []string
	for _, r := range all {
		zones = append(zones, r.Zone)
		if len(who.Zones) > 0 && region(r.Zone) == region(who.Zones[0]) && plausible(p, who, r) && len(l.held) < len(who.Zones) {
			l.held = append(l.held, r) // More zones than it has would multiply its nodes.
		}
	}
	l.hint = fmt.Sprintf("There is one in %s.", strings.Join(zones, ", "))
	return l
}

// maxNearNames keeps a zone full of reservations and of missing ones from costing their product.
const maxNearNames = 500

// nearName returns the name, of those in the consumer's zones that hold its machine type, that it most likely mistyped.
func nearName(p *audit.Pass, who *consumer, owner, name string) (string, bool) {
	zones := who.Zones
	if len(zones) == 0 {
		zones = []string{""}
	}
	var names []string
	for _, zone := range zones {
		if all := namesakes(p)[namesake{project: owner, zone: zone}]; len(all) <= maxNearNames {
			for _, r := range all {
				if plausible(p, who, r) {
					names = append(names, r.Name)
				}
			}
		}
	}
	return text.Nearest(name, names)
}
