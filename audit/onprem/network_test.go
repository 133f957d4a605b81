package onprem

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

const (
	hqMembership = "projects/retail/locations/global/memberships/hq"
	entriesField = "loadBalancer.metalLbConfig.addressPools.addresses"
)

func ipHosts(ips ...string) (hosts []audit.Host) {
	for _, ip := range ips {
		hosts = append(hosts, audit.Host{IP: ip})
	}
	return hosts
}

func withWorkerIPs(ips ...string) func(fixture) {
	return func(s fixture) { s.cluster.Network.WorkerBlocks[0].Hosts = ipHosts(ips...) }
}

func withAddressPool(entries ...string) func(fixture) {
	return func(s fixture) {
		lb := &s.cluster.LoadBalancer
		lb.AddressPools = append(lb.AddressPools, audit.AddressPool{Name: "back", Addresses: entries})
	}
}

func withUnknown(properties audit.OnPremProperty, edit func(fixture)) func(fixture) {
	return func(s fixture) { edit(s); s.cluster.Unknown = properties }
}

// addNeighbour adds a healthy cluster under the same admin cluster, whose addresses are in net, a /24 such as "10.21.0".
func (s fixture) addNeighbour(name, net string) *audit.OnPremCluster {
	c := newFixture(s.cluster.Platform).cluster
	c.Resource, c.AdminMembership, s.cluster.AdminMembership = c.Resource[:len(c.Resource)-len("store")]+name, hqMembership, hqMembership
	c.LoadBalancer.ControlPlaneVIP, c.LoadBalancer.IngressVIP = net+".9", net+".100"
	c.LoadBalancer.AddressPools[0].Addresses = []string{net + ".100-" + net + ".120"}
	if n := &c.Network; c.Platform == audit.BareMetal {
		n.ControlPlaneIPs = []string{net + ".4"}
	} else {
		n.ControlPlaneBlock.Gateway, n.ControlPlaneBlock.Hosts = net+".1", ipHosts(net+".4", net+".5", net+".6")
		n.WorkerBlocks[0].Gateway, n.WorkerBlocks[0].Hosts = net+".1", ipHosts(net+".32/29")
	}
	s.OnPremClusters = append(s.OnPremClusters, c)
	s.MarkRead(poolSource(c))
	return c
}

func (s fixture) addAdminNeighbour(net string) *audit.OnPremCluster {
	c := s.addNeighbour("zz-hq", net)
	c.Admin, c.Membership, c.AdminMembership = true, "//gkehub.googleapis.com/"+hqMembership, ""
	c.LoadBalancer.IngressVIP, c.LoadBalancer.AddressPools = "", nil
	return c
}

func TestOneNetworkCauseGivesOneFinding(t *testing.T) {
	for _, tc := range []struct {
		name string
		edit func(fixture)
		want []string
	}{
		{"malformed node", withWorkerIPs("10.20.0.32/2x"), []string{"ip-range"}},
		{"malformed pool", func(s fixture) { s.cluster.LoadBalancer.AddressPools[0].Addresses[0] = "10.20.0.120-10.20.0.100" }, []string{"ip-range"}},
		{"malformed pod range", func(s fixture) { s.cluster.Network.PodCIDRs[0] = "10.200.0.0" }, []string{"ip-range"}},
		{"malformed netmask", func(s fixture) { s.cluster.Network.ControlPlaneBlock.Netmask = "24" }, []string{"ip-range"}},
		{"everything in the pod range", func(s fixture) { s.cluster.Network.PodCIDRs[0] = "10.20.0.0/16" }, []string{"ip-overlap"}},
		{"pool in the pod range", withAddressPool("10.200.3.0/28"), []string{"ip-overlap"}},
		{"one VIP for both, in the pool", func(s fixture) { s.cluster.LoadBalancer.ControlPlaneVIP = "10.20.0.100" }, []string{"ip-overlap"}},
		{"ingress VIP on a node", func(s fixture) { s.cluster.LoadBalancer.IngressVIP = "10.20.0.33" }, []string{"ip-overlap"}},
		{"node given twice", withWorkerIPs("10.20.0.32", "10.20.0.33", "10.20.0.34", "10.20.0.34"), []string{"ip-overlap"}},
		{"node on the gateway", withWorkerIPs("10.20.0.32/29", "10.20.0.1"), []string{"subnet"}},
		{"wrong gateway in both blocks", func(s fixture) {
			s.cluster.Network.WorkerBlocks[0].Gateway, s.cluster.Network.ControlPlaneBlock.Gateway = "10.2.0.1", "10.2.0.1"
		}, []string{"subnet"}},
		{"copied cluster", func(s fixture) { s.addNeighbour("twin", "10.20.0") }, []string{"shared-address"}},
		{"pool on an admin node", func(s fixture) {
			s.addAdminNeighbour("10.21.0").Network.WorkerBlocks[0] = audit.IPBlock{Netmask: "255.255.255.0", Gateway: "10.20.0.1", Hosts: ipHosts("10.20.0.100")}
		}, []string{"ip-overlap"}},
		{"two causes: a pool holds the gateway, and is shared", func(s fixture) {
			other := s.addNeighbour("twin", "10.21.0")
			other.Network.DHCP, other.Network.WorkerBlocks = true, nil
			other.LoadBalancer.AddressPools[0].Addresses = []string{"10.21.0.100/32", "10.20.0.1-10.20.0.3"}
			withAddressPool("10.20.0.1-10.20.0.3")(s)
		}, []string{"ip-overlap", "shared-address"}},
	} {
		s := newFixture(audit.VMware)
		tc.edit(s)
		var got []string
		for _, f := range audit.Evaluate(s.Inventory, append([]*audit.Rule{ipRange}, networkRules...)).Findings {
			got = append(got, f.Rule[len("onprem."):])
		}
		if slices.Sort(got); !slices.Equal(got, tc.want) {
			t.Errorf("%s: %q, want %q", tc.name, got, tc.want)
		}
	}
}

