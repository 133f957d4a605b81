package tfplan

import (
	"maps"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var oceanGroupKind = &kind{name: oceanGroupName, add: addOceanGroup}

func oceanGroupName(r *instance) string {
	return audit.OceanGroupName(r.attrs.text("ocean_id"), r.ownName())
}

// storedAsZero are the numbers for which a state writes 0, a value that Spot never takes, when they are left out.
var storedAsZero = map[string]bool{
	"os_disk_size_gb": true, "linux_os_config.sysctls.vm_max_map_count": true, "update_policy.roll_config.batch_min_healthy_percentage": true,
}

func addOceanGroup(rd *reading, r *instance) error {
	const unset = -1.0 // The provider's default for a number.
	for _, headroom := range r.attrs.blocks("headrooms") {
		maps.DeleteFunc(headroom, func(_ string, value any) bool { return value == unset })
	}
	shaped := object{}
	var unknown []string
	for _, f := range advice.OceanAttributes {
		if r.lacks(f.Name) {
			unknown = append(unknown, f.Field)
		}
		value := r.attrs.get(f.Name)
		if leftOut := value == nil || value == unset || value == 0.0 && storedAsZero[f.Name] && !r.created; !leftOut {
			nest(shaped, strings.ToLower(f.Field), value)
		}
	}
	var api resource.OceanGroup
	if err := decode(shaped, &api); err != nil {
		return err
	}
	api.ID, api.OceanID, api.Name = r.attrs.text("id"), r.attrs.text("ocean_id"), r.ownName()
	group := api.Group(audit.Unnamed, resource.OceanSettings{})
	group.Unknown = unknown
	rd.OceanGroups = append(rd.OceanGroups, group)
	rd.declare(group.Resource, r)
	return nil
}

// nest sets the value at a dotted path, making the objects on the way.
func nest(fields map[string]any, path string, value any) {
	key, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		fields[key] = value
		return
	}
	inner, ok := fields[key].(map[string]any)
	if !ok {
		inner = map[string]any{}
		fields[key] = inner
	}
	nest(inner, rest, value)
}
