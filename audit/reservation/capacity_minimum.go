package reservation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var minimum = &audit.Rule{
	ID:       "capacity.minimum",
	Severity: audit.Error,
	Doc:      "A reservation holds what the pools that depend on it need, together.",
	Reason: "An autoscaled pool needs its minimum, and a fixed one the target size of its instance groups, summed over all clusters and projects in scope. " +
		"A total minimum may be met in any of the pool's zones, so it is held against their reservations together, and reported on the first. " +
		"TPUs count chips, each family apart, and a multi-host slice must fit whole even if its minimum is 0. " +
		"A block or sub-block caps the pools that name it. " +
		"Pools on " + automaticOnly + " are held against the sum of the automatic reservations that they fit. " +
		"A pool that cannot consume the reservation at all has a finding of its own, and is not counted.",
	Example: "Two pools with minimums of 3 and 2 name a reservation of 4.",
	Fix:     "Lower the minimums. Or enlarge the reservation, where Compute Engine allows that: the added machines are billed, used or not.",
	Source:  consumingDocs,
	Check: func(p *audit.Pass) {
		for l := range loaded(p) {
			switch s := l.tightest; {
			case s.overbooked() && s.loads[0] == l:
				reportOverbooked(p, l)
			case !s.overbooked() && s.need.partial:
				p.Skip(l.reservation.Resource, "")
			}
			checkBlocks(p, l)
		}
		checkAutomaticRoom(p)
	},
}

const someWillFail = "Some of their nodes will fail to start."

func reportOverbooked(p *audit.Pass, l *load) {
	r, s := l.reservation, l.tightest
	pools, claims := s.pools(), s.claims()
	f := about(r, values{countField(r), fmt.Sprint(s.need.n), fmt.Sprint(s.capacity)},
		fmt.Sprintf("The reservation holds %s in %s, but the pools that name it need at least %d: %s. %s", units(r, s.capacity), s.where(), s.need.n, listPools(pools), someWillFail),
		append(lowering(p, consumersIn(claims), units(r, -s.room())), l.growth(p)))
	f.Key, f.Involves = partKey(r), pools
	for _, other := range s.loads[1:] {
		f.Involves = append(f.Involves, other.reservation.Resource)
	}
	advice.Report(p, f)
}

// growth returns the remedy that enlarges the load's reservation by what every zone set around it lacks.
func (l *load) growth(p *audit.Pass) audit.Remedy {
	var by int64
	var filling []*claim
	for _, s := range setsAround([]*load{l}, l.totals) {
		lacking := -s.room()
		for _, other := range s.loads {
			if other != l { // What another zone lacks by itself is its own finding.
				lacking -= max(other.need.n-other.reservation.Count, 0)
			}
		}
		if slices.Contains(s.loads, l) && lacking > 0 {
			by, filling = max(by, lacking), append(filling, s.claims()...)
		}
	}
	return growth(p, l.reservation, by, filling)
}

// lowering returns the remedies that make consumers need less. Which of several gives way is not for a rule to say.
func lowering(p *audit.Pass, all []*consumer, by string) []audit.Remedy {
	if len(all) == 1 && mendOf(p, all[0]).remedies != nil {
		return slices.Clone(mendOf(p, all[0]).remedies)
	}
	return advice.Say(fmt.Sprintf("Lower what they need by %s in all.", by))
}

func consumersIn(claims []*claim) (all []*consumer) {
	seen := map[*consumer]bool{}
	for _, c := range claims {
		if !seen[c.consumer] {
			seen[c.consumer], all = true, append(all, c.consumer)
		}
	}
	return all
}

