package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestSubnetLayout(t *testing.T) {
	const field = "store " + workerBlocksField
	route := func(gateway, netmask string) func(fixture) {
		return func(s fixture) { b := &s.cluster.Network.WorkerBlocks[0]; b.Gateway, b.Netmask = gateway, netmask }
	}
	runCases(t, subnetLayout, []ruleCase{
		{name: "gateway elsewhere", edit: route("10.20.1.1", "255.255.255.0"), want: []string{field + ".gateway 10.20.1.1"}, says: "outside 10.20.0.0/24"},
		{name: "a wider mask takes it in", edit: route("10.20.1.1", "255.255.254.0")},
		{name: "mask with a hole", edit: route("10.20.0.1", "255.0.255.0"), want: []string{field + ".netmask 255.0.255.0"}, says: "recreate"},
		{name: "IPv6 gateway", edit: route("fd00::1", "255.255.255.0"), want: []string{field + ".netmask 255.255.255.0"}, says: "gateway fd00::1"},
		{name: "strays", edit: withWorkerIPs("10.20.0.32", "10.20.3.7", "10.20.3.8"), want: []string{field + ".ips.ip 10.20.3.7"}, says: "(and 1 more)"},
		{name: "CIDR larger than the subnet", edit: withWorkerIPs("10.20.0.0/23"), want: []string{field + ".ips.ip 10.20.0.0/23"}},
		{name: "CIDR holds the gateway", edit: withWorkerIPs("10.20.0.3/30"), want: []string{field + ".ips.ip 10.20.0.3/30"}, says: "address of gateway 10.20.0.1"},
		{name: "blocks in two subnets", edit: func(s fixture) { route("10.30.0.1", "255.255.255.0")(s); withWorkerIPs("10.30.0.8/29")(s) }},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.cluster.Network.ControlPlaneBlock.Gateway = true, "10.9.0.1" },
			want: []string{"store networkConfig.haControlPlaneConfig.controlPlaneIpBlock.gateway 10.9.0.1"}},
		{name: "no netmask", edit: route("10.20.1.1", ""), skipped: []string{"store"}},
		{name: "unknown", edit: withUnknown(audit.OnPremNodeIPs, withWorkerIPs()), skipped: []string{"store"}},
		{name: "one block of two", edit: func(s fixture) {
			n := &s.cluster.Network
			n.WorkerBlocks = append(n.WorkerBlocks, audit.IPBlock{Netmask: "255.255.255.0", Gateway: "10.30.1.1", Hosts: []audit.Host{{IP: "10.30.0.8"}}})
		}, want: []string{field + ".gateway 10.30.1.1"}, says: "in the block that holds 10.30.0.8"},
	})
}
