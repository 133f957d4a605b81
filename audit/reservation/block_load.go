package reservation

import (
	"cmp"
	"path"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A blockLoad is what the consumers that name a block or a sub-block ask of it, in nodes.
type blockLoad struct {
	name string
	// nodes is how many it holds, or 0 if that is not known.
	nodes  int64
	need   amount
	needOf map[*consumer]int64
	claims []*claim
	// lacking is how many nodes it is short of, beyond those that its sub-blocks are short of.
	lacking int64
	// spare is the most that one of its pools needs in order to upgrade, and has.
	spare int64
}

func (b *blockLoad) room() int64 { return b.nodes - b.need.n }

func (b *blockLoad) overbooked() bool { return b.nodes > 0 && b.room() < 0 && !b.need.failed }

// blockLoadsOf holds the load of each block and sub-block that is named, by full name. What names a sub-block counts against its block too.
// It also gives each load its blocks.
var blockLoadsOf = audit.Derive(func(p *audit.Pass) map[string]*blockLoad {
	onReservations := loadsOf(p)
	loads := map[string]*blockLoad{}
	for _, c := range fleetOf(p).claims {
		if c.ref.block == "" || !c.takesRoom || spread(c.consumer) {
			continue
		}
		list, found := c.findBlock(p)
		if found == differs {
			continue
		}
		for _, name := range c.ref.blocksIn(c.resource) {
			b := loads[name]
			if l := onReservations[c.reservation]; b == nil {
				b = emptyBlockLoad(p, name, cmp.Or(c.reservation.MachineType, c.consumer.MachineType))
				l.blockLoads = append(l.blockLoads, b)
			}
			need := c.nodes(p, b.nodes)
			need.failed = need.failed || found == unknown && p.Inventory.Failed(list, "")
			loads[name], b.need, b.needOf[c.consumer], b.claims = b, b.need.plus(need), need.n, append(b.claims, c)
		}
	}
	for name, b := range loads {
		if b.overbooked() {
			b.lacking -= b.room()
			if block, _, isSub := strings.Cut(name, "/"+string(audit.ReservationSubBlocks)+"/"); isSub {
				loads[block].lacking += b.room()
			}
		}
		for _, c := range b.claims {
			if n := c.upgradeNodes(p); n <= b.room() {
				b.spare = max(b.spare, n)
			}
		}
	}
	return loads
})

// blocks returns the loads of the reservation's blocks and sub-blocks that are named.
func (l *load) blocks(p *audit.Pass) []*blockLoad {
	blockLoadsOf(p)
	return l.blockLoads
}

// beyondBlocks returns how much of the load, in the reservation's units, its blocks have no room for.
func (l *load) beyondBlocks(p *audit.Pass) (n int64) {
	for _, b := range l.blocks(p) {
		n += max(b.lacking, 0) * b.claims[0].perNode()
	}
	return n
}

// blockLoadOf returns a block's load, which is empty if nothing names it.
func blockLoadOf(p *audit.Pass, name, machineType string) *blockLoad {
	return cmp.Or(blockLoadsOf(p)[name], emptyBlockLoad(p, name, machineType))
}

func emptyBlockLoad(p *audit.Pass, name, machineType string) *blockLoad {
	return &blockLoad{name: name, nodes: p.Inventory.BlockDetails[name].Hosts * nodesPerHost(machineType), needOf: map[*consumer]int64{}}
}

// blockLoads returns the loads of the block and the sub-block that the claim counts against.
func (c *claim) blockLoads(p *audit.Pass) (loads []*blockLoad) {
	for _, name := range c.ref.blocksIn(c.resource) {
		if b := blockLoadsOf(p)[name]; b != nil {
			if _, counts := b.needOf[c.consumer]; counts {
				loads = append(loads, b)
			}
		}
	}
	return loads
}

// blocksIn returns the full names of the block and the sub-block that the reference names in a reservation.
func (r reference) blocksIn(reservation string) (names []string) {
	if r.block != "" {
		names = append(names, reservation+"/reservationBlocks/"+r.block)
	}
	if r.subBlock != "" {
		names = append(names, names[0]+"/reservationSubBlocks/"+r.subBlock)
	}
	return names
}

// describeBlock names a block as a message does, such as "sub-block b1-s2".
func describeBlock(name string) string {
	return blockNouns[audit.Kind(path.Base(path.Dir(name)))] + " " + path.Base(name)
}
