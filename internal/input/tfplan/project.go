package tfplan

import "github.com/pooldrift/pooldrift/internal/resource"

var projectKind = &kind{add: func(rd *reading, r *instance) error {
	if id := lastSegment(r.attrs.text("project_id")); id != "" {
		(&resource.Project{ProjectID: id, ProjectNumber: resource.Enum(r.attrs.text("number"))}).AddTo(&rd.Inventory)
	}
	return nil
}}
