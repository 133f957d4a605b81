package export

import (
	"cmp"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// asset reads one asset of a Cloud Asset export. Exports lag and can be filtered, so they prove no absence.
func (e *Reader) asset(o object) error {
	e.recognised = true
	name := o.text("name")
	data := e.inside(o.get("resource")).get("data")
	if cmp.Or(o.text("assetType"), o.text("asset_type")) == "cloudresourcemanager.googleapis.com/Project" && data.value != nil {
		return e.project(data.offset)
	}
	k := resource.ByLink(name)
	if k == nil || !strings.HasPrefix(name, "//"+k.Service+"/") {
		return nil
	}
	if data.value.Kind() != '{' {
		return e.place(o.offset).Errorf("expected the asset's resource.data; export or list assets with --content-type=resource")
	}
	if ancestors := valueOf[[]string](o.get("ancestors")); len(ancestors) > 0 {
		p := audit.Project{ID: audit.ParseName(name).Project, Number: strings.TrimPrefix(ancestors[0], "projects/")}
		if audit.IsProjectID(p.ID) && audit.IsProjectNumber(p.Number) {
			e.Projects = append(e.Projects, p)
		}
	}
	return e.resource(k, data.offset, name, nil)
}
