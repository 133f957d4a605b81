package reservation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A bound is one limit on a draft's size: a reservation, a set of them, or a block.
type bound struct {
	// slack is what the other consumers leave, and spare how much of that they need in order to upgrade.
	slack, spare int64
	// perNode is how much one node takes, and zones how many times the draft's minimum counts against the bound.
	perNode, zones int64
	// relieved holds the claims on it, if the draft overbooks it now. That hides the pools that have no room to upgrade.
	relieved []*claim
}

// reservationBounds returns the limits that the reservations it would name put on a draft.
func reservationBounds(d *draft, held []*audit.Reservation) (bounds []bound) {
	p := d.p
	if len(held) == 0 || spread(&d.consumer) && len(held) < len(d.Zones) {
		return nil
	}
	var own []*load
	totals := map[string]zoneSet{}
	for _, whole := range held {
		r := partsOf(p).serving(whole, d.MachineType)
		if r.Unknown.Has(audit.PropertySize) {
			return nil
		}
		l := cmp.Or(loadsOf(p)[r], &load{reservation: r})
		own = append(own, l)
		maps.Copy(totals, l.totals)
	}
	slices.SortFunc(own, byZone)
	perNode, around := unitsPerNode(own[0].reservation, d.MachineType), slices.Clone(own)
	for _, c := range d.was.claims {
		if l := loadsOf(p)[c.reservation]; c.takesRoom && !slices.Contains(own, l) {
			around = append(around, l) // It leaves this zone.
			maps.Copy(totals, l.totals)
		}
	}
	sets := setsAround(own, totals)
	if len(around) > len(own) {
		sets = append(sets, setsAround(around, totals)...)
	}
	for _, s := range sets {
		b := bound{slack: s.room() + s.needOf(p, d.was), perNode: perNode}
		if b.slack < 0 { // What the others' blocks lack is reported for the blocks, and must stay that way.
			for _, l := range s.loads {
				b.slack = min(b.slack+l.beyondBlocks(p), 0)
			}
		} else if slices.ContainsFunc(s.loads, func(l *load) bool { return l.tightest.overbooked() }) {
			b.relieved = s.claims()
		}
		for _, l := range s.loads {
			if b.spare = max(b.spare, l.spare(p)); slices.Contains(own, l) {
				b.zones++
			}
		}
		if spread(&d.consumer) {
			b.zones /= int64(len(own)) // A total counts once, and only against a set that holds all its zones.
		}
		bounds = append(bounds, b)
	}
	ref, _ := named(&d.consumer)
	for _, r := range held {
		for _, name := range ref.blocksIn(r.Resource) {
			if b := blockLoadOf(p, name, d.MachineType); b.nodes > 0 && !spread(&d.consumer) {
				limit := bound{slack: b.room() + b.needOf[d.was], spare: b.spare, perNode: 1, zones: 1}
				if b.overbooked() {
					limit.relieved = b.claims
				}
				bounds = append(bounds, limit)
			}
		}
	}
	return bounds
}

