package custom

import "github.com/pooldrift/pooldrift/audit"

func onPremCluster() *kind {
	type cluster = *audit.OnPremCluster
	balancers := map[audit.BalancerKind]string{
		audit.MetalLB: "metallb", audit.ManualLB: "manual", audit.F5: "f5", audit.Seesaw: "seesaw", audit.BGP: "bgp",
	}
	return &kind{
		alias: "cluster", noun: "on-prem cluster",
		subjects: func(p *audit.Pass) (all []subject) {
			for _, c := range p.Inventory.OnPremClusters {
				all = append(all, subject{c.Resource, c.Deleting(), c})
			}
			return all
		},
		fields: map[string]field{
			"name":     ofCluster(audit.OnPremName, func(c cluster) string { return audit.ParseName(c.Resource).Last() }),
			"project":  named(func(c cluster) string { return audit.ParseName(c.Resource).Project }),
			"location": named(func(c cluster) string { return audit.ParseName(c.Resource).Location }),
			"platform": always(func(c cluster) string { return string(c.Platform) }),
			"admin":    always(func(c cluster) bool { return c.Admin }),
			"state":    given(func(c cluster) string { return c.State }),
			"version": maybe(func(c cluster) (string, bool) {
				return c.Version, c.Version != "" && !c.Unknown.Has(audit.OnPremVersion)
			}),

			"advanced":                ofCluster(audit.OnPremAdvanced, func(c cluster) bool { return c.Advanced }),
			"control_plane_v2":        ofCluster(audit.OnPremControlPlaneV2, func(c cluster) bool { return c.ControlPlaneV2 }),
			"dataplane_v2":            ofCluster(audit.OnPremDataplaneV2, func(c cluster) bool { return c.DataplaneV2 }),
			"control_plane_cpus":      given(func(c cluster) int64 { return c.ControlPlane.CPUs }),
			"control_plane_memory_mb": given(func(c cluster) int64 { return c.ControlPlane.MemoryMB }),
			"control_plane_nodes": maybe(func(c cluster) (int64, bool) {
				n, property := c.ControlPlane.Replicas, audit.OnPremReplicas
				if c.Platform == audit.BareMetal {
					n, property = int64(len(c.Network.ControlPlaneIPs)), audit.OnPremControlPlaneIPs
				}
				return n, n > 0 && !c.Unknown.Has(property)
			}),

			"pod_cidrs":     ofCluster(audit.OnPremPodCIDRs, func(c cluster) []string { return c.Network.PodCIDRs }),
			"service_cidrs": ofCluster(audit.OnPremServiceCIDRs, func(c cluster) []string { return c.Network.ServiceCIDRs }),
			"dhcp":          ofCluster(audit.OnPremNodeIPs, func(c cluster) bool { return c.Network.DHCP }),
			"dns_servers":   ofCluster(audit.OnPremHostConfig, func(c cluster) []string { return c.Network.DNSServers }),
			"ntp_servers":   ofCluster(audit.OnPremHostConfig, func(c cluster) []string { return c.Network.NTPServers }),

			"load_balancer":     ofCluster(audit.OnPremLoadBalancer, func(c cluster) string { return balancers[c.LoadBalancer.Kind] }),
			"control_plane_vip": ofCluster(audit.OnPremVIPs, func(c cluster) string { return c.LoadBalancer.ControlPlaneVIP }),
			"ingress_vip":       ofCluster(audit.OnPremVIPs, func(c cluster) string { return c.LoadBalancer.IngressVIP }),
			"admin_users":       ofCluster(audit.OnPremUsers, func(c cluster) []string { return c.AdminUsers }),
		},
	}
}

func ofCluster[V value](property audit.OnPremProperty, get func(*audit.OnPremCluster) V) field {
	return maybe(func(c *audit.OnPremCluster) (V, bool) { return get(c), !c.Unknown.Has(property) })
}
