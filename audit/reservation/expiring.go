package reservation

import (
	"fmt"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var expiring = &audit.Rule{
	ID:       "reservation.expiring",
	Severity: audit.Warning,
	Doc:      "A reservation is not about to go away.",
	Reason: "A reservation deletes itself at its set time even while in use, and goes with a commitment for GPUs or local SSD. " +
		"This is reported 7 days before the first, and 60 days before a commitment ends without renewing. " +
		"In the last 24 hours it is an error if a pool still needs it, unless it is a calendar block, which cannot be extended. " +
		"The end of any other commitment is only info, since its reservations seem to outlive it.",
	Example: "A reservation's deleteAtTime is in three days.",
	Fix:     "If the capacity is still needed, turn off auto-delete or renew the commitment. Renewal buys another whole term.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		if p.Inventory.Now.IsZero() {
			p.Skip("", "")
			return
		}
		for r := range reservations(p) {
			if left := r.DeleteAt.Sub(p.Inventory.Now); !r.DeleteAt.IsZero() && left <= 7*day {
				reportExpiry(p, r, left, about(r, values{"deleteAtTime", "", r.DeleteAt.Format(time.RFC3339)},
					fmt.Sprintf("The reservation deletes itself on %s, in use or not.", moment(r.DeleteAt)), keepReservation(p, r)))
			} else if c, known := lastCommitment(p, r); !known {
				p.Skip(r.Resource, "")
			} else if left := c.End.Sub(p.Inventory.Now); !c.AutoRenew && -day < left && left <= 60*day {
				// A reservation that is still there a day after its commitment has outlived it.
				reportCommitment(p, r, c, left)
			}
		}
	},
}

const day = 24 * time.Hour

func keepReservation(p *audit.Pass, r *audit.Reservation) []audit.Remedy {
	if f := frozen(p, r); f != nil {
		return advice.Say(fmt.Sprintf("It comes from future reservation %s, and cannot be extended. Move its workloads, or request more capacity.", f.Name))
	}
	return []audit.Remedy{{
		Advice: "If it is needed after that, turn off its auto-delete.", Cost: "It is then billed until someone deletes it.",
		Changes: []audit.Change{{Resource: r.Resource, Edits: []audit.Edit{advice.Unset("deleteAtTime")}}},
	}}
}

func reportCommitment(p *audit.Pass, r *audit.Reservation, c audit.Commitment, left time.Duration) {
	name := audit.ParseName(c.Resource).Last()
	term := map[string]string{"TWELVE_MONTH": " of 12 months", "THIRTY_SIX_MONTH": " of 36 months"}[c.Plan]
	f := about(r, values{"commitment", "", c.End.Format(time.RFC3339)},
		fmt.Sprintf("The reservation goes with commitment %s, which ends on %s and does not renew.", name, moment(c.End)),
		[]audit.Remedy{{
			Advice: "Nothing, if it is meant to end. Otherwise renew the commitment.", Cost: "That buys another whole term" + term + ", which cannot be cancelled.",
			Changes: []audit.Change{{Resource: c.Resource, Edits: []audit.Edit{advice.Set("autoRenew", audit.Switch(true))}}},
		}})
	if f.Related = c.Resource; !c.ComputeOnly {
		reportExpiry(p, r, left, f)
		return
	}
	f.Severity = audit.Info
	f.Message = fmt.Sprintf("Commitment %s ends on %s and does not renew. It is for neither GPUs nor local SSD, so the reservation should stay, without the discount.", name, moment(c.End))
	f.Remedies = advice.Say("Nothing, if the discount is meant to end. Check afterwards that the reservation is still there.")
	advice.Report(p, f)
}

func reportExpiry(p *audit.Pass, r *audit.Reservation, left time.Duration, f audit.Finding) {
	if p.Inventory.Failed(audit.Source{Kind: audit.FutureReservations, Project: r.Project}, r.Zone) && left <= day {
		p.Skip(r.Resource, "")
		return
	}
	if future := deliveredBy(p, r); future != nil && future.Calendar {
		f.Remedies = advice.Say("A calendar block cannot be extended: move its workloads, or request another block.")
	} else if left <= day {
		loads := loadsOn(p, r)
		if !poolsKnown(p, r) || slices.ContainsFunc(loads, func(l *load) bool { return l.tightest.need.failed }) {
			p.Skip(r.Resource, "")
			return
		}
		if slices.ContainsFunc(loads, func(l *load) bool { return l.tightest.need.n > 0 || r.InUse > 0 }) {
			f.Severity, f.Involves = audit.Error, zoneSet{loads: loads}.pools()
			f.Message += fmt.Sprintf(" Pools still need it: %s.", listPools(f.Involves))
		}
	}
	f.Message += " After that, pools that name it cannot start nodes."
	advice.Report(p, f)
}

var commitmentsOf = audit.Derive(func(p *audit.Pass) map[string]audit.Commitment {
	index := map[string]audit.Commitment{}
	for _, c := range p.Inventory.Commitments {
		index[c.Resource] = c
	}
	return index
})

// commitmentOf returns a commitment that the reservation links to. It is in the reservation's project, though the link may spell that as a number.
func commitmentOf(p *audit.Pass, r *audit.Reservation, name string) (audit.Commitment, bool) {
	link := audit.ParseName(name)
	link.Project = r.Project
	c, found := commitmentsOf(p)[link.Full("compute.googleapis.com")]
	return c, found
}

// lastCommitment returns the commitment that keeps the reservation longest, which is zero if it has none.
func lastCommitment(p *audit.Pass, r *audit.Reservation) (last audit.Commitment, known bool) {
	for _, name := range r.Commitments {
		p.Need(audit.Source{Kind: audit.Commitments, Project: r.Project}, audit.ParseName(name).Location)
		c, found := commitmentOf(p, r, name)
		if !found || c.AutoRenew {
			return c, found
		}
		if c.End.After(last.End) {
			last = c
		}
	}
	return last, true
}
