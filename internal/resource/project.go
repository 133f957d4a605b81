package resource

import (
	"cmp"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A Project is a project as either version of Resource Manager describes it.
type Project struct {
	ProjectID string `json:"projectId"`
	// Version 1 has ProjectNumber. Version 3 has the number in Name.
	ProjectNumber Enum   `json:"projectNumber"`
	Name          string `json:"name"`
}

// AddTo adds the project to the inventory.
func (p *Project) AddTo(inv *audit.Inventory) {
	number := cmp.Or(string(p.ProjectNumber), strings.TrimPrefix(p.Name, "projects/"))
	if audit.IsProjectNumber(number) {
		inv.Projects = append(inv.Projects, audit.Project{ID: p.ProjectID, Number: number})
	}
}

var projects = listOf(
	func(inv *audit.Inventory) *[]audit.Project { return &inv.Projects },
	func(r audit.Project) string { return r.Number }, nil)

// ProjectIDs maps project numbers to ids. APIs answer with either, and a finding's identity must not depend on which.
type ProjectIDs map[string]string

// Of returns a project's id, if it is known.
func (ids ProjectIDs) Of(project string) string { return cmp.Or(ids[project], project) }

// In returns a resource's name with its project's id.
func (ids ProjectIDs) In(name string) string {
	number := audit.ParseName(name).Project
	if id := ids[number]; id != "" {
		return strings.Replace(name, "projects/"+number, "projects/"+id, 1)
	}
	return name
}

// InAll respells names in place.
func (ids ProjectIDs) InAll(names []string) {
	for i, name := range names {
		names[i] = ids.In(name)
	}
}
