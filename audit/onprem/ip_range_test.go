package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestIPRange(t *testing.T) {
	const entries = "store loadBalancer.metalLbConfig.addressPools.addresses "
	entry := func(text string) func(fixture) {
		return func(s fixture) {
			lb := &s.cluster.LoadBalancer
			lb.AddressPools = append(lb.AddressPools, audit.AddressPool{Name: "back", Addresses: []string{"10.30.0.0/28", text}, ManualAssign: true})
		}
	}
	runCases(t, ipRange, []ruleCase{
		{name: "backwards", edit: entry("10.20.1.210-10.20.1.200"), want: []string{entries + "10.20.1.210-10.20.1.200"},
			says: "--metal-lb-config-address-pools pool=front,addresses=10.20.0.100-10.20.0.120 " +
				"--metal-lb-config-address-pools 'pool=back,manual-assign=true,addresses=10.30.0.0/28;10.20.1.200-10.20.1.210'"},
		{name: "upwards across an octet", edit: entry("10.20.1.200-10.20.2.1")},
		{name: "backwards across an octet", edit: entry("10.20.2.1-10.20.1.200"), want: []string{entries + "10.20.2.1-10.20.1.200"}, says: "FIRST-LAST"},
		{name: "range of one", edit: entry("10.20.1.7-10.20.1.7")},
		{name: "lone address in a pool", bareMetal: true, edit: entry("10.20.1.7"), want: []string{entries + "10.20.1.7"},
			says: "--metal-lb-address-pools 'pool=back,manual-assign=true,addresses=10.30.0.0/28;10.20.1.7/32'"},
		{name: "pod range", edit: func(s fixture) { s.cluster.Network.PodCIDRs = []string{"10.200.0.0/33"} },
			want: []string{"store networkConfig.podAddressCidrBlocks 10.200.0.0/33"}, says: "recreate"},
		{name: "dual stack", bareMetal: true, edit: func(s fixture) { s.cluster.Network.PodCIDRs = []string{"10.200.0.0/16", "fd00:1::/112"} }},
		{name: "two hosts", edit: func(s fixture) {
			s.cluster.Network.WorkerBlocks[0].Hosts = []audit.Host{{IP: "10.20.0.256"}, {IP: "10.20.0.032"}, {IP: "10.20.0.44/30"}}
		}, want: []string{"store " + workerBlocksField + ".ips.ip 10.20.0.256", "store " + workerBlocksField + ".ips.ip 10.20.0.032"}, says: "recreate"},
		{name: "a module's range", edit: func(s fixture) { s.cluster.Network.WorkerBlocks[0].Ranges = []string{"10.20.0.50-10.20.0.60"} }},
		{name: "admin control plane", edit: func(s fixture) { s.cluster.Admin, s.cluster.Network.ControlPlaneBlock.Gateway = true, "10.20.0" },
			want: []string{"store networkConfig.haControlPlaneConfig.controlPlaneIpBlock.gateway 10.20.0"}},
		{name: "bare metal machine", bareMetal: true, edit: func(s fixture) { s.pool.NodeIPs[0] = "10.20.0.32/32" },
			want: []string{"tills nodePoolConfig.nodeConfigs.nodeIp 10.20.0.32/32"}, says: "bare-metal node-pools update tills"},
		{name: "unknown", edit: func(s fixture) { s.cluster.LoadBalancer.IngressVIP, s.cluster.Unknown = "", audit.OnPremVIPs }, skipped: []string{"store"}},
	})
}
