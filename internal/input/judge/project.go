package judge

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

// AssumeProject says where to look for the reservations of pools and ComputeClasses that the files give no project for: in the
// one project that holds a reservation of that name or, failing that, in the scope if it is one project. They keep their names.
func AssumeProject(c *input.Contents, scope string) {
	// assume returns the project, or [audit.Unnamed] if none can be assumed.
	assume := func(fullName, name string, affinity audit.Affinity, byHolder bool) string {
		if len(affinity.Values) != 1 || c.Unchanged[fullName] {
			return audit.Unnamed
		}
		project, holders := scope, holdersOf(c, affinity.Values[0])
		if byHolder && len(holders) == 1 {
			project = holders[0]
		}
		if !audit.IsProjectID(project) || slices.Contains(holders, audit.Unnamed) {
			return audit.Unnamed
		}
		delete(c.Read, audit.Source{Kind: audit.Reservations, Project: audit.Unnamed, Name: fullName})
		c.Note(c.PlaceOf(audit.Finding{Resource: fullName}), "%s has no project in the files, and is taken to be in %s", name, project)
		return project
	}
	for _, pool := range c.Pools {
		if pool.Project != audit.Unnamed {
			continue
		}
		project := assume(pool.Resource, pool.Name, pool.Affinity, true)
		// An export may hold the same pool under its full name, and its nodes must not count twice.
		if project != audit.Unnamed && slices.ContainsFunc(c.Pools, func(p *audit.Pool) bool { return p.Project == project && p.Name == pool.Name }) {
			pool.Unknown |= audit.PropertySize
		}
		pool.Project = project
	}
	for _, class := range c.ComputeClasses {
		for i, priority := range class.Priorities {
			if priority.Project == audit.Unnamed { // Its reader has weighed the holders already.
				class.Priorities[i].Project = assume(priority.Resource, class.Name, priority.Affinity, false)
			}
		}
	}
}

// holdersOf returns the projects that hold a reservation of a name.
func holdersOf(c *input.Contents, name string) (projects []string) {
	for _, r := range c.Reservations {
		if r.Name == name && !slices.Contains(projects, r.Project) {
			projects = append(projects, r.Project)
		}
	}
	return projects
}
