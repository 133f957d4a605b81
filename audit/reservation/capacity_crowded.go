package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var crowded = &audit.Rule{
	ID:       "capacity.crowded",
	Severity: audit.Info,
	Doc:      "Other users of a reservation leave its pools their minimums.",
	Reason: "Slurm, plain VMs and ComputeClasses consume reservations too, which is normal. " +
		"It is reported when the pools would fit, but the use that their nodes do not explain leaves them too little. " + escalation,
	Example: "A pool with a minimum of 4 has 1 node, and Slurm holds the other 7 machines of its reservation.",
	Fix:     "Stop the other VMs. Or enlarge the reservation, where Compute Engine allows that: the added machines are billed, used or not.",
	Source:  capacityDocs,
	Check: func(p *audit.Pass) {
		for l := range loaded(p) {
			r := l.reservation
			switch found := l.crowding(p); found.verdict {
			case unknown:
				p.Skip(r.Resource, "")
			case differs:
				pools := zoneSet{loads: []*load{l}}.pools()
				f := about(r, values{field: usageField(r)},
					fmt.Sprintf("Of the reservation's %s, at least %d are used by something other than its pools, which need %d: %s. They cannot reach their minimums.",
						units(r, r.Count), found.others, l.need.n, listPools(pools)),
					append(advice.Say("Stop the other VMs or move them elsewhere, if they can give way."), growth(p, r, found.others+l.need.n-r.Count, nil)))
				f.Key, f.Involves, f.Escalates = partKey(r), pools, true
				advice.Report(p, f)
			case matches, doubtful:
			}
		}
	},
}

const escalation = "It becomes a warning once it has been open for 6 hours."

// A crowding is the least use that a reservation's pools do not explain. Its verdict is differs if that leaves them short.
type crowding struct {
	others  int64
	verdict verdict
}

// crowding is worked out once, since it visits every claim and each ailing pool asks for it.
func (l *load) crowding(p *audit.Pass) *crowding {
	if l.crowded == nil {
		others, v := l.unexplainedUse(p)
		l.crowded = &crowding{others, v}
	}
	return l.crowded
}

func (l *load) unexplainedUse(p *audit.Pass) (others int64, _ verdict) {
	r := l.reservation
	switch {
	case !isSettled(r):
		return 0, unknown
	case l.tightest.overbooked() || l.need.n == 0 || r.Count-r.InUse >= l.need.n:
		return 0, matches
	}
	var explained amount
	projects := map[string]bool{}
	for _, c := range l.claims {
		_, existing := groupSizes(p, c.consumer, c.zone)
		if existing.partial {
			_, most := limits(p, c.consumer, c.zone)
			existing.n, existing.partial = most.n, most.partial
		}
		explained = explained.plus(existing.times(c.perNode()))
		projects[c.consumer.Project] = true
	}
	if explained.failed {
		return 0, unknown
	}
	elsewhere := usedElsewhere(p, r, projects)
	if elsewhere.failed {
		return 0, unknown
	}
	if others = elsewhere.n; !explained.partial {
		others = max(others, r.InUse-explained.n)
	}
	if r.Count-others < l.need.n {
		return others, differs
	}
	return 0, matches
}

// usedElsewhere returns how much of a shared reservation is used by projects other than the given ones.
func usedElsewhere(p *audit.Pass, r *audit.Reservation, projects map[string]bool) (used amount) {
	if len(r.UseByProject) == 0 {
		return used
	}
	for project := range projects {
		source := audit.Source{Kind: audit.Projects, Project: project}
		p.Need(source, "")
		if fleetOf(p).numbers[project] == "" {
			used = used.plus(amount{partial: true, failed: p.Inventory.Failed(source, "")})
		}
	}
	if used.partial {
		return used
	}
	for project, n := range r.UseByProject {
		if !projects[project] && !projects[fleetOf(p).ids[project]] {
			used.n += n
		}
	}
	return used
}
