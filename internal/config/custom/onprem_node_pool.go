package custom

import "github.com/pooldrift/pooldrift/audit"

func onPremNodePool() *kind {
	type pool = *audit.OnPremPool
	return &kind{
		alias: "pool", noun: "on-prem node pool",
		subjects: onPremPools,
		fields: map[string]field{
			"name":     ofOnPremPool(audit.OnPremName, func(p pool) string { return audit.ParseName(p.Resource).Last() }),
			"project":  named(func(p pool) string { return audit.ParseName(p.Resource).Project }),
			"location": named(func(p pool) string { return audit.ParseName(p.Resource).Location }),
			"cluster":  named(func(p pool) string { return audit.ParseName(p.Cluster).Last() }),
			"platform": always(func(p pool) string { return string(p.Platform) }),
			"state":    given(func(p pool) string { return p.State }),
			"version":  ofOnPremPool(audit.OnPremVersion, func(p pool) string { return p.Version }),
			"labels":   ofOnPremPool(audit.OnPremLabels, func(p pool) map[string]string { return p.Labels }),

			"image_type":   given(func(p pool) string { return p.ImageType }),
			"cpus":         given(func(p pool) int64 { return p.CPUs }),
			"memory_mb":    given(func(p pool) int64 { return p.MemoryMB }),
			"disk_size_gb": given(func(p pool) int64 { return p.BootDiskGB }),

			"autoscaling": ofOnPremPool(audit.OnPremAutoscaling, func(p pool) bool { return p.Autoscaling != nil }),
			"min_nodes":   maybe(func(p pool) (int64, bool) { least, _, known := onPremLimits(p); return least, known }),
			"max_nodes":   maybe(func(p pool) (int64, bool) { _, most, known := onPremLimits(p); return most, known }),
		},
	}
}

// onPremPools asks for the pools of each user cluster, which are read only on demand.
func onPremPools(p *audit.Pass) (all []subject) {
	deleting := map[string]bool{}
	for _, c := range p.Inventory.OnPremClusters {
		deleting[c.Resource] = c.Deleting()
		source := audit.Source{Kind: audit.VMwareNodePools, Project: audit.ParseName(c.Resource).Project, Name: c.Resource}
		if c.Platform == audit.BareMetal {
			source.Kind = audit.BareMetalNodePools
		}
		if !c.Admin && !c.Deleting() && p.Inventory.Audits(source.Project) {
			p.Need(source, "")
		}
	}
	for _, pool := range p.Inventory.OnPremPools {
		all = append(all, subject{pool.Resource, pool.Deleting() || deleting[pool.Cluster], pool})
	}
	return all
}

func ofOnPremPool[V value](property audit.OnPremProperty, get func(*audit.OnPremPool) V) field {
	return maybe(func(p *audit.OnPremPool) (V, bool) { return get(p), !p.Unknown.Has(property) })
}

// onPremLimits returns the fewest and the most nodes of a pool.
func onPremLimits(p *audit.OnPremPool) (least, most int64, known bool) {
	switch {
	case p.Platform == audit.BareMetal:
		n := int64(len(p.NodeIPs))
		return n, n, !p.Unknown.Has(audit.OnPremNodeIPs)
	case p.Unknown.Has(audit.OnPremAutoscaling):
	case p.Autoscaling != nil:
		return p.Autoscaling.Min, p.Autoscaling.Max, true
	case p.Replicas != nil:
		return *p.Replicas, *p.Replicas, !p.Unknown.Has(audit.OnPremReplicas)
	}
	return 0, 0, false
}
