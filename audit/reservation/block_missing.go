package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var blockMissing = &audit.Rule{
	ID:       "reservation.block-missing",
	Severity: audit.Error,
	Doc:      "The block and sub-block that a pool names exist in its reservation.",
	Reason:   "Blocks have names of their own in each zone, and get new ones when a reservation is replaced. They are read only for reservations that a pool names with a block.",
	Example:  "A pool names gb200/reservationBlocks/gb200-block-0002, and the reservation has one block.",
	Fix:      "List the blocks, and recreate the pool with one of them or with none.",
	Source:   capacityDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, 0) {
			switch lost, verdict := c.findBlock(p); verdict {
			case unknown:
				c.skip(p)
			case differs:
				list := advice.ReservationCommand("blocks list", c.resource)
				if lost.Kind == audit.ReservationSubBlocks {
					list = advice.ReservationCommand("sub-blocks list", c.resource, "--block-name", c.ref.block)
				}
				remedies := slices.Concat(remediesFor(p, c.consumer),
					advice.Run(fmt.Sprintf("Or, to keep the nodes close together, list the %ss and name one that exists.", blockNouns[lost.Kind]), list...))
				advice.Report(p, c.finding(values{valuesField, "", c.consumer.Affinity.Values[0]},
					fmt.Sprintf("The pool names %s, but %s has no such %s. %s", c.ref, c, blockNouns[lost.Kind], willFail), remedies))
			case matches, doubtful:
			}
		}
	},
}

var blockNouns = map[audit.Kind]string{audit.ReservationBlocks: "block", audit.ReservationSubBlocks: "sub-block"}

var blocksOf = audit.Derive(func(p *audit.Pass) map[string]bool {
	blocks := map[string]bool{}
	for _, name := range p.Inventory.Blocks {
		blocks[name] = true
	}
	return blocks
})

// findBlock looks for the claim's block and then its sub-block. If one is not there, it returns the list that lacks it.
func (c *claim) findBlock(p *audit.Pass) (audit.Source, verdict) {
	parent := c.resource
	for _, step := range []struct {
		kind audit.Kind
		name string
	}{{audit.ReservationBlocks, c.ref.block}, {audit.ReservationSubBlocks, c.ref.subBlock}} {
		if step.name == "" {
			break
		}
		list := audit.Source{Kind: step.kind, Project: c.owner, Name: parent}
		parent += "/" + string(step.kind) + "/" + step.name
		switch known := p.Need(list, ""); {
		case blocksOf(p)[parent]:
		case known:
			return list, differs
		default:
			return list, unknown
		}
	}
	return audit.Source{}, matches
}

// existingPart drops from a reference the block or the sub-block that one of its reservations is known to lack.
func existingPart(p *audit.Pass, ref reference, held []*audit.Reservation) reference {
	for _, r := range held {
		lacks := func(kind audit.Kind, parent, name string) bool {
			return !blocksOf(p)[name] && p.Inventory.Knows(audit.Source{Kind: kind, Project: r.Project, Name: parent}, "")
		}
		switch names := ref.blocksIn(r.Resource); {
		case len(names) > 0 && lacks(audit.ReservationBlocks, r.Resource, names[0]):
			ref.block, ref.subBlock = "", ""
		case len(names) > 1 && lacks(audit.ReservationSubBlocks, names[0], names[1]):
			ref.subBlock = ""
		}
	}
	return ref
}
