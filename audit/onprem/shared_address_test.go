package onprem

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/netip"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestSharedAddress(t *testing.T) {
	const vip = "twin loadBalancer.vipConfig.controlPlaneVip 10.20.0.9"
	sameVIP := func(edit func(fixture, *audit.OnPremCluster)) func(fixture) {
		return func(s fixture) {
			twin := s.addNeighbour("twin", "10.21.0")
			twin.LoadBalancer.ControlPlaneVIP = "10.20.0.9"
			edit(s, twin)
		}
	}
	runCases(t, sharedAddress, []ruleCase{
		{name: "control plane VIP", edit: sameVIP(func(fixture, *audit.OnPremCluster) {}), want: []string{vip}, says: "recreate"},
		{name: "another admin cluster", edit: sameVIP(func(_ fixture, twin *audit.OnPremCluster) { twin.AdminMembership += "2" })},
		{name: "no admin cluster given", edit: sameVIP(func(s fixture, twin *audit.OnPremCluster) { twin.AdminMembership, s.cluster.AdminMembership = "", "" })},
		{name: "admin cluster by project number", edit: sameVIP(func(s fixture, twin *audit.OnPremCluster) {
			s.Projects, twin.AdminMembership = []audit.Project{{ID: "retail", Number: "77"}}, "projects/77/locations/global/memberships/hq"
		}), want: []string{vip}},
		{name: "only ranges and servers", edit: func(s fixture) { s.addNeighbour("twin", "10.21.0") }},
		{name: "everything", edit: func(s fixture) { s.addNeighbour("twin", "10.20.0") },
			want: []string{"twin networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips.ip 10.20.0.4"}, says: "(and 5 more) of cluster twin"},
		{name: "a pool holds a neighbour's machine", bareMetal: true, edit: func(s fixture) {
			s.addNeighbour("twin", "10.21.0").LoadBalancer.AddressPools[0].Addresses[0] = "10.20.0.33/32"
		},
			want: []string{"twin " + entriesField + " 10.20.0.33/32"}, says: "of node pool store/tills"},
		{name: "the admin cluster's VIP", edit: func(s fixture) { s.addAdminNeighbour("10.21.0").LoadBalancer.ControlPlaneVIP = "10.20.0.9" },
			want: []string{"store loadBalancer.vipConfig.controlPlaneVip 10.20.0.9"}},
		{name: "being deleted", edit: sameVIP(func(_ fixture, twin *audit.OnPremCluster) { twin.State = "STOPPING" })},
		{name: "admin cluster unknown", edit: sameVIP(func(s fixture, _ *audit.OnPremCluster) { s.cluster.Unknown = audit.OnPremAdminMembership }), skipped: []string{"store"}},
		{name: "a neighbour's VIPs unknown", edit: func(s fixture) { s.addNeighbour("twin", "10.21.0").Unknown = audit.OnPremVIPs }, skipped: []string{"store"}},
		{name: "a neighbour may be unlisted", edit: func(s fixture) {
			list := audit.Source{Kind: audit.VMwareClusters, Project: "retail"}
			s.MarkRead(list, audit.Gap{Source: list, Location: "us-west1", Transient: true})
		}, skipped: []string{"store"}},
	})
}

func TestSharingAgreesWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		s := crowdedSite(rng, audit.BareMetal)
		s.OnPremPools = nil
		users, pairs, want := map[netip.Addr][]string{}, map[[2]string]bool{}, map[string]bool{}
		for _, resource := range s.OnPremClusters {
			c := cluster{addresses: clusterAddresses(resource)}
			for _, a := range c.addressesOf(ownedRoles...) {
				for _, ip := range eachIP(a.span) {
					for _, other := range users[ip] {
						if other != a.resource {
							pairs[[2]string{max(other, a.resource), min(other, a.resource)}], want[other], want[a.resource] = true, true, true
						}
					}
					users[ip] = append(users[ip], a.resource)
				}
			}
		}
		got := map[string]bool{}
		for _, f := range audit.Evaluate(s.Inventory, []*audit.Rule{sharedAddress}).Findings {
			if got[f.Resource], got[f.Related] = true, true; !pairs[[2]string{f.Resource, f.Related}] {
				t.Fatalf("false alarm: %s", f.Message)
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("findings name %v, want %v", got, want)
		}
	}
}

// chainOf returns n clusters of one admin cluster, each with addresses of its own or all with the same.
func chainOf(n int, same bool) fixture {
	s := newFixture(audit.VMware)
	for i := 1; i < n; i++ {
		net := fmt.Sprintf("10.%d.%d", 21+i/256, i%256)
		if same {
			net = "10.20.0"
		}
		s.addNeighbour(fmt.Sprint("store-", i), net)
	}
	return s
}

func TestCopiesGiveOneFindingEach(t *testing.T) {
	s := chainOf(1000, true)
	findings := audit.Evaluate(s.Inventory, []*audit.Rule{sharedAddress}).Findings
	if len(findings) != 999 {
		t.Fatalf("%d findings, want 999", len(findings))
	}
	for _, f := range findings {
		if f.Related != s.cluster.Resource || len(f.Message) > 300 {
			t.Fatalf("%+v", f)
		}
	}
}

func BenchmarkSharedAddress(b *testing.B) {
	for _, same := range []bool{false, true} {
		for _, n := range []int{100, 1000} {
			b.Run(fmt.Sprintf("same=%t/clusters=%d", same, n), func(b *testing.B) {
				s := chainOf(n, same)
				for b.Loop() {
					audit.Evaluate(s.Inventory, []*audit.Rule{sharedAddress})
				}
			})
		}
	}
}
