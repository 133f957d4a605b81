package onprem

import (
	"fmt"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestCIDRSize(t *testing.T) {
	const (
		pods, services           = "store networkConfig.podAddressCidrBlocks ", "store networkConfig.serviceAddressCidrBlocks "
		metalPods, metalServices = "store networkConfig.islandModeCidr.podAddressCidrBlocks ", "store networkConfig.islandModeCidr.serviceAddressCidrBlocks "
	)
	podCIDRs := func(cidrs ...string) func(fixture) { return func(s fixture) { s.cluster.Network.PodCIDRs = cidrs } }
	serviceCIDR := func(cidr string) func(fixture) { return func(s fixture) { s.cluster.Network.ServiceCIDRs[0] = cidr } }
	sized := func(cidr string, workers int64) func(fixture) {
		return func(s fixture) { podCIDRs(cidr)(s); s.pool.Replicas = &workers }
	}
	machines := func(workers int, podsPerNode int64) func(fixture) {
		return func(s fixture) {
			s.pool.NodeIPs, s.cluster.Network.MaxPodsPerNode = nil, podsPerNode
			for i := range workers {
				s.pool.NodeIPs = append(s.pool.NodeIPs, fmt.Sprint("10.20.1.", i))
			}
		}
	}
	runCases(t, cidrSize, []ruleCase{
		{name: "pod /19, whatever the nodes", edit: sized("10.200.0.0/19", 40), want: []string{pods + "10.200.0.0/19"}, says: "/18 or larger"},
		{name: "service /25", edit: serviceCIDR("10.100.0.0/25"), want: []string{services + "10.100.0.0/25"}, says: "recreate"},
		{name: "service /24", edit: serviceCIDR("10.100.0.0/24")},
		{name: "two pod ranges", edit: podCIDRs("10.200.0.0/16", "10.201.0.0/16"), want: []string{pods + "10.200.0.0/16,10.201.0.0/16"}},
		{name: "no pod range", edit: podCIDRs(), want: []string{pods}},
		{name: "no upper bound on VMware", edit: podCIDRs("12.0.0.0/7")},
		{name: "65 nodes in a /18", edit: sized("10.200.0.0/18", 62), want: []string{pods + "65"}, says: "has a /24 for only 64"},
		{name: "64 nodes in a /18", edit: sized("10.200.0.0/18", 61)},
		{name: "control plane in the admin cluster", edit: func(s fixture) { sized("10.200.0.0/18", 64)(s); s.cluster.ControlPlaneV2 = false }},
		{name: "501 workers", edit: sized("10.200.0.0/14", 501), want: []string{pods + "501"}, says: "500 at most"},
		{name: "500 workers", edit: sized("10.200.0.0/14", 500)},
		{name: "bare metal pod /7", bareMetal: true, edit: podCIDRs("12.0.0.0/7"), want: []string{metalPods + "12.0.0.0/7"}, says: "/8 or smaller"},
		{name: "bare metal service /11", bareMetal: true, edit: serviceCIDR("10.96.0.0/11"), want: []string{metalServices + "10.96.0.0/11"}, says: "recreate"},
		{name: "bare metal service grows", bareMetal: true, edit: serviceCIDR("10.100.0.128/25"), want: []string{metalServices + "10.100.0.128/25"},
			says: "--island-mode-service-address-cidr-blocks 10.100.0.0/24"},
		{name: "dual stack", bareMetal: true, edit: podCIDRs("10.200.0.0/16", "fd00::/120")},
		{name: "129 machines of 250 pods", bareMetal: true, edit: machines(128, 250), want: []string{metalPods + "129"}, says: "a /23 for only 128"},
		{name: "128 machines of 250 pods", bareMetal: true, edit: machines(127, 250)},
		{name: "129 machines of 128 pods", bareMetal: true, edit: machines(128, 128)},
		{name: "251 pods", bareMetal: true, edit: machines(200, 251), want: []string{"store nodeConfig.maxPodsPerNode 251"}},
		{name: "32 pods", bareMetal: true, edit: machines(2, 32)},
		{name: "admin cluster", edit: func(s fixture) { podCIDRs("10.200.0.0/22")(s); s.cluster.Admin = true }},
		{name: "pools not read", edit: func(s fixture) { s.Read = nil }, skipped: []string{"store"}},
		{name: "unknown", edit: withUnknown(audit.OnPremPodCIDRs, podCIDRs()), skipped: []string{"store"}},
	})
}
