package custom

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

func nodePool() *kind {
	type pool = *audit.Pool
	return &kind{
		alias: "pool", noun: "node pool",
		subjects: func(p *audit.Pass) (all []subject) {
			for _, pool := range p.Inventory.Pools {
				all = append(all, subject{pool.Resource, pool.Status == "STOPPING", pool})
			}
			return all
		},
		fields: withMachine(func(p pool) (*audit.Machine, audit.Property) { return &p.Machine, p.Unknown }, map[string]field{
			"name":     named(func(p pool) string { return p.Name }),
			"project":  named(func(p pool) string { return p.Project }),
			"location": named(func(p pool) string { return p.Location }),
			"cluster":  named(func(p pool) string { return p.Cluster }),
			"zones":    maybe(func(p pool) ([]string, bool) { return p.Zones, zonesKnown(p) }),
			"status":   given(func(p pool) string { return p.Status }),

			"version":      given(func(p pool) string { return p.Settings.Version }),
			"image_type":   given(func(p pool) string { return strings.ToUpper(p.Settings.ImageType) }),
			"disk_type":    given(func(p pool) string { return p.Settings.DiskType }),
			"disk_size_gb": given(func(p pool) int64 { return p.Settings.DiskSizeGB }),
			"labels":       maybe(func(p pool) (map[string]string, bool) { return p.Settings.Labels, p.Settings.Labels != nil }),
			"resource_labels": maybe(func(p pool) (map[string]string, bool) {
				return p.Settings.ResourceLabels, p.Settings.ResourceLabels != nil
			}),
			"auto_upgrade": pointed(func(p pool) *bool { return p.Settings.AutoUpgrade }),
			"auto_repair":  pointed(func(p pool) *bool { return p.Settings.AutoRepair }),

			"spot":                ofPool(audit.PropertyProvisioning, func(p pool) bool { return p.Spot }),
			"preemptible":         ofPool(audit.PropertyProvisioning, func(p pool) bool { return p.Preemptible }),
			"flex_start":          ofPool(audit.PropertyProvisioning, func(p pool) bool { return p.FlexStart }),
			"queued_provisioning": ofPool(audit.PropertyProvisioning, func(p pool) bool { return p.Queued }),
			"sole_tenant":         ofPool(audit.PropertyProvisioning, func(p pool) bool { return p.SoleTenant }),
			"auto_provisioned":    always(func(p pool) bool { return p.AutoProvisioned }),
			"compact_placement":   ofPool(audit.PropertyPlacement, func(p pool) bool { return p.Compact }),
			"tpu_topology":        ofPool(audit.PropertyPlacement, func(p pool) string { return p.TPUTopology }),

			"reservation_affinity": ofPool(audit.PropertyAffinity, func(p pool) string { return p.Affinity.Type }),
			"reservations":         ofPool(audit.PropertyAffinity, func(p pool) []string { return p.Affinity.Values }),

			"autoscaling": ofPool(audit.PropertySize, func(p pool) bool { return p.Autoscaling != nil }),
			"min_nodes":   maybe(func(p pool) (int64, bool) { limits, known := poolLimits(p); return limits.Min, known }),
			"max_nodes":   maybe(func(p pool) (int64, bool) { limits, known := poolLimits(p); return limits.Max, known }),

			"upgrade_strategy": ofPool(audit.PropertyUpgrade, func(p pool) string { return p.Upgrade.Strategy }),
			"max_surge":        ofPool(audit.PropertyUpgrade, func(p pool) int64 { return p.Upgrade.MaxSurge }),
			"max_unavailable":  ofPool(audit.PropertyUpgrade, func(p pool) int64 { return p.Upgrade.MaxUnavailable }),
		}),
	}
}

func ofPool[V value](property audit.Property, get func(*audit.Pool) V) field {
	return maybe(func(p *audit.Pool) (V, bool) { return get(p), !p.Unknown.Has(property) })
}

func zonesKnown(p *audit.Pool) bool { return len(p.Zones) > 0 && !p.Unknown.Has(audit.PropertyZones) }

// poolLimits returns the fewest and the most nodes in all the pool's zones together.
func poolLimits(p *audit.Pool) (limits audit.Autoscaling, known bool) {
	switch {
	case p.Unknown.Has(audit.PropertySize), p.Autoscaling == nil && p.NodeCount == nil:
		return limits, false
	case p.Autoscaling == nil:
		limits = audit.Autoscaling{Min: *p.NodeCount, Max: *p.NodeCount}
	case p.Autoscaling.Total:
		return *p.Autoscaling, true
	default:
		limits = *p.Autoscaling
	}
	zones := int64(len(p.Zones))
	return audit.Autoscaling{Min: limits.Min * zones, Max: limits.Max * zones, Total: true}, zonesKnown(p)
}
