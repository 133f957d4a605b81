package resource

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// ClusterZones returns the zones of a cluster that lists some. Those of a zonal cluster always include its own,
// which Terraform's provider leaves out of the list.
func ClusterZones(location string, listed []string) []string {
	if strings.Count(location, "-") == 2 {
		listed = append(slices.Clip(listed), location)
	}
	return sortedSet(listed)
}

// Inherit gives its cluster's zones, if those are known, to a pool that has none of its own.
func Inherit(pool *audit.Pool, clusterZones []string) {
	if pool.Unknown.Has(audit.PropertyZones) && len(clusterZones) > 0 {
		pool.Zones, pool.Unknown = clusterZones, pool.Unknown&^audit.PropertyZones
	}
}

// ForgetZones makes unknown the zones of a pool that has none of its own, so that it inherits none either.
func ForgetZones(pool *audit.Pool) {
	if pool.Unknown.Has(audit.PropertyZones) {
		pool.Zones, pool.Unknown = nil, pool.Unknown&^audit.PropertyZones
	}
}

// ClusterOf returns the full name of a pool's cluster.
func ClusterOf(pool *audit.Pool) string {
	cluster, _, _ := strings.Cut(pool.Resource, "/nodePools/")
	return cluster
}

// InheritZones is [Inherit] for each pool whose cluster is in the inventory.
func InheritZones(inv *audit.Inventory) {
	for _, pool := range inv.Pools {
		if pool.Unknown.Has(audit.PropertyZones) {
			Inherit(pool, inv.ClusterZones[ClusterOf(pool)])
		}
	}
}
