package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

// ids maps project numbers to ids. APIs answer with either, and a finding's identity must not depend on which.
type ids map[string]string

func projectIDs(parts []*input.Contents) ids {
	known := ids{}
	for _, p := range parts {
		for _, project := range p.Projects {
			if audit.IsProjectID(project.ID) {
				known[project.Number] = project.ID
			}
		}
	}
	// A pool's instance groups are in its own project, and Compute Engine spells that by id.
	for _, p := range parts {
		for _, pool := range p.Pools {
			if len(pool.InstanceGroups) == 0 || !audit.IsProjectNumber(pool.Project) || known[pool.Project] != "" {
				continue
			}
			if id := audit.ParseName(pool.InstanceGroups[0]).Project; audit.IsProjectID(id) {
				known[pool.Project] = id
				p.Projects = append(p.Projects, audit.Project{ID: id, Number: pool.Project})
			}
		}
	}
	return known
}

func (known ids) project(project string) string { return cmp.Or(known[project], project) }

func (known ids) name(name string) string {
	number := audit.ParseName(name).Project
	if id := known[number]; id != "" {
		return strings.Replace(name, "projects/"+number, "projects/"+id, 1)
	}
	return name
}

func (known ids) names(names []string) {
	for i, name := range names {
		names[i] = known.name(name)
	}
}

func (known ids) source(s audit.Source) audit.Source {
	return audit.Source{Kind: s.Kind, Project: known.project(s.Project), Name: known.name(s.Name)}
}

// respell puts ids in the names of resources. What users wrote, such as an affinity's values, stays: rules resolve that.
func (known ids) respell(c *input.Contents) {
	if len(known) == 0 {
		return
	}
	for _, r := range c.Pools {
		r.Resource, r.Project = known.name(r.Resource), known.project(r.Project)
		known.names(r.InstanceGroups)
	}
	for _, r := range c.Reservations {
		r.Resource, r.Project = known.name(r.Resource), known.project(r.Project)
		known.names(r.Commitments)
	}
	for _, r := range c.FutureReservations {
		r.Resource, r.Project = known.name(r.Resource), known.project(r.Project)
	}
	for i, r := range c.Commitments {
		c.Commitments[i].Resource = known.name(r.Resource)
	}
	for i, r := range c.InstanceGroups {
		c.InstanceGroups[i].Resource = known.name(r.Resource)
	}
	for _, r := range c.OnPremClusters {
		r.Resource = known.name(r.Resource)
	}
	for _, r := range c.OnPremPools {
		r.Resource, r.Cluster = known.name(r.Resource), known.name(r.Cluster)
	}
	for _, call := range c.ModuleCalls {
		if strings.HasPrefix(call.Resource, "//"+audit.OnPremService) {
			call.Resource = known.name(call.Resource)
		}
	}
	known.names(c.Blocks)
	known.names(c.Deleted)
	rekey(c.ClusterZones, known.name)
	rekey(c.Planned, known.name)
	rekey(c.Unchanged, known.name)
	rekey(c.Context, known.project)
	rekey(c.Places, func(s input.Spot) input.Spot { return input.Spot{Resource: known.name(s.Resource), Field: s.Field} })
	for _, source := range slices.Collect(maps.Keys(c.Read)) {
		if respelled := known.source(source); respelled != source {
			gaps := c.Read[source]
			for i := range gaps {
				gaps[i].Source = respelled
			}
			delete(c.Read, source)
			c.AddReading(respelled, gaps)
		}
	}
}

// rekey renames keys in place, which is safe because a respelled key respells to itself.
func rekey[K comparable, V any](m map[K]V, respell func(K) K) {
	for key, value := range m {
		if respelled := respell(key); respelled != key {
			delete(m, key)
			m[respelled] = value
		}
	}
}
