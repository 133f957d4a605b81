package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestLoadBalancer(t *testing.T) {
	const vips, ports = "store loadBalancer.vipConfig.", "store loadBalancer.manualLbConfig."
	ingress := func(vip string) func(fixture) { return func(s fixture) { s.cluster.LoadBalancer.IngressVIP = vip } }
	strayVIP := func(s fixture) { s.cluster.LoadBalancer.ControlPlaneVIP = "10.30.0.9" }
	noNodes := func(s fixture) { s.pool.LoadBalancer = false }
	manual := func(version string, nodePorts audit.NodePorts) func(fixture) {
		return func(s fixture) {
			lb := &s.cluster.LoadBalancer
			s.cluster.Version, lb.Kind, lb.AddressPools, lb.NodePorts = version+".0-gke.1", audit.ManualLB, nil, nodePorts
		}
	}
	peering := func(nodes ...string) func(fixture) {
		return func(s fixture) {
			s.cluster.LoadBalancer.Kind, s.cluster.LoadBalancer.BGPPeers = audit.BGP, []audit.BGPPeer{{IP: "10.20.0.1", ControlPlaneNodes: nodes}}
		}
	}
	runCases(t, loadBalancer, []ruleCase{
		{name: "node without a peer", bareMetal: true, edit: peering("10.20.0.5"),
			want: []string{"store loadBalancer.bgpLbConfig.bgpPeerConfigs.controlPlaneNodes none"}, says: `add "10.20.0.4" to spec.loadBalancer.bgpPeers.controlPlaneNodes`},
		{name: "node with a peer", bareMetal: true, edit: peering("10.20.0.4")},
		{name: "a peer for all nodes", bareMetal: true, edit: peering()},

		{name: "ingress below the pool", edit: ingress("10.20.0.99"), want: []string{vips + "ingressVip 10.20.0.99"},
			says: "--metal-lb-config-address-pools 'pool=front,addresses=10.20.0.100-10.20.0.120;10.20.0.99/32'"},
		{name: "ingress ends the pool", edit: ingress("10.20.0.120")},
		{name: "no ingress VIP", edit: ingress(""), want: []string{vips + "ingressVip "}},
		{name: "ingress disabled", edit: func(s fixture) { ingress("")(s); s.cluster.LoadBalancer.DisableBundledIngress = true }},
		{name: "ingress with BGP", bareMetal: true, edit: func(s fixture) { ingress("10.20.0.99")(s); peering()(s) },
			want: []string{vips + "ingressVip 10.20.0.99"}, says: "--bgp-address-pools 'pool=front,addresses=10.20.0.100-10.20.0.120;10.20.0.99/32'"},
		{name: "ingress unknown", edit: withUnknown(audit.OnPremVIPs, ingress("")), skipped: []string{"store"}},

		{name: "pool leaves the subnet", edit: withAddressPool("10.20.0.250-10.20.1.5"), want: []string{"store " + entriesField + " 10.20.0.250-10.20.1.5"}, says: "subnet 10.20.0.0/24"},
		{name: "subnet leased", edit: func(s fixture) { withAddressPool("10.30.0.0/28")(s); s.cluster.Network.DHCP = true }},
		{name: "bare metal has no netmask", bareMetal: true, edit: withAddressPool("10.30.0.0/28")},

		{name: "nowhere to run", edit: noNodes, want: []string{"store config.enableLoadBalancer false"},
			says: "update tills --cluster store --project retail --location europe-west1 --enable-load-balancer"},
		{name: "only a pool that is behind", edit: func(s fixture) { noNodes(s); s.pool.Version = "1.31.0-gke.1" }, want: []string{"store config.enableLoadBalancer false"}, says: "Add a Linux"},
		{name: "advanced 1.31", edit: func(s fixture) { noNodes(s); s.cluster.Advanced, s.cluster.Version = true, "1.31.0-gke.1" }},
		{name: "pools not read", edit: func(s fixture) { noNodes(s); s.Read = nil }, skipped: []string{"store"}},

		{name: "control plane VIP elsewhere", edit: strayVIP, want: []string{vips + "controlPlaneVip 10.30.0.9"}, says: "outside 10.20.0.0/24"},
		{name: "in the admin network without V2", edit: func(s fixture) { strayVIP(s); s.cluster.ControlPlaneV2 = false }},
		{name: "advanced and manually balanced", edit: func(s fixture) { strayVIP(s); manual("1.33", audit.NodePorts{})(s); s.cluster.Advanced = true }},
		{name: "admin cluster", edit: func(s fixture) { strayVIP(s); s.cluster.Admin = true }},

		{name: "ports out of range", edit: manual("1.30", audit.NodePorts{IngressHTTP: 29999, IngressHTTPS: 32768}),
			want: []string{ports + "ingressHttpNodePort 29999", ports + "ingressHttpsNodePort 32768"}},
		{name: "ports at the limits", edit: manual("1.29", audit.NodePorts{IngressHTTP: 30000, IngressHTTPS: 32767})},
		{name: "ports optional from 1.30", edit: manual("1.30", audit.NodePorts{})},
		{name: "port missing in 1.29", edit: manual("1.29", audit.NodePorts{IngressHTTP: 30080}), want: []string{ports + "ingressHttpsNodePort unset"}},
		{name: "control plane port without V2", edit: func(s fixture) {
			manual("1.29", audit.NodePorts{IngressHTTP: 30080, IngressHTTPS: 30443})(s)
			s.cluster.ControlPlaneV2 = false
		}, want: []string{ports + "controlPlaneNodePort unset"}},
		{name: "kind unknown", edit: withUnknown(audit.OnPremLoadBalancer, noNodes), skipped: []string{"store"}},
	})
}
