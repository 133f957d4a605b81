package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestControlPlane(t *testing.T) {
	const block = "store networkConfig.controlPlaneV2Config.controlPlaneIpBlock"
	single := func(version string, advanced bool) func(fixture) {
		return func(s fixture) {
			b := s.cluster.Network.ControlPlaneBlock
			s.cluster.Version, s.cluster.Advanced, s.cluster.ControlPlane.Replicas, b.Hosts = version+".0-gke.1", advanced, 1, b.Hosts[:1]
		}
	}
	legacy := func(version string, edit func(c *audit.OnPremCluster)) func(fixture) {
		return func(s fixture) {
			s.cluster.Version, s.cluster.ControlPlaneV2, s.cluster.Network.ControlPlaneBlock = version+".0-gke.1", false, nil
			edit(s.cluster)
		}
	}
	hosts := func(ips ...string) func(fixture) {
		return func(s fixture) {
			b := s.cluster.Network.ControlPlaneBlock
			b.Hosts = nil
			for _, ip := range ips {
				b.Hosts = append(b.Hosts, audit.Host{IP: ip})
			}
		}
	}
	noDataplane := func(c *audit.OnPremCluster) { c.DataplaneV2 = false }
	store, dataplane := []string{"store"}, []string{"store dataplaneV2.dataplaneV2Enabled false"}
	runCases(t, controlPlaneRule, []ruleCase{
		{name: "five replicas are one finding", edit: func(s fixture) { s.cluster.ControlPlane.Replicas = 5 }, want: []string{"store controlPlaneNode.replicas 5"}, skipped: store, says: "so recreate the cluster"},
		{name: "one replica in 1.33", edit: single("1.33", false)},
		{name: "one replica in 1.34", edit: single("1.34", false), want: []string{"store controlPlaneNode.replicas 1"}, skipped: store},
		{name: "one replica, advanced", edit: single("1.32", true), want: []string{"store controlPlaneNode.replicas 1"}, skipped: store},
		{name: "no V2 in 1.31", edit: legacy("1.31", func(*audit.OnPremCluster) {})},
		{name: "no V2, advanced", edit: legacy("1.31", func(c *audit.OnPremCluster) { c.Advanced = true }), want: []string{"store enableControlPlaneV2 false"}},
		{name: "no V2 in 1.32 is one finding", edit: func(s fixture) { s.cluster.ControlPlaneV2 = false }, want: []string{"store enableControlPlaneV2 false"}},
		{name: "block without V2", edit: func(s fixture) { s.cluster.Version, s.cluster.ControlPlaneV2 = "1.30.0-gke.1", false }, want: []string{block + " present"}},
		{name: "no block with DHCP", edit: func(s fixture) { s.cluster.Network.DHCP, s.cluster.Network.ControlPlaneBlock = true, nil }, want: []string{block + " absent"}},
		{name: "no gateway", edit: func(s fixture) { s.cluster.Network.ControlPlaneBlock.Gateway = "" }, want: []string{block + ".gateway absent"}},
		{name: "too few addresses", edit: hosts("10.20.0.4", "10.20.0.5"), want: []string{block + ".ips 2"}, says: "3 in all, but its block holds 2"},
		{name: "too many addresses", edit: hosts("10.20.0.4/30"), want: []string{block + ".ips 4"}},
		{name: "a CIDR counts whole", edit: hosts("10.20.0.4/31", "10.20.0.6")},
		{name: "malformed address", edit: hosts("10.20.0.4", "10.20.0"), skipped: store},
		{name: "no dataplane in 1.30", edit: legacy("1.30", noDataplane)},
		{name: "no dataplane in 1.31", edit: legacy("1.31", noDataplane), want: dataplane},
		{name: "no dataplane with V2", edit: func(s fixture) { s.cluster.Version, s.cluster.DataplaneV2 = "1.29.0-gke.1", false }, want: dataplane},
		{name: "no dataplane with advanced networking", edit: legacy("1.29", func(c *audit.OnPremCluster) { c.DataplaneV2, c.AdvancedNetworking = false, true }), want: dataplane},
		{name: "F5 in 1.31", edit: func(s fixture) { s.cluster.Version, s.cluster.LoadBalancer.Kind = "1.31.0-gke.1", audit.F5 }},
		{name: "F5 in 1.32", edit: func(s fixture) { s.cluster.LoadBalancer.Kind = audit.F5 }, want: []string{"store loadBalancer f5Config"}},
		{name: "Seesaw without V2", edit: legacy("1.29", func(c *audit.OnPremCluster) { c.LoadBalancer.Kind = audit.Seesaw })},
		{name: "Seesaw with V2", edit: func(s fixture) { s.cluster.Version, s.cluster.LoadBalancer.Kind = "1.29.0-gke.1", audit.Seesaw }, want: []string{"store loadBalancer seesawConfig"}},
		{name: "dataplane unknown", edit: func(s fixture) { s.cluster.DataplaneV2, s.cluster.Unknown = false, audit.OnPremDataplaneV2 }, skipped: store},
		{name: "V2 unknown", edit: func(s fixture) { s.cluster.ControlPlaneV2, s.cluster.Unknown = false, audit.OnPremControlPlaneV2 }, skipped: store},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.cluster.ControlPlaneV2 = true, false }},
		{name: "bare metal with two nodes", bareMetal: true, edit: func(s fixture) { s.cluster.Network.ControlPlaneIPs = []string{"10.20.0.4", "10.20.0.5"} },
			want: []string{"store controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs 2"}, says: "node-ip=10.20.0.5 --control-plane-node-configs node-ip=ADDRESS"},
		{name: "bare metal in 1.34", bareMetal: true, edit: func(s fixture) { s.cluster.Version = "1.34.0" }},
		{name: "one replica moves to three in place", edit: single("1.34", false), want: []string{"store controlPlaneNode.replicas 1"}, skipped: store, says: "migrated in place"},
	})
}
