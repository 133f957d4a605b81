package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestIPShortage(t *testing.T) {
	const field = "store " + workerBlocksField
	replicas := func(n int64) func(fixture) { return func(s fixture) { s.pool.Replicas = &n } }
	upTo := func(n int64) func(fixture) {
		return func(s fixture) { s.pool.Autoscaling = &audit.Autoscaling{Min: 3, Max: n} }
	}
	runCases(t, ipShortage, []ruleCase{
		{name: "no spare", edit: replicas(8), want: []string{field + " 8"},
			says: "--static-ip-config-ip-blocks 'gateway=10.20.0.1,netmask=255.255.255.0,ips=10.20.0.32/29;ADDRESS'"},
		{name: "one spare", edit: replicas(7)},
		{name: "one spare serves all pools", edit: func(s fixture) {
			s.OnPremPools = append(s.OnPremPools, &audit.OnPremPool{Resource: s.pool.Resource + "2", Cluster: s.pool.Cluster, Replicas: new(int64(4))})
		}},
		{name: "short at the maximum", edit: upTo(8), want: []string{field + " 8"}, says: "needs 9 static node addresses at the autoscaling maximum"},
		{name: "enough at the maximum", edit: upTo(7)},
		{name: "host bits do not shrink a CIDR", edit: withWorkerIPs("10.20.0.35/30")},
		{name: "a /8 is counted, not listed", edit: withWorkerIPs("11.0.0.0/8")},
		{name: "a module's range", edit: func(s fixture) {
			s.cluster.Network.WorkerBlocks[0] = audit.IPBlock{Ranges: []string{"10.20.0.32-10.20.0.33"}}
		}, want: []string{field + " 2"}, says: "2 free addresses"},
		{name: "DHCP", edit: func(s fixture) { replicas(99)(s); s.cluster.Network.DHCP = true }},
		{name: "admin cluster", edit: func(s fixture) { replicas(99)(s); s.cluster.Admin = true }},
		{name: "bare metal needs no spare", bareMetal: true, edit: func(fixture) {}},
		{name: "pools not read", edit: func(s fixture) { replicas(99)(s); s.Read = nil }, skipped: []string{"store"}},
		{name: "size unknown", edit: func(s fixture) { s.pool.Unknown = audit.OnPremReplicas }, skipped: []string{"store"}},
		{name: "addresses unknown", edit: withUnknown(audit.OnPremNodeIPs, replicas(99)), skipped: []string{"store"}},
	})
}
