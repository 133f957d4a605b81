package onprem

import (
	"math/rand/v2"
	"net/netip"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestIPOverlap(t *testing.T) {
	const entry, pods = "store " + entriesField + " ", "store networkConfig.podAddressCidrBlocks "
	runCases(t, ipOverlap, []ruleCase{
		{name: "nodes in the pod range", edit: func(s fixture) { s.cluster.Network.PodCIDRs[0] = "10.20.0.0/16" }, want: []string{pods + "10.20.0.0/16"},
			says: "overlaps its control plane address 10.20.0.4 (and 5 more)"},
		{name: "services in the pod range", edit: func(s fixture) { s.cluster.Network.ServiceCIDRs[0] = "10.200.8.0/24" }, want: []string{pods + "10.200.0.0/16"}},
		{name: "only a pool in the pod range", edit: func(s fixture) { withAddressPool("10.200.3.0/28")(s); s.cluster.Version = "1.31.0-gke.1" },
			want: []string{pods + "10.200.0.0/16"}, says: "pool=back,addresses=FIRST-LAST"},
		{name: "services next to it", edit: func(s fixture) { s.cluster.Network.ServiceCIDRs[0] = "10.201.0.0/24" }},
		{name: "vCenter in the service range", edit: func(s fixture) { s.cluster.Network.VCenter = "10.100.0.7" }, want: []string{"store networkConfig.serviceAddressCidrBlocks 10.100.0.0/22"}},
		{name: "pool holds nodes", edit: withAddressPool("10.20.0.38-10.20.0.50"), want: []string{entry + "10.20.0.38-10.20.0.50"}, says: "so recreate the cluster"},
		{name: "pool starts just after them", edit: withAddressPool("10.20.0.40-10.20.0.99")},
		{name: "pool that only sorts around a node as text", edit: func(s fixture) { withWorkerIPs("10.20.0.2")(s); withAddressPool("10.20.0.15-10.20.0.27")(s) }},
		{name: "pool holds the gateway", edit: func(s fixture) { withAddressPool("10.20.0.0/30")(s); s.cluster.Version = "1.31.0-gke.1" },
			want: []string{entry + "10.20.0.0/30"}, says: "pool=back,addresses=FIRST-LAST"},
		{name: "two pools cover one CIDR", edit: func(s fixture) { withAddressPool("10.20.0.200/30")(s); withAddressPool("10.20.0.200/30")(s) },
			want: []string{entry + "10.20.0.200/30"}, says: "its other address pool entry"},
		{name: "worker is a control plane node", edit: withWorkerIPs("10.20.0.5"), want: []string{"store " + workerBlocksField + ".ips.ip 10.20.0.5"}},
		{name: "the gateway serves names and time", edit: func(s fixture) {
			s.cluster.Network.DNSServers, s.cluster.Network.NTPServers = []string{"10.20.0.1"}, []string{"10.20.0.1"}
		}},
		{name: "machine in two pools", bareMetal: true, edit: func(s fixture) { s.pool.NodeIPs[0] = "10.20.0.4" },
			want: []string{"tills nodePoolConfig.nodeConfigs.nodeIp 10.20.0.4"}, says: "bare-metal node-pools update tills"},
		{name: "control plane VIP in a pool", bareMetal: true, edit: withAddressPool("10.20.0.9/32"), want: []string{entry + "10.20.0.9/32"}, says: "--metal-lb-address-pools"},
		{name: "BGP peers name a node", bareMetal: true, edit: func(s fixture) {
			s.cluster.LoadBalancer.BGPPeers = []audit.BGPPeer{{IP: "10.20.0.1", ControlPlaneNodes: []string{"10.20.0.4"}}}
		}},
		{name: "clusters share a pod range", edit: func(s fixture) { s.addNeighbour("depot", "10.21.0") }},
		{name: "a neighbour's nodes in the pod range", edit: func(s fixture) { s.addNeighbour("depot", "10.200.7").Network.PodCIDRs[0] = "10.210.0.0/16" },
			want: []string{pods + "10.200.0.0/16"}, says: "10.200.7.4 of cluster depot"},
		{name: "pool in the admin cluster's service range", edit: func(s fixture) {
			s.addAdminNeighbour("10.21.0").Network.ServiceCIDRs[0] = "10.110.0.0/24"
			withAddressPool("10.110.0.8/30")(s)
		}, want: []string{entry + "10.110.0.8/30"}, says: "of cluster zz-hq"},
		{name: "machines unknown", bareMetal: true, edit: func(s fixture) { s.pool.NodeIPs, s.pool.Unknown = nil, audit.OnPremNodeIPs }, skipped: []string{"store", "tills"}},
		{name: "malformed", edit: withAddressPool("10.20.0.50-10.20.0.2"), skipped: []string{"store"}},
		{name: "a pool keeps what is free of it", bareMetal: true, edit: withAddressPool("10.20.0.20-10.20.0.32"), want: []string{entry + "10.20.0.20-10.20.0.32"}, says: "pool=back,addresses=10.20.0.20-10.20.0.31"},
	})
}

func TestOverlapsAgreeWithBruteForce(t *testing.T) {
	rng, verdicts := rand.New(rand.NewPCG(5, 6)), map[bool]int{}
	for range 200 {
		for _, resource := range crowdedSite(rng, audit.BareMetal).OnPremClusters {
			c := &cluster{OnPremCluster: resource, addresses: clusterAddresses(resource)}
			used, twice := map[netip.Addr]bool{}, false
			for _, a := range c.addressesOf(poolEntry, controlPlaneVIP, controlPlaneNode) {
				for _, ip := range eachIP(a.span) {
					twice, used[ip] = twice || used[ip], true
				}
			}
			if verdicts[twice]++; (len(c.overlaps()) > 0) != twice {
				t.Fatalf("%v: overlaps = %v", c.addresses, c.overlaps())
			}
		}
	}
	if len(verdicts) != 2 {
		t.Errorf("every case had the same verdict: %v", verdicts)
	}
}
