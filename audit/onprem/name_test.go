package onprem

import (
	"path"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestName(t *testing.T) {
	const uuid = "c0ffee00-1234-4abc-8def-0123456789ab"
	long := func(n int) string { return strings.Repeat("a", n) }
	named := func(name string) func(fixture) {
		return func(s fixture) {
			s.pool.Resource = s.pool.Resource[:len(s.pool.Resource)-len(path.Base(s.pool.Resource))] + name
		}
	}
	fires := func(name string) []string { return []string{name + " name " + name} }
	member := func(name string) func(fixture) { return func(s fixture) { s.cluster.AdminMembership = name } }
	runCases(t, nameRule, []ruleCase{
		{name: "cluster with a capital", edit: func(s fixture) { s.cluster.Resource += "X" }, want: fires("storeX"), says: "so recreate the cluster"},
		{name: "local name differs", edit: func(s fixture) { s.cluster.LocalName = "shop" }},
		{name: "digit first", edit: named("1st"), want: fires("1st")},
		{name: "hyphen last", edit: named("a-"), want: fires("a-")},
		{name: "40 characters", edit: named(long(40))},
		{name: "41 characters", edit: named(long(41)), want: fires(long(41))},
		{name: "UUID", edit: named(uuid), want: fires(uuid)},
		{name: "63 on bare metal", bareMetal: true, edit: named(long(63))},
		{name: "64 on bare metal", bareMetal: true, edit: named(long(64)), want: fires(long(64))},
		{name: "made-up name", edit: func(s fixture) { named("Tf_label")(s); s.pool.Unknown = audit.OnPremName }, skipped: []string{"Tf_label"}},
		{name: "no name", edit: named(audit.Unnamed), skipped: []string{""}},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.cluster.Resource = true, s.cluster.Resource+long(40) }},
		{name: "short membership", bareMetal: true, edit: member("hq"), want: []string{"store adminClusterMembership hq"}, says: "bare-metal admin-clusters list"},
		{name: "membership by number", edit: member("projects/4711/locations/europe-west1/memberships/hq")},
		{name: "membership with its service", edit: member("//gkehub.googleapis.com/projects/retail/locations/global/memberships/hq")},
		{name: "membership unknown", edit: func(s fixture) { s.cluster.Unknown = audit.OnPremAdminMembership }, skipped: []string{"store"}},
		{name: "taint effect", edit: func(s fixture) {
			s.pool.Taints = []audit.Taint{{Key: "b", Value: "2", Effect: "NO_EXECUTE"}, {Key: "a", Value: "1", Effect: "noschedule"}}
		},
			want: []string{"tills config.taints.effect noschedule"}, says: "--node-taints b=2:NoExecute,a=1:NoSchedule"},
		{name: "reserved labels", edit: func(s fixture) {
			s.pool.Labels = map[string]string{"k8s.io/a": "", "node-role.kubernetes.io/b": "", "team": "a b"}
		},
			want: []string{"tills config.labels k8s.io/a", "tills config.labels node-role.kubernetes.io/b"}, says: "--node-labels 'team=a b'"},
		{name: "labels that only look reserved", edit: func(s fixture) {
			s.pool.Labels = map[string]string{"cloud.google.com/gke-nodepool": "", "cluster.x-k8s.io/a": "", "example.com/k8s.io": ""}
		}},
		{name: "labels unknown", edit: func(s fixture) { s.pool.Unknown = audit.OnPremLabels }, skipped: []string{"tills"}},
	})
}
