package manifest

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
)

// A class is a ComputeClass that waits for the other inputs to show which project it is for.
type class struct {
	file, name string
	node       *yaml.Node
	demands    []demand
}

// A demand is one priority's use of one reservation.
type demand struct {
	asked    audit.Priority
	entry    located[specificReservation]
	priority *yaml.Node
}

// takesAny reports whether the priority names no reservation, and need not.
func (d demand) takesAny() bool {
	return d.entry.node == d.priority && d.asked.Affinity.Type != "SPECIFIC_RESERVATION"
}

// key is what the priority goes by in its class. No reservation's name holds a tilde.
func (d demand) key() string {
	if d.takesAny() {
		return "~any"
	}
	return segment(d.entry.value.Name)
}

// settings returns where the priority's settings are written.
func (d demand) settings(file string, class *yaml.Node) map[string]input.Place {
	places := map[string]input.Place{}
	add := func(name string, in *yaml.Node, path string) {
		if key, _ := entry(in, path); key != nil {
			places[name] = placeOf(file, key)
		}
	}
	for _, name := range advice.Class.Names() {
		if path, ok := strings.CutPrefix(name, "reservations.specific."); ok {
			places[name] = placeOf(file, d.entry.node)
			add(name, d.entry.node, path)
			continue
		}
		top, _, _ := strings.Cut(name, ".")
		if _, found := places[top]; !found {
			places[top] = placeOf(file, d.priority)
			add(top, d.priority, top)
		}
		add(name, d.priority, name)
		add(name, class, "spec."+name)
	}
	return places
}

var priorityFields = []spelling{
	{"config.machineType", "minCores"},
	{"config.machineType", "tpu"},
	{"config.machineType", "machineFamily"},
	{"config.machineType", "machineType"},
	{"config.accelerators", "gpu"},
	{"config.localSsdCount", "storage.localSSDCount"},
	{"config.minCpuPlatform", "minCpuPlatform"},
	{"config.reservationAffinity.consumeReservationType", "reservations.affinity"},
	{"location.zones", "location.zones"},
	{"placementPolicy.policyName", "placement.policyName"},
	{"placementPolicy.tpuTopology", "tpu.topology"},
}

// settle adds the class to the inventory.
func (c *class) settle(all *input.Contents) error {
	uses := map[string]int{}
	for _, d := range c.demands {
		uses[d.key()]++
	}
	class, clusters := audit.ComputeClass{Name: c.name}, clusterProjects(all)
	for _, d := range c.demands {
		// A priority has no name, and its position must not reach a finding's id. It goes by its reservation or, if that is not enough, by all that it says.
		key := d.key()
		if p := d.asked; uses[d.key()] > 1 {
			sum := sha256.Sum256(fmt.Append(nil, p.MachineType, p.Accelerators, p.NVMeDisks, p.MinCPUPlatform, p.PlacementPolicy, p.Family, p.MinCores,
				p.Affinity.Type, p.Affinity.Values, p.Zones, p.TPUTopology, p.Spot, p.FlexStart))
			key += fmt.Sprintf("~%x", sum[:3])
		}
		for _, project := range c.projectsFor(all, clusters, d.entry.value) {
			asked := d.asked
			asked.Project, asked.Resource = project, audit.PriorityName(project, segment(c.name), key)
			class.Priorities = append(class.Priorities, asked)
			all.Declare(asked.Resource, placeOf(c.file, d.entry.node), input.Origin{Dialect: advice.Class, Settings: d.settings(c.file, c.node)})
			locate(all, asked.Resource, c.file, d.priority, priorityFields)
			if project == audit.Unnamed && d.entry.value.Project == "" && !d.takesAny() {
				source := audit.Source{Kind: audit.Reservations, Project: project, Name: asked.Resource}
				all.MarkRead(source, audit.Gap{
					Source: source,
					Cause:  fmt.Sprintf("no input holds reservation %s or shows which project ComputeClass %s is for", d.entry.value.Name, c.name),
					Fix:    "Add the output of: gcloud compute reservations list --project PROJECT --format json",
				})
			}
		}
	}
	if class.Priorities != nil {
		all.ComputeClasses = append(all.ComputeClasses, class)
	}
	return nil
}

// clusterProjects returns the projects in which the inputs show node pools.
func clusterProjects(all *input.Contents) []string {
	projects := map[string]bool{}
	for _, pool := range all.Pools {
		if pool.Project != audit.Unnamed && !all.Context[pool.Project] {
			projects[pool.Project] = true
		}
	}
	return slices.Sorted(maps.Keys(projects))
}

// projectsFor returns the projects in which to judge a demand. A bare name means the cluster's own project, so
// a project that holds the name stands for that. Where nothing points to one project, the result is [audit.Unnamed].
func (c *class) projectsFor(all *input.Contents, clusters []string, wanted specificReservation) []string {
	if len(clusters) == 1 {
		return clusters
	}
	holders, owners := map[string]bool{}, map[string]bool{}
	for _, r := range all.Reservations {
		owners[r.Project] = true
		if r.Name == wanted.Name && (len(clusters) == 0 || slices.Contains(clusters, r.Project)) {
			holders[r.Project] = true
		}
	}
	// The reservations of a project that the class spells out are there for that reason, and say nothing of the cluster's.
	for _, d := range c.demands {
		delete(owners, d.entry.value.Project)
	}
	switch {
	case wanted.Project != "":
	case len(holders) > 0:
		return slices.Sorted(maps.Keys(holders))
	case len(clusters) == 0 && len(owners) == 1:
		return slices.Collect(maps.Keys(owners))
	}
	return []string{audit.Unnamed}
}
