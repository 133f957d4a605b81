package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestHostConfig(t *testing.T) {
	const field = "store networkConfig.hostConfig."
	dns := func(servers ...string) func(fixture) {
		return func(s fixture) { s.cluster.Network.DNSServers = servers }
	}
	leased := func(v2 bool) func(fixture) {
		return func(s fixture) { s.cluster.ControlPlaneV2, s.cluster.Network = v2, audit.Network{DHCP: true} }
	}
	runCases(t, hostConfig, []ruleCase{
		{name: "no DNS", edit: dns(), want: []string{field + "dnsServers 0"}, says: "recreate"},
		{name: "four DNS", edit: dns("10.1.0.1", "10.1.0.2", "10.1.0.3", "10.1.0.4"), want: []string{field + "dnsServers 4"}},
		{name: "three DNS", edit: dns("10.1.0.1", "10.1.0.2", "10.1.0.3")},
		{name: "blank NTP", edit: func(s fixture) { s.cluster.Network.NTPServers = []string{""} }, want: []string{field + "ntpServers 0"}},
		{name: "DHCP with Controlplane V2", edit: leased(true), want: []string{field + "dnsServers 0", field + "ntpServers 0"}},
		{name: "DHCP alone", edit: leased(false)},
		{name: "bare metal", bareMetal: true, edit: dns()},
		{name: "proxy password", bareMetal: true, edit: func(s fixture) { s.cluster.ProxyCredentials = true }, want: []string{"store proxy.uri credentials"}},
		{name: "control plane unknown", edit: withUnknown(audit.OnPremControlPlaneV2, leased(false)), skipped: []string{"store"}},
		{name: "servers unknown", edit: withUnknown(audit.OnPremHostConfig, dns()), skipped: []string{"store"}},
	})
}
