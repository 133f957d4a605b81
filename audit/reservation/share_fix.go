package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A shareKey is a reservation, by full name, and a project that it is not shared with.
type shareKey struct{ reservation, project string }

// A queue is the consumers that lack only a share, which would let them all in at once.
type queue struct {
	members map[*consumer]bool
	// nodes is their minimums together, and spare the most that one needs in order to upgrade.
	nodes, spare int64
	namesBlock   bool
}

var queuesOf = audit.Derive(func(p *audit.Pass) map[shareKey]*queue {
	queues := map[shareKey]*queue{}
	for _, c := range fleetOf(p).claims {
		if c.reservation == nil || !needsShare(p, c.reservation, c.consumer.Project) {
			continue
		}
		if found, _ := differences(p, c.consumer, c.reservation); len(found) > 0 {
			continue
		}
		key := shareKey{c.resource, c.consumer.Project}
		if queues[key] == nil {
			queues[key] = &queue{members: map[*consumer]bool{}}
		}
		q := queues[key]
		q.members[c.consumer], q.nodes, q.spare = true, q.nodes+c.nodes(p, 0).n, max(q.spare, c.upgradeNodes(p))
		q.namesBlock = q.namesBlock || c.ref.block != ""
	}
	return queues
})

// share adds the draft's project to the reservations that lack it. If that would let other consumers in too,
// and they might not all fit, it is the owner's decision, and share only says so.
func (d *draft) share(held []*audit.Reservation) {
	for _, r := range held {
		if !needsShare(d.p, r, d.Project) {
			continue
		}
		d.others = append(d.others, audit.Change{Resource: r.Resource, Edits: []audit.Edit{advice.Append("shareSettings.projectMap", audit.Text(d.Project))}})
		if q := queuesOf(d.p)[shareKey{r.Resource, d.Project}]; q != nil && (len(q.members) > 1 || !q.members[d.was]) && !d.allFit(q, r) {
			d.instead = fmt.Sprintf("Have project %s share reservation %s with %s. That lets several pools in, so first check that their minimums fit, with room to upgrade.", r.Project, r.Name, d.Project)
		}
	}
}

func (d *draft) allFit(q *queue, whole *audit.Reservation) bool {
	r := partsOf(d.p).serving(whole, d.MachineType)
	perNode, room, nodes, spare := unitsPerNode(r, d.MachineType), r.Count, q.nodes, q.spare
	if !q.members[d.was] {
		least := d.least()
		nodes, spare = nodes+max(least, sliceNodes(&d.consumer)), max(spare, upgradeNodes(&d.consumer, least))
	}
	needed := (nodes + spare) * perNode
	if l := loadsOf(d.p)[r]; l != nil {
		room, needed = l.tightest.room(), max(needed, nodes*perNode+l.spare(d.p))
	}
	return needed <= room && !q.namesBlock
}
