package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var notShared = &audit.Rule{
	ID:       "reservation.not-shared",
	Severity: audit.Error,
	Doc:      "A reservation of another project is shared with the pool's project.",
	Reason: "Only the owner and the projects that it lists, by id or by number, can consume a reservation. " +
		"One shared with the whole organisation is fine. One that comes back without its list of projects is not judged.",
	Example: "A pool in ml-prod names projects/capacity-hub/reservations/h100, which is shared with ml-dev only.",
	Fix:     "Add the project to the reservation's consumers. A local reservation, or one from a future reservation that has not ended, cannot be shared further.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		for c := range claims(p, 0) {
			shared, known := sharedWith(p, c.reservation, c.consumer.Project)
			if !known {
				c.skip(p)
			} else if !shared {
				advice.Report(p, c.notShared(p))
			}
		}
	},
}

// sharedWith reports whether the project may consume the reservation.
func sharedWith(p *audit.Pass, r *audit.Reservation, project string) (shared, known bool) {
	if r.Project != project && project != audit.Unnamed && r.Sharing.Type == "SPECIFIC_PROJECTS" && !r.Unknown.Has(audit.PropertySharing) &&
		!slices.Contains(r.Sharing.Projects, project) && slices.ContainsFunc(r.Sharing.Projects, audit.IsProjectNumber) {
		p.Need(audit.Source{Kind: audit.Projects, Project: project}, "")
	}
	return knownShare(p, r, project)
}

// needsShare reports whether the project is known to lack a share. It asks for no further reads, since it only shapes a fix.
func needsShare(p *audit.Pass, r *audit.Reservation, project string) bool {
	shared, known := knownShare(p, r, project)
	return known && !shared
}

// shareable reports whether a project can be added to the reservation's consumers.
func shareable(p *audit.Pass, r *audit.Reservation) bool {
	return r.Sharing.Type == "SPECIFIC_PROJECTS" && frozen(p, r) == nil
}

func knownShare(p *audit.Pass, r *audit.Reservation, project string) (shared, known bool) {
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
	number, known := fleetOf(p).numbers[project]
	return slices.Contains(r.Sharing.Projects, number), known
}

func (c *claim) notShared(p *audit.Pass) audit.Finding {
	project := c.consumer.Project
	remedies := remediesFor(p, c.consumer)
	if mendOf(p, c.consumer).stuck {
		remedies = advice.Say("The sharing of this reservation cannot be changed. Name another one, or run the nodes in project " + c.owner + ".")
	}
	sharing := "is shared only with " + abridge(c.reservation.Sharing.Projects)
	if !c.reservation.Sharing.Shared() {
		sharing = "is not shared"
	}
	return c.finding(values{"shareSettings.projectMap", "shared with " + project, "not shared with " + project},
		fmt.Sprintf("The pool is in project %s, but %s %s. %s", project, c, sharing, willFail), remedies)
}
