package onprem

import (
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

// A fixture is a healthy cluster with one pool, for a case to break.
type fixture struct {
	*audit.Inventory
	cluster *audit.OnPremCluster
	pool    *audit.OnPremPool
}

const sitePrefix = "//gkeonprem.googleapis.com/projects/retail/locations/europe-west1/"

func newFixture(platform audit.Platform) fixture {
	c := &audit.OnPremCluster{
		Platform: platform,
		Network:  audit.Network{PodCIDRs: []string{"10.200.0.0/16"}, ServiceCIDRs: []string{"10.100.0.0/22"}},
		LoadBalancer: audit.LoadBalancer{
			Kind: audit.MetalLB, ControlPlaneVIP: "10.20.0.9", IngressVIP: "10.20.0.100",
			AddressPools: []audit.AddressPool{{Name: "front", Addresses: []string{"10.20.0.100-10.20.0.120"}}},
		},
	}
	np := &audit.OnPremPool{Platform: platform}
	if platform == audit.BareMetal {
		c.Resource, c.Version = sitePrefix+"bareMetalClusters/store", "1.16.8"
		c.Network.ControlPlaneIPs = []string{"10.20.0.4"}
		np.Resource, np.NodeIPs = c.Resource+"/bareMetalNodePools/tills", []string{"10.20.0.32", "10.20.0.33"}
	} else {
		block := func(ips ...string) audit.IPBlock {
			b := audit.IPBlock{Netmask: "255.255.255.0", Gateway: "10.20.0.1"}
			for _, ip := range ips {
				b.Hosts = append(b.Hosts, audit.Host{IP: ip})
			}
			return b
		}
		c.Resource, c.Version = sitePrefix+"vmwareClusters/store", "1.32.200-gke.104"
		c.ControlPlaneV2, c.DataplaneV2 = true, true
		c.ControlPlane = audit.ControlPlaneSize{CPUs: 4, MemoryMB: 8192, Replicas: 3}
		c.Network.ControlPlaneBlock = new(block("10.20.0.4", "10.20.0.5", "10.20.0.6"))
		c.Network.WorkerBlocks = []audit.IPBlock{block("10.20.0.32/29")}
		c.Network.DNSServers, c.Network.NTPServers = []string{"10.1.0.2"}, []string{"time.example.com"}
		np.Resource, np.ImageType, np.LoadBalancer = c.Resource+"/vmwareNodePools/tills", "cos_cgv2", true
		np.CPUs, np.MemoryMB, np.BootDiskGB, np.Replicas = 4, 8192, 40, new(int64(3))
	}
	np.Cluster = c.Resource
	inv := &audit.Inventory{OnPremClusters: []*audit.OnPremCluster{c}, OnPremPools: []*audit.OnPremPool{np}}
	inv.MarkRead(poolSource(c))
	return fixture{inv, c, np}
}

// A ruleCase is one change to a healthy fixture, and the rule's answer to it.
type ruleCase struct {
	name      string
	bareMetal bool
	edit      func(s fixture)
	// want holds "RESOURCE FIELD ACTUAL" for each finding, and skipped the resources that are not judged.
	want, skipped []string
	// says is a part of the first finding's message or fix.
	says string
}

func runCases(t *testing.T, rule *audit.Rule, cases []ruleCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			s := newFixture(audit.VMware)
			if tc.bareMetal {
				s = newFixture(audit.BareMetal)
			}
			tc.edit(s)
			result := audit.Evaluate(s.Inventory, []*audit.Rule{rule})

			var got, skipped []string
			for _, f := range result.Findings {
				got = append(got, idOf(f.Resource, "")+" "+f.Field+" "+f.Actual)
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(tc.want))) {
				t.Fatalf("findings = %q, want %q", got, tc.want)
			}
			for _, resource := range []string{s.cluster.Resource, s.pool.Resource} {
				if !result.Judged(audit.Finding{Rule: rule.ID, Resource: resource}) {
					skipped = append(skipped, idOf(resource, ""))
				}
			}
			if !slices.Equal(skipped, tc.skipped) {
				t.Errorf("skipped = %q, want %q", skipped, tc.skipped)
			}
			if tc.says != "" {
				if text := result.Findings[0].Message + "\n" + result.Findings[0].Fix; !strings.Contains(text, tc.says) {
					t.Errorf("the finding lacks %q:\n%s", tc.says, text)
				}
			}
		})
	}
}

func TestHealthySitesAreQuiet(t *testing.T) {
	for _, platform := range []audit.Platform{audit.VMware, audit.BareMetal} {
		if findings := audit.Evaluate(newFixture(platform).Inventory, Rules()).Findings; len(findings) > 0 {
			t.Errorf("%s: %+v", platform, findings)
		}
	}
}