// resourcesOf returns the consumers' full names, sorted.
func resourcesOf(all []*consumer) (names []string) {
	for _, who := range all {
		names = append(names, who.Resource)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkBlocks reports the overbooked blocks and sub-blocks of a reservation that has room as a whole.
func checkBlocks(p *audit.Pass, l *load) {
	r, seen := l.reservation, map[*blockLoad]bool{}
	for _, c := range l.claims {
		for _, b := range slices.Backward(c.blockLoads(p)) {
			switch {
			case seen[b]:
			case b.need.failed || !b.overbooked() && b.need.partial:
				p.Skip(r.Resource, "")
			case b.overbooked() && !l.tightest.overbooked():
				all := consumersIn(b.claims)
				pools := resourcesOf(all)
				f := about(r, values{"reservationBlocks.count", fmt.Sprint(b.need.n), fmt.Sprint(b.nodes)},
					fmt.Sprintf("The reservation's %s holds %s, but the pools that name it need at least %d: %s. %s", describeBlock(b.name), counted(b.nodes, "machine"), b.need.n, listPools(pools), someWillFail),
					append(lowering(p, all, counted(-b.room(), "node")), audit.Remedy{Advice: "Or name a larger part of the reservation."}))
				f.Key, f.Involves = strings.TrimPrefix(b.name, r.Resource), pools
				advice.Report(p, f)
			}
			if seen[b] = true; b.overbooked() {
				break // A sub-block that is overbooked is the cause, and its block is not reported as well.
			}
		}
	}
}

// checkAutomaticRoom holds the pools that fail without a reservation against the automatic ones that they fit.
func checkAutomaticRoom(p *audit.Pass) {
	for r := range reservations(p) {
		if !r.Specific && (unknownPoolMayUse(p, r) || p.Inventory.Failed(audit.Source{Kind: audit.Clusters, Project: r.Project}, region(r.Zone))) {
			p.Skip(r.Resource, "")
		}
	}
	seen := map[*automaticMatch]bool{}
	for who := range pools(p) {
		if !failsWithout(who) {
			continue
		}
		var all []*automaticMatch
		for _, zone := range who.Zones {
			m := automaticUseOf(p).byPoolZone[poolZone{who, zone}]
			if all = append(all, m); !seen[m] {
				seen[m] = true
				judgeAutomaticRoom(p, []*automaticMatch{m}, m.pools, amount{})
			}
		}
		if spread(who) && !slices.ContainsFunc(all, func(m *automaticMatch) bool { return m.found == differs || m.need.n > m.size.n }) {
			least, _ := limits(p, who, "")
			judgeAutomaticRoom(p, all, []*consumer{who}, least)
		}
	}
}

// judgeAutomaticRoom holds what pools need in each of some zones, and a total for all of them, against what they find there.
func judgeAutomaticRoom(p *audit.Pass, found []*automaticMatch, all []*consumer, total amount) {
	r, need := found[0].first, total
	if r == nil || len(all) == 0 {
		return
	}
	var size amount
	var zones []string
	for _, m := range found {
		size, need, zones = size.plus(m.size), need.plus(m.need), append(zones, m.zone)
	}
	// Only the pools' own project sees all that they can draw on, so the finding is on one of its resources.
	pools := resourcesOf(all)
	project, resource := all[0].Project, r.Resource
	if r.Project != project {
		resource = pools[0]
	}
	coming := slices.ContainsFunc(found, func(m *automaticMatch) bool { return automaticFuture(p, all[0], m.zone).verdict != differs })
	switch {
	case need.n <= size.n && need.exact():
	case need.n <= size.n, need.failed, !size.exact(), coming,
		slices.ContainsFunc(zones, func(zone string) bool { return !p.Need(audit.Source{Kind: audit.Reservations, Project: project}, zone) }):
		p.Skip(resource, "")
	default:
		advice.Report(p, audit.Finding{
			Resource: resource, Field: sizeField, Key: automaticOnly, Expected: fmt.Sprint(need.n), Actual: fmt.Sprint(size.n), Involves: pools,
			Message: fmt.Sprintf("Pools on %s need at least %s in %s, but the automatic reservations that they fit hold %d: %s. Unless another project shares more, some of their nodes will fail to start.",
				automaticOnly, counted(need.n, "machine"), strings.Join(zones, " and "), size.n, listPools(pools)),
			Remedies: append(lowering(p, all, counted(need.n-size.n, "node")), growth(p, r, need.n-size.n, nil)),
		})
	}
}
