package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestWorkerCount(t *testing.T) {
	scaled := func(size, low, high int64) func(fixture) {
		return func(s fixture) { s.pool.Replicas, s.pool.Autoscaling = &size, &audit.Autoscaling{Min: low, Max: high} }
	}
	tainted := func(effect string) func(fixture) {
		return func(s fixture) { s.pool.Taints = []audit.Taint{{Key: "team", Effect: effect}} }
	}
	store := []string{"store"}
	runCases(t, workerCount, []ruleCase{
		{name: "two workers", edit: func(s fixture) { *s.pool.Replicas = 2 }, want: []string{"store nodePools 2"}, says: "update tills --cluster store --project retail --location europe-west1 --replicas 3"},
		{name: "counted over all pools", edit: func(s fixture) {
			other := *s.pool
			other.Resource, other.Replicas, *s.pool.Replicas = other.Resource+"-b", new(int64(1)), 2
			s.OnPremPools = append(s.OnPremPools, &other)
		}},
		{name: "no pool", edit: func(s fixture) { s.OnPremPools = nil }, want: []string{"store nodePools 0"}, says: "Add a pool of 3 nodes"},
		{name: "all tainted", edit: tainted("NO_SCHEDULE"), want: []string{"store nodePools 0"}, says: "Add a pool of 3 nodes"},
		{name: "a preference keeps nothing off", edit: tainted("PREFER_NO_SCHEDULE")},
		{name: "can shrink", edit: scaled(5, 1, 6), want: []string{"store nodePools 1"}, says: "--min-replicas 3 --max-replicas 6"},
		{name: "cannot grow", edit: scaled(1, 1, 2), want: []string{"store nodePools 1"}, says: "--replicas 3 --min-replicas 3 --max-replicas 3"},
		{name: "minimum of three", edit: scaled(3, 3, 3)},
		{name: "broken limits are another rule's", edit: scaled(3, 0, 5), skipped: store},
		{name: "live pool of size 0", edit: func(s fixture) { s.pool.Replicas, s.pool.State = nil, "RUNNING" }, want: []string{"store nodePools 0"}},
		{name: "declared without a size", edit: func(s fixture) { s.pool.Replicas = nil }, skipped: store},
		{name: "pools not read", edit: func(s fixture) { s.Read, s.OnPremPools = nil, nil }, skipped: store},
		{name: "taints unknown", edit: func(s fixture) { s.pool.Unknown = audit.OnPremTaints }, skipped: store},
		{name: "being created", edit: func(s fixture) { s.cluster.State, s.OnPremPools = "PROVISIONING", nil }, skipped: store},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.OnPremPools = true, nil }},
		{name: "bare metal", bareMetal: true, edit: func(s fixture) { s.OnPremPools = nil }},
	})
}