// crowdedSite returns clusters of one admin cluster that draw their addresses from the same few.
func crowdedSite(rng *rand.Rand, platform audit.Platform) fixture {
	ip := func() string { return fmt.Sprintf("10.20.0.%d", rng.IntN(256)) }
	cidr := func() string { return fmt.Sprintf("%s/%d", ip(), 28+rng.IntN(5)) }
	s := newFixture(platform)
	for i := range 3 {
		s.addNeighbour(fmt.Sprint("n", i), fmt.Sprint("10.21.", i))
	}
	for _, c := range s.OnPremClusters {
		c.LoadBalancer.ControlPlaneVIP = ip()
		c.LoadBalancer.AddressPools = append(c.LoadBalancer.AddressPools, audit.AddressPool{Name: "back", Addresses: []string{cidr(), cidr()}})
		if platform == audit.BareMetal {
			c.Network.ControlPlaneIPs = []string{ip(), ip(), ip()}
			continue
		}
		c.Network.WorkerBlocks = append(c.Network.WorkerBlocks, audit.IPBlock{Netmask: "255.255.255.128", Gateway: ip(), Hosts: ipHosts(ip(), cidr())})
	}
	second := *s.pool
	if second.Resource += "-2"; platform == audit.BareMetal {
		second.NodeIPs = []string{ip(), ip(), "10.20.0.33"}
	}
	s.OnPremPools = append(s.OnPremPools, &second)
	return s
}

func shuffleList[T any](rng *rand.Rand, list []T) {
	rng.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}

func TestOrderNeverChangesNetworkFindings(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		s := crowdedSite(rng, []audit.Platform{audit.VMware, audit.BareMetal}[i%2])
		want := audit.Evaluate(s.Inventory, networkRules).Findings
		shuffleList(rng, s.OnPremClusters)
		shuffleList(rng, s.OnPremPools)
		if got := audit.Evaluate(s.Inventory, networkRules).Findings; len(want) == 0 || !reflect.DeepEqual(got, want) {
			t.Fatalf("round %d, resources shuffled:\n%+v\nwant\n%+v", i, got, want)
		}

		for _, c := range s.OnPremClusters {
			shuffleList(rng, c.Network.ControlPlaneIPs)
			shuffleList(rng, c.Network.WorkerBlocks)
			for _, block := range c.Network.WorkerBlocks {
				shuffleList(rng, block.Hosts)
			}
			shuffleList(rng, c.LoadBalancer.AddressPools)
			for _, pool := range c.LoadBalancer.AddressPools {
				shuffleList(rng, pool.Addresses)
			}
		}
		got := audit.Evaluate(s.Inventory, networkRules).Findings
		if !slices.EqualFunc(got, want, func(a, b audit.Finding) bool {
			a.Fix = b.Fix // A command repeats lists in the order that it found them.
			return reflect.DeepEqual(a, b)
		}) {
			t.Fatalf("round %d, addresses shuffled:\n%+v\nwant\n%+v", i, got, want)
		}
	}
}

func TestNetworkSeverities(t *testing.T) {
	strayVIP := func(kind audit.BalancerKind) func(fixture) {
		return func(s fixture) {
			s.cluster.LoadBalancer.Kind, s.cluster.LoadBalancer.ControlPlaneVIP = kind, "10.30.0.9"
		}
	}
	for name, tc := range map[string]struct {
		rule *audit.Rule
		edit func(fixture)
		want audit.Severity
	}{
		"addresses short now":            {ipShortage, withWorkerIPs("10.20.0.32/31"), audit.Error},
		"addresses short at the maximum": {ipShortage, func(s fixture) { s.pool.Autoscaling = &audit.Autoscaling{Min: 3, Max: 9} }, audit.Warning},
		"pod range short now":            {cidrSize, func(s fixture) { s.pool.Replicas = new(int64(300)) }, audit.Error},
		"pod range short at the maximum": {cidrSize, func(s fixture) { s.pool.Autoscaling = &audit.Autoscaling{Min: 3, Max: 300} }, audit.Warning},
		"pool in another subnet":         {loadBalancer, withAddressPool("10.30.0.0/28"), audit.Warning},
		"bundled VIP in another subnet":  {loadBalancer, strayVIP(audit.MetalLB), audit.Error},
		"manual VIP in another subnet":   {loadBalancer, strayVIP(audit.ManualLB), audit.Warning},
	} {
		s := newFixture(audit.VMware)
		tc.edit(s)
		if got := audit.Evaluate(s.Inventory, []*audit.Rule{tc.rule}).Findings; len(got) != 1 || got[0].Severity != tc.want {
			t.Errorf("%s: %+v, want one %s", name, got, tc.want)
		}
	}
}
