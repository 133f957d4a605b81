package reservation

import (
	"fmt"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

var expiring = &audit.Rule{
	ID:       "reservation.expiring",
	Severity: audit.Warning,
	Doc:      "A reservation is not about to go away.",
	Reason: "A reservation deletes itself at its set time even while in use, and goes with its commitment. " +
		"This is reported 7 days before the first, and 60 days before a commitment ends without renewing. " +
		"In the last 24 hours it is an error if a pool still needs it, unless it is a calendar block, which cannot be extended.",
	Example: "A reservation's deleteAtTime is in three days.",
	Fix:     "Turn off auto-delete, or renew the commitment.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		if p.Inventory.Now.IsZero() {
			p.Skip("", "")
			return
		}
		for r := range reservations(p) {
			if left := r.DeleteAt.Sub(p.Inventory.Now); !r.DeleteAt.IsZero() && left <= 7*day {
				reportExpiry(p, r, left, about(r, values{"deleteAtTime", "", r.DeleteAt.Format(time.RFC3339)},
					fmt.Sprintf("The reservation deletes itself on %s, in use or not.", moment(r.DeleteAt)),
					gcloud([]string{"beta", "compute", "reservations", "update", r.Name, "--zone", r.Zone, "--project", r.Project, "--disable-auto-delete"}, nil)))
			} else if c, known := lastCommitment(p, r); !known {
				p.Skip(r.Resource, "")
			} else if left := c.End.Sub(p.Inventory.Now); !c.AutoRenew && -day < left && left <= 60*day {
				// A reservation that is still there a day after its commitment has outlived it.
				name := audit.ParseName(c.Resource)
				f := about(r, values{"commitment", "", c.End.Format(time.RFC3339)},
					fmt.Sprintf("The reservation goes with commitment %s, which ends on %s and does not renew.", name.Last(), moment(c.End)),
					gcloud([]string{"compute", "commitments", "update", name.Last(), "--region", name.Location, "--project", name.Project, "--auto-renew"}, nil))
				f.Related = c.Resource
				reportExpiry(p, r, left, f)
			}
		}
	},
}

const day = 24 * time.Hour

func reportExpiry(p *audit.Pass, r *audit.Reservation, left time.Duration, f audit.Finding) {
	calendar := slices.ContainsFunc(futuresOf(p)[place{project: r.Project, zone: r.Zone}], func(future *audit.FutureReservation) bool {
		return future.Calendar && delivers(future, r.Name)
	})
	if p.Inventory.Failed(audit.Source{Kind: audit.FutureReservations, Project: r.Project}, r.Zone) && left <= day {
		p.Skip(r.Resource, "")
		return
	}
	if calendar {
		f.Fix = "A calendar block cannot be extended: move its workloads, or request another block."
	} else if left <= day {
		l := loadsOf(p)[r]
		if !poolsKnown(p, r) || l != nil && l.tightest.need.failed {
			p.Skip(r.Resource, "")
			return
		}
		if l != nil && (l.tightest.need.n > 0 || r.InUse > 0) {
			f.Severity, f.Involves = audit.Error, zoneSet{loads: []*load{l}}.pools()
			f.Message += fmt.Sprintf(" Pools still need it: %s.", listPools(f.Involves))
		}
	}
	f.Message += " After that, pools that name it cannot start nodes."
	p.Report(f)
}

var commitmentsOf = audit.Derive(func(p *audit.Pass) map[string]audit.Commitment {
	index := map[string]audit.Commitment{}
	for _, c := range p.Inventory.Commitments {
		index[c.Resource] = c
	}
	return index
})

// lastCommitment returns the commitment that keeps the reservation longest, which is zero if it has none.
func lastCommitment(p *audit.Pass, r *audit.Reservation) (last audit.Commitment, known bool) {
	for _, name := range r.Commitments {
		// A commitment is in its reservation's project, though the link may spell that as a number.
		link := audit.ParseName(name)
		link.Project = r.Project
		p.Need(audit.Source{Kind: audit.Commitments, Project: r.Project}, link.Location)
		c, found := commitmentsOf(p)[link.Full("compute.googleapis.com")]
		if !found || c.AutoRenew {
			return c, found
		}
		if c.End.After(last.End) {
			last = c
		}
	}
	return last, true
}
