package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

var notShared = &audit.Rule{
	ID:       "reservation.not-shared",
	Severity: audit.Error,
	Doc:      "A reservation of another project is shared with the pool's project.",
	Reason: "Only the owner and the projects that it lists, by id or by number, can consume a reservation. " +
		"One shared with the whole organisation is fine. One that comes back without its list of projects is not judged.",
	Example: "A pool in ml-prod names projects/capacity-hub/reservations/h100, which is shared with ml-dev only.",
	Fix:     "Add the project to the reservation's consumers. A local reservation must be recreated as a shared one.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, 0) {
			shared, known := sharedWith(p, c.reservation, c.consumer.Project)
			if !known {
				c.skip(p)
			} else if !shared {
				p.Report(c.notShared())
			}
		}
	},
}

// sharedWith reports whether the project may consume the reservation.
func sharedWith(p *audit.Pass, r *audit.Reservation, project string) (shared, known bool) {
	switch {
	case r.Project == project:
		return true, true
	case r.Unknown.Has(audit.PropertySharing) || project == audit.Unnamed:
		return false, false
	case !r.Sharing.Shared():
		return false, true
	case r.Sharing.Type == "ORGANIZATION" || slices.Contains(r.Sharing.Projects, project):
		return true, true
	case r.Sharing.Type != "SPECIFIC_PROJECTS" || len(r.Sharing.Projects) == 0:
		return false, false
	case !slices.ContainsFunc(r.Sharing.Projects, audit.IsProjectNumber):
		return false, true
	}
	p.Need(audit.Source{Kind: audit.Projects, Project: project}, "")
	number, known := fleetOf(p).numbers[project]
	return slices.Contains(r.Sharing.Projects, number), known
}

func (c *claim) notShared() audit.Finding {
	project := c.consumer.Project
	fix := changeReservation("update", c.reservation, "--add-share-with", project)
	sharing := "is shared only with " + abridge(c.reservation.Sharing.Projects)
	if !c.reservation.Sharing.Shared() {
		sharing = "is not shared"
		fix = "Recreate the reservation with --share-setting projects --share-with " + quote(project) + "; a local one cannot be made shared."
	}
	return c.finding(values{"shareSettings.projectMap", "shared with " + project, "not shared with " + project},
		fmt.Sprintf("The pool is in project %s, but %s %s. %s", project, c, sharing, willFail), fix)
}
