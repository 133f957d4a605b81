package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestUnhealthy(t *testing.T) {
	running := audit.Health{State: "RUNNING"}
	with := func(cluster, pool audit.Health) func(fixture) {
		return func(s fixture) { s.cluster.Health, s.pool.Health = cluster, pool }
	}
	antiAffinity := []audit.ValidationCheck{{Category: "vCenter", Description: "Hosts for anti-affinity", Reason: "found 2, need 3."}}
	runCases(t, unhealthy, []ruleCase{
		{name: "running", edit: with(running, running)},
		{name: "a condition alone", edit: with(audit.Health{State: "RUNNING", Conditions: []audit.Condition{{Code: "Upgradable"}}}, running)},
		{name: "too few hosts for anti-affinity", edit: with(audit.Health{State: "PROVISIONING", FailedChecks: antiAffinity}, running),
			want: []string{"store state a failed validation check"}, says: "Hosts for anti-affinity: found 2, need 3. Creating"},
		{name: "a failed cluster is one finding", edit: with(audit.Health{State: "ERROR", ErrorMessage: "Timed out.", FailedChecks: antiAffinity}, audit.Health{State: "ERROR"}),
			want: []string{"store state ERROR"}, skipped: []string{"tills"}, says: "Timed out; Hosts"},
		{name: "many causes", want: []string{"store state DEGRADED"}, says: ": a; b; c; and 1 more.",
			edit: with(audit.Health{State: "DEGRADED", Conditions: []audit.Condition{{Code: "d"}, {Code: "c"}, {Code: "b"}, {Message: "a"}}}, running)},
		{name: "bare metal pool", bareMetal: true, edit: with(running, audit.Health{State: "DEGRADED"}), want: []string{"tills state DEGRADED"}, says: "bare-metal node-pools describe tills --cluster store"},
		{name: "admin cluster", edit: func(s fixture) {
			s.cluster.Resource, s.cluster.Admin, s.cluster.State, s.OnPremPools = sitePrefix+"vmwareAdminClusters/store", true, "ERROR", nil
		}, want: []string{"store state ERROR"}, says: "admin-clusters describe store"},
		{name: "retrying", edit: with(audit.Health{State: "RECONCILING"}, running), skipped: []string{"store"}},
		{name: "declared in a file", edit: func(fixture) {}, skipped: []string{"store", "tills"}},
		{name: "a failed check that blocks nothing", edit: with(audit.Health{State: "RUNNING", FailedChecks: antiAffinity, ChecksWaived: true}, running)},
		{name: "a check's outcome from next year", edit: with(audit.Health{State: "RUNNING", ChecksUnknown: true}, running), skipped: []string{"store"}},
		{name: "a state from next year", edit: with(audit.Health{State: "HIBERNATING"}, running), skipped: []string{"store"}},
	})
}
