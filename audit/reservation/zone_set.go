package reservation

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A zoneSet is the reservations of one name in some zones, taken together, and what must fit in them.
type zoneSet struct {
	loads    []*load
	need     amount
	capacity int64
}

func (s zoneSet) room() int64 { return s.capacity - s.need.n }

// overbooked reports whether the pools surely need more than there is.
func (s zoneSet) overbooked() bool { return s.room() < 0 && !s.need.failed }

// spreadNeeds sums the total minimums of spread pools, by reservation name and then by set of zones.
func spreadNeeds(p *audit.Pass, loads map[*audit.Reservation]*load, reach map[*consumer][]*claim) map[string]map[string]zoneSet {
	byName := map[string]map[string]zoneSet{}
	for who, claims := range reach {
		var within []*load
		for _, c := range claims {
			within = append(within, loads[c.reservation])
		}
		if len(claims) < len(who.Zones) {
			// Some zone is unread or has a finding of its own, so there is no telling what the others must hold.
			failed := slices.ContainsFunc(who.Zones, func(zone string) bool {
				return p.Inventory.Failed(audit.Source{Kind: audit.Reservations, Project: claims[0].owner}, zone)
			})
			for _, l := range within {
				l.tightest.need = l.tightest.need.plus(amount{partial: true, failed: failed})
			}
			continue
		}
		name, zones := claims[0].owner+"/"+claims[0].ref.name+"/"+partKey(claims[0].reservation), strings.Join(who.Zones, ",")
		if byName[name] == nil {
			byName[name] = map[string]zoneSet{}
		}
		byName[name][zones] = zoneSet{loads: within, need: byName[name][zones].need.plus(claims[0].need(p))}
	}
	return byName
}

func byZone(a, b *load) int { return cmp.Compare(a.reservation.Zone, b.reservation.Zone) }

// tighten finds each load's tightest zone set.
func tighten(totals map[string]zoneSet) {
	for _, s := range setsAround(nil, totals) {
		for _, l := range s.loads {
			l.totals = totals
		}
		// A zone that is overbooked by itself is the cause, and is not reported again in every set that holds it.
		if slices.ContainsFunc(s.loads, func(l *load) bool { return l.need.n > l.reservation.Count }) {
			continue
		}
		for _, l := range s.loads {
			doubts := l.tightest.need.plus(s.need)
			if s.room() < l.tightest.room() {
				l.tightest = s
			}
			l.tightest.need.partial, l.tightest.need.failed = doubts.partial, doubts.failed
		}
	}
}

// setsAround returns the zone sets to try. Nodes that may go anywhere in a set of zones must fit beside all that are bound to part of it.
// So it tries each spread pool's zones, all zones together, and some further loads, alone and together.
func setsAround(further []*load, totals map[string]zoneSet) (sets []zoneSet) {
	var groups [][]*load
	for _, l := range further {
		groups = append(groups, []*load{l})
	}
	if len(further) > 1 {
		groups = append(groups, further)
	}
	all := slices.Clone(further)
	for _, zones := range slices.Sorted(maps.Keys(totals)) {
		groups, all = append(groups, totals[zones].loads), append(all, totals[zones].loads...)
	}
	slices.SortFunc(all, byZone)
	for _, group := range append(groups, slices.Compact(all)) {
		s := zoneSet{loads: group}
		for _, l := range group {
			s.need, s.capacity = s.need.plus(l.need), s.capacity+l.reservation.Count
			s.need.failed = s.need.failed || l.reservation.Unknown.Has(audit.PropertySize)
		}
		for _, total := range totals {
			if !slices.ContainsFunc(total.loads, func(l *load) bool { return !slices.Contains(group, l) }) {
				s.need = s.need.plus(total.need)
			}
		}
		sets = append(sets, s)
	}
	return sets
}

// needOf returns one consumer's part of what must fit in the zone set.
func (s zoneSet) needOf(p *audit.Pass, who *consumer) (n int64) {
	for _, c := range who.claims {
		switch within := c.takesRoom && slices.Contains(s.loads, loadsOf(p)[c.reservation]); {
		case spread(who) && !within:
			return 0
		case spread(who):
			n = c.need(p).n
		case within:
			n += c.need(p).n
		}
	}
	return n
}

func (s zoneSet) claims() (all []*claim) {
	for _, l := range s.loads {
		all = append(all, l.claims...)
	}
	return all
}

// pools returns the pools that draw on the zone set, sorted.
func (s zoneSet) pools() []string { return resourcesOf(consumersIn(s.claims())) }

// where names the zone set's zones.
func (s zoneSet) where() string {
	zones := make([]string, len(s.loads))
	for i, l := range s.loads {
		zones[i] = l.reservation.Zone
	}
	return strings.Join(zones, " and ")
}
