package trigger

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// Route turns the work of a training resource's log entry, from any project or from the organisation, into work
// for the infra project of each deployment that its change concerns. Other work stays as it is. It calls no API.
func Route(deployments []*audit.TrainingDeployment, entry Work) (routed []Work) {
	if entry.Family != audit.Training || entry.Logged.IsZero() {
		return []Work{entry}
	}
	for _, change := range entry.Changes {
		for _, d := range deployments {
			for _, kind := range resource.Kinds {
				part, has := d.Source(kind.Name)
				concerned, certain := concerns(change.Resource, part)
				if !has || !concerned || slices.ContainsFunc(routed, func(w Work) bool { return w.Project == d.InfraProject && (w.Changes != nil || !certain) }) {
					continue
				}
				work := Work{Command: Audit, Project: d.InfraProject, Family: audit.Training, Logged: entry.Logged}
				if certain {
					work.Changes = []Change{change}
					work.Changes[0].Resource = part.Name
				}
				routed = append(slices.DeleteFunc(routed, func(w Work) bool { return w.Project == d.InfraProject }), work)
			}
		}
	}
	return routed
}

// concerns reports whether a change to a resource may have touched a part, and whether it certainly did, so that its caller can be named.
func concerns(changed string, part audit.Source) (concerned, certain bool) {
	if changed == part.Name {
		return true, true
	}
	if strings.HasPrefix(part.Name, changed+"/") {
		// A creation can be logged against the parent. Replacing a policy's access levels replaces them all.
		return true, part.Kind == audit.AccessLevels
	}
	// Buckets and service accounts have global names, and are logged without their project.
	a, b := audit.ParseName(changed), audit.ParseName(part.Name)
	if a.Path == "" || strings.Replace(changed, "/projects/"+a.Project+"/", "/projects/"+b.Project+"/", 1) != part.Name {
		return false, false
	}
	global := part.Kind == audit.Buckets || part.Kind == audit.ServiceAccounts
	// An id and a number may stand for one project.
	return global || audit.IsProjectNumber(a.Project) != audit.IsProjectNumber(b.Project), global
}
