package live

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source/scope"
)

// Families returns the families that a project has targets in.
func (c *Cloud) Families(project string) []audit.Family {
	families := slices.Clone(resource.AlwaysAudited)
	for _, target := range c.configured {
		if target.Project == project {
			families = append(families, target.Family)
		}
	}
	return families
}

// Configured returns the targets that are audited only because the config names them.
func (c *Cloud) Configured() []audit.Target { return c.configured }

// configuredTargets refuses an entry that would never be audited, where the scope's own words show that.
func configuredTargets(c *config.Config, roots scope.Roots) (targets []audit.Target, _ error) {
	outside := func(project string) bool {
		return roots.Projects != nil && roots.Parents == nil && !slices.Contains(roots.Projects, project)
	}
	add := func(project string, family audit.Family) {
		if target := (audit.Target{Project: project, Family: family}); !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	for i, o := range c.Ocean {
		if outside(o.Project) {
			return nil, fmt.Errorf("ocean[%d]: project %s is not in the scope, so %s would never be audited; add it to POOLDRIFT_SCOPE (--scope)", i, o.Project, o.ID)
		}
		if slices.ContainsFunc(c.Ocean[:i], func(earlier config.Ocean) bool { return earlier.ID == o.ID }) {
			return nil, fmt.Errorf("ocean[%d]: %s is named twice; keep one entry", i, o.ID)
		}
		add(o.Project, audit.Ocean)
	}
	for i, d := range c.Training {
		if outside(d.InfraProject) {
			return nil, fmt.Errorf("training[%d].infra_project: %s is not in scope, so it would never be audited; add it to POOLDRIFT_SCOPE (--scope)", i, d.InfraProject)
		}
		add(d.InfraProject, audit.Training)
	}
	return targets, nil
}