// automaticBounds returns the limits on a draft that fails without an automatic reservation. match says what it would find in a zone.
func automaticBounds(d *draft, match func(zone string) *automaticMatch) (bounds []bound) {
	for _, zone := range d.Zones {
		m := match(zone)
		if m == nil || m.found != matches || !m.size.exact() {
			return nil
		}
		b := bound{slack: m.size.n - m.need.n, perNode: 1, zones: 1}
		if least, _ := limits(d.p, d.was, zone); slices.Contains(m.pools, d.was) {
			b.slack += least.n
		}
		if spread(&d.consumer) && bounds != nil {
			bounds[0].slack += b.slack
		} else {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// least returns the draft's minimum or its fixed size, in its largest zone.
func (d *draft) least() (nodes int64) {
	for _, zone := range d.was.Zones {
		n, _ := limits(d.p, d.was, zone)
		nodes = max(nodes, n.n)
	}
	return nodes
}

// fitSize lowers the draft's minimum to what its bounds allow, and lets it upgrade in the room that is left.
func (d *draft) fitSize(bounds []bound) {
	// What the others overbook by themselves is reported already.
	bounds = slices.DeleteFunc(bounds, func(b bound) bool { return b.perNode == 0 || b.slack < 0 })
	if len(bounds) == 0 || d.open {
		return
	}
	least := d.least()
	allowed, whole := int64(1<<62), int64(1<<62)
	for _, b := range bounds {
		if b.zones > 0 {
			allowed, whole = min(allowed, max(b.slack-b.spare, 0)/(b.perNode*b.zones)), min(whole, b.slack/b.perNode)
		}
	}
	switch slice := sliceNodes(&d.consumer); {
	case slice > whole || slice > allowed && least > 0:
		d.choose(topologyField, fmt.Sprintf("a topology of at most %d chips", allowed*chipsPerNode(d.MachineType)))
		if least > allowed {
			d.lower(allowed)
		}
		return
	case least > allowed:
		least = allowed
		d.lower(allowed)
	}
	if d.Affinity.Type == specific {
		d.keepUpgradable(bounds, max(least, min(least, 1)*sliceNodes(&d.consumer)))
	}
}

// keepUpgradable lets the draft, at a minimum size, and the pools beside it upgrade in the room that is left.
func (d *draft) keepUpgradable(bounds []bound, least int64) {
	own, rooms := int64(1<<62), map[*claim]int64{}
	var others []*claim
	for _, b := range bounds {
		room := b.slack/b.perNode - least*b.zones
		if b.zones > 0 || spread(&d.consumer) {
			own = min(own, room)
		}
		for _, c := range b.relieved {
			if known, seen := rooms[c]; c.consumer != d.was && (!seen || room < known) {
				rooms[c], others = room, append(others, c)
			}
		}
	}
	changes, _ := keepUpgradable(d.p, others, func(c *claim) int64 { return rooms[c] })
	d.others = append(d.others, changes...)
	blocked := upgradeNodes(&d.consumer, least) > own
	if blocked {
		for _, e := range unblock(d.pool) {
			d.edit(e)
		}
	}
	if blocked || changes != nil {
		d.costs = append(d.costs, oneAtATime)
	}
}

func (d *draft) lower(nodes int64) {
	if d.shrinks = true; nodes == 0 {
		d.instead = "The reservation has no room left for the pool. Make room in it, or name another, before you change the pool."
	}
	switch a := d.pool.Autoscaling; {
	case a == nil:
		d.set("nodeCount", audit.Number(nodes))
	case a.Total:
		d.set("autoscaling.totalMinNodeCount", audit.Number(nodes))
	default:
		d.set("autoscaling.minNodeCount", audit.Number(nodes))
	}
	d.cost("This leaves the pool sure of only %s%s, which is all that there is room for.", counted(nodes, "node"), inEachZone(&d.consumer))
}

func inEachZone(who *consumer) string {
	if len(who.Zones) > 1 && !spread(who) {
		return " in each zone"
	}
	return ""
}

const oneAtATime = "Upgrades then take one node down at a time."

// unblock returns the edits that let a pool upgrade without a spare machine.
func unblock(pool *audit.Pool) (edits []audit.Edit) {
	if pool.Upgrade.Strategy != "SURGE" {
		edits = append(edits, advice.Set("upgradeSettings.strategy", audit.Text("SURGE")))
	}
	return append(edits, advice.Set("upgradeSettings.maxUnavailable", audit.Number(1)))
}

// maxUnblocked is how many pools one remedy edits. Beyond that, a spare machine is simpler.
const maxUnblocked = 3

// keepUpgradable is for claims that a remedy leaves without a spare machine. It returns the changes that let their
// pools upgrade all the same or, if there would be too many, how many spare machines they need.
func keepUpgradable(p *audit.Pass, claims []*claim, room func(*claim) int64) (changes []audit.Change, spare int64) {
	seen := map[*consumer]bool{}
	for _, c := range claims {
		if n := c.upgradeNodes(p); n > room(c) && !seen[c.consumer] {
			seen[c.consumer], spare = true, max(spare, n)
			changes = append(changes, audit.Change{Resource: c.consumer.Resource, Edits: unblock(c.consumer.pool)})
		}
	}
	if len(changes) > maxUnblocked {
		return nil, spare
	}
	slices.SortFunc(changes, func(a, b audit.Change) int { return cmp.Compare(a.Resource, b.Resource) })
	return changes, 0
}
