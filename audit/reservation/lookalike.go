package reservation

import (
	"cmp"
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

// A namesake is a key to reservations. What is empty in it is any, but a zone alone holds only those that are shared.
type namesake struct{ name, project, zone string }

var namesakes = audit.Derive(func(p *audit.Pass) map[namesake][]*audit.Reservation {
	index := map[namesake][]*audit.Reservation{}
	for _, r := range slices.SortedFunc(slices.Values(p.Inventory.Reservations), func(a, b *audit.Reservation) int { return strings.Compare(a.Resource, b.Resource) }) {
		keys := []namesake{{name: r.Name, project: r.Project}, {name: r.Name, zone: r.Zone}, {project: r.Project, zone: r.Zone}, {project: r.Project}}
		if r.Sharing.Shared() {
			keys = append(keys, namesake{zone: r.Zone})
		}
		for _, key := range keys {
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
	if r := nearName(p, who, owner, name); r != nil {
		hint := fmt.Sprintf("It has one named %s.", r.Name)
		if r.Project != owner {
			hint = fmt.Sprintf("Project %s has one named %s.", r.Project, r.Name)
		}
		return &lookalike{name: r.Name, held: inZones(r.Project, r.Name), hint: hint, advice: fmt.Sprintf("The name may be mistyped: if %s was meant, name that.", r.Name)}
	}
	return cmp.Or(lapsed, outOfReach(p, owner, name), elsewhere)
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

// nearName returns the reservation, of those in the consumer's zones that it could use, whose name it most likely mistyped. It returns nil if none is close.
func nearName(p *audit.Pass, who *consumer, owner, name string) *audit.Reservation {
	keys := []namesake{{project: owner}}
	if len(who.Zones) > 0 {
		keys = nil
		for _, project := range []string{owner, ""} {
			for _, zone := range who.Zones {
				keys = append(keys, namesake{project: project, zone: zone})
			}
		}
	}
	var usable []*audit.Reservation
	var names []string
	for _, key := range keys {
		for _, r := range few(namesakes(p)[key]) {
			if plausible(p, who, r) && (r.Project == owner || !needsShare(p, r, who.Project)) {
				usable, names = append(usable, r), append(names, r.Name)
			}
		}
	}
	if near, found := text.Nearest(name, names); found {
		return usable[slices.Index(names, near)]
	}
	return nil
}

func few[T any](candidates []T) []T {
	if len(candidates) > maxNearNames {
		return nil
	}
	return candidates
}

// outOfReach returns what the owner has of a similar name that no simple edit leads to: in another zone, of another shape, or yet to be delivered.
func outOfReach(p *audit.Pass, owner, name string) *lookalike {
	var names, hints []string
	for _, f := range few(futuresOf(p)[place{project: owner}]) {
		if delivered := cmp.Or(f.ReservationName, f.NamePrefix, f.Name); coming(f, p.Inventory.Now) == matches {
			names, hints = append(names, delivered), append(hints, fmt.Sprintf("Future reservation %s is to deliver %s in %s.", f.Name, delivered, f.Zone))
		}
	}
	others := slices.DeleteFunc(slices.Clone(few(namesakes(p)[namesake{project: owner}])), func(r *audit.Reservation) bool { return r.Name == name })
	for _, r := range others {
		names = append(names, r.Name)
	}
	near, found := text.Nearest(name, names)
	if !found {
		return nil
	}
	l := &lookalike{name: near, advice: fmt.Sprintf("If %s was meant, use its name, zone and shape.", near)}
	if i := slices.Index(names, near); i < len(hints) {
		l.hint = hints[i]
	} else {
		l.hint = fmt.Sprintf("It has one named %s in %s.", near, others[i-len(hints)].Zone)
	}
	return l
}
