// Package merge joins what several files hold, and keeps one copy of each resource.
package merge

import (
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

// A rank orders the copies of a resource. Of equal ones, the last given wins.
type rank int

const (
	unchanged rank = iota + 1
	withoutCluster
	observed
	applied
	planned
)

// A merger picks one copy of each resource.
type merger struct {
	parts   []*input.Contents
	deleted map[string]bool
	// owners holds the part whose copy of a resource won.
	owners map[string]*input.Contents
}

// Contents joins what several files hold, which it uses up.
func Contents(parts ...*input.Contents) *input.Contents {
	all := &input.Contents{Planned: map[string]bool{}, Unchanged: map[string]bool{}}
	m := merger{parts: parts, deleted: map[string]bool{}}
	ids, places := projectIDs(parts), 0
	for _, p := range parts {
		ids.respell(p)
		places += len(p.Places)
		for _, name := range p.Deleted {
			m.deleted[name] = true
		}
	}
	m.owners, all.Places = make(map[string]*input.Contents, places), make(map[input.Spot]input.Place, places)
	pick(&m, func(p *input.Contents) *[]*audit.Pool { return &p.Pools }, func(r *audit.Pool) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.Reservation { return &p.Reservations }, func(r *audit.Reservation) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.FutureReservation { return &p.FutureReservations }, func(r *audit.FutureReservation) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.OnPremCluster { return &p.OnPremClusters }, func(r *audit.OnPremCluster) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.OnPremPool { return &p.OnPremPools }, func(r *audit.OnPremPool) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.OceanGroup { return &p.OceanGroups }, func(r *audit.OceanGroup) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]*audit.TrainingDeployment { return &p.Training.Deployments }, func(r *audit.TrainingDeployment) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]audit.Commitment { return &p.Commitments }, func(r audit.Commitment) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]audit.InstanceGroup { return &p.InstanceGroups }, func(r audit.InstanceGroup) string { return r.Resource })
	pick(&m, func(p *input.Contents) *[]audit.MachineType { return &p.MachineTypes }, func(r audit.MachineType) string { return r.Name })
	pick(&m, func(p *input.Contents) *[]audit.Project { return &p.Projects }, func(r audit.Project) string { return r.Number })
	pick(&m, func(p *input.Contents) *[]string { return &p.Blocks }, func(name string) string { return name })

	for _, p := range parts {
		for source, gaps := range p.Read {
			all.AddReading(source, gaps)
		}
		p.Read = nil
		all.Add(&p.Inventory)
		if p.Now.After(all.Now) {
			all.Now = p.Now
		}
		all.Context = union(all.Context, p.Context)
		all.Notes, all.Finish = append(all.Notes, p.Notes...), append(all.Finish, p.Finish...)
		m.copyMarks(all, p)
	}
	// A project is mere context only if no file holds it for its own sake.
	if len(all.Context) > 0 {
		for name, p := range m.owners {
			if project := audit.ParseName(name).Project; !p.Context[project] {
				delete(all.Context, project)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.deleted)) {
		if m.owners[name] == nil {
			all.Deleted = append(all.Deleted, name)
		}
	}
	return all
}

// pick leaves the best copy of each resource of one type in its part, and removes all others.
func pick[T any](m *merger, list func(*input.Contents) *[]T, name func(T) string) {
	type copyOf struct {
		part  *input.Contents
		index int
		rank  rank
	}
	best := map[string]copyOf{}
	for _, p := range m.parts {
		for i, r := range *list(p) {
			pool, _ := any(r).(*audit.Pool)
			if rank := rankOf(p, name(r), pool); rank >= best[name(r)].rank && (rank == planned || !m.gone(name(r))) {
				best[name(r)] = copyOf{p, i, rank}
			}
		}
	}
	for _, p := range m.parts {
		kept := (*list(p))[:0]
		for i, r := range *list(p) {
			if b := best[name(r)]; b.part == p && b.index == i {
				kept, m.owners[name(r)] = append(kept, r), p
			}
		}
		*list(p) = kept
	}
}

func rankOf(p *input.Contents, name string, pool *audit.Pool) rank {
	switch {
	case p.Unchanged[name]:
		return unchanged
	case p.Planned[name] && p.Applied:
		return applied
	case p.Planned[name]:
		return planned
	case p.WithoutCluster[pool]:
		return withoutCluster
	}
	return observed
}

// gone reports whether a plan deletes the resource, or one that it is part of.
func (m *merger) gone(name string) bool {
	for ; len(m.deleted) > 0 && name != ""; name = name[:max(0, strings.LastIndexByte(name, '/'))] {
		if m.deleted[name] {
			return true
		}
	}
	return false
}

// copyMarks takes over what a part says of the resources whose copy it gave, and of those that no part has a copy of.
func (m *merger) copyMarks(all *input.Contents, p *input.Contents) {
	speaksFor := func(name string) bool {
		owner := m.owners[name]
		return owner == p || owner == nil && (!m.gone(name) || slices.Contains(p.Deleted, name))
	}
	for spot, at := range p.Places {
		if speaksFor(spot.Resource) {
			all.Places[spot] = at
		}
	}
	for name, is := range p.Planned {
		if is && speaksFor(name) {
			all.Planned[name] = true
		}
	}
	for name, is := range p.Unchanged {
		if is && speaksFor(name) {
			all.Unchanged[name] = true
		}
	}
}

func union[K comparable](all, more map[K]bool) map[K]bool {
	if all == nil {
		return maps.Clone(more)
	}
	maps.Copy(all, more)
	return all
}
