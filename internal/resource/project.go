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
