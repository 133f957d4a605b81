package judge

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

// AssumeProject says where to look for the reservations of pools that the files give no project for: in the one project
// that holds a reservation of that name or, failing that, in the scope if it is one project. The pools keep their names.
func AssumeProject(c *input.Contents, scope string) {
	for _, pool := range c.Pools {
		if pool.Project != audit.Unnamed || len(pool.Affinity.Values) != 1 || c.Unchanged[pool.Resource] {
			continue
		}
		var holders []string
		for _, r := range c.Reservations {
			if r.Name == pool.Affinity.Values[0] && !slices.Contains(holders, r.Project) {
				holders = append(holders, r.Project)
			}
		}
		project := scope
		if len(holders) == 1 && pool.Class == nil { // A class has weighed the holders already.
			project = holders[0]
		}
		if audit.IsProjectID(project) && !slices.Contains(holders, audit.Unnamed) {
			// An export may hold the same pool under its full name, and its nodes must not count twice.
			if slices.ContainsFunc(c.Pools, func(p *audit.Pool) bool { return p.Project == project && p.Name == pool.Name }) {
				pool.Unknown |= audit.PropertySize
			}
			pool.Project = project
			delete(c.Read, audit.Source{Kind: audit.Reservations, Project: audit.Unnamed, Name: pool.Resource})
			c.Note(c.PlaceOf(audit.Finding{Resource: pool.Resource}), "%s has no project in the files, and is taken to be in %s", pool.Name, project)
		}
	}
}
