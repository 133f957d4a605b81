package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestPoolSkew(t *testing.T) {
	at := func(cluster, pool string, more ...func(fixture)) func(fixture) {
		return func(s fixture) {
			s.cluster.Version, s.pool.Version, s.pool.LoadBalancer = cluster+"-gke.1", pool+"-gke.1", false
			for _, edit := range more {
				edit(s)
			}
		}
	}
	balancer := func(s fixture) { s.pool.LoadBalancer = true }
	advanced := func(s fixture) { s.cluster.Advanced = true }
	fires := func(version string) []string { return []string{"tills onPremVersion " + version + "-gke.1"} }
	// Without an admin cluster, the cluster itself is never judged.
	store, both := []string{"store"}, []string{"store", "tills"}
	runCases(t, versionSkew, []ruleCase{
		{name: "newer", edit: at("1.31.0", "1.32.0"), want: fires("1.32.0"), skipped: store, says: "Or upgrade the cluster"},
		{name: "newer patch", edit: at("1.32.0", "1.32.900"), skipped: store},
		{name: "two behind", edit: at("1.32.0", "1.30.0"), skipped: store},
		{name: "three behind", edit: at("1.32.0", "1.29.0"), want: fires("1.29.0"), skipped: store, says: "may run is 1.30"},
		{name: "two behind across the jump", edit: at("1.28.0", "1.15.0"), skipped: store},
		{name: "three behind across the jump", edit: at("1.29.0", "1.15.0"), want: fires("1.15.0"), skipped: store, says: "may run is 1.16"},
		{name: "two behind in 1.16", edit: at("1.16.0", "1.14.0"), want: fires("1.14.0"), skipped: store},
		{name: "load balancer behind", edit: at("1.32.0", "1.31.0", balancer), want: fires("1.31.0"), skipped: store, says: `set gkeOnPremVersion to "1.32.0-gke.1"`},
		{name: "load balancer a patch behind", edit: at("1.32.100", "1.32.0", balancer), skipped: store},
		{name: "advanced 1.31", edit: at("1.31.0", "1.30.0", advanced), want: fires("1.30.0"), skipped: store},
		{name: "advanced 1.32", edit: at("1.32.0", "1.31.0", advanced), skipped: store},
		{name: "follows its cluster", edit: func(fixture) {}, skipped: store},
		{name: "reconciling", edit: at("1.32.0", "1.29.0", func(s fixture) { s.cluster.Reconciling = true }), skipped: both},
		{name: "malformed", edit: at("1.32.0", "1.29"), skipped: both},
		{name: "load balancer unknown", edit: at("1.32.0", "1.31.0", func(s fixture) { s.pool.Unknown = audit.OnPremLoadBalancer }), skipped: both},
		{name: "no cluster", edit: func(s fixture) { s.OnPremClusters = nil }, skipped: []string{"tills"}},
		{name: "bare metal", bareMetal: true, edit: at("1.32.0", "1.16.0")},
	})
}

func TestAdminSkew(t *testing.T) {
	const membership = "projects/retail/locations/global/memberships/hub"
	at := func(user, admin string, more ...func(fixture, *audit.OnPremCluster)) func(fixture) {
		return func(s fixture) {
			hub := &audit.OnPremCluster{Resource: sitePrefix + "vmwareAdminClusters/hq", Platform: audit.VMware, Admin: true, Membership: membership, Version: admin + "-gke.1"}
			s.cluster.Version, s.cluster.AdminMembership, s.OnPremClusters = user+"-gke.9", membership, append(s.OnPremClusters, hub)
			for _, edit := range more {
				edit(s, hub)
			}
		}
	}
	const numbered = "projects/4711/locations/global/memberships/hub"
	userByNumber := func(s fixture, _ *audit.OnPremCluster) { s.cluster.AdminMembership = numbered }
	fires := func(version string) []string { return []string{"store onPremVersion " + version + "-gke.9"} }
	store := []string{"store"}
	runCases(t, versionSkew, []ruleCase{
		{name: "equal but for the build", edit: at("1.32.100", "1.32.100")},
		{name: "admin two ahead", edit: at("1.29.0", "1.31.0")},
		{name: "admin three ahead", edit: at("1.30.0", "1.33.0"), want: fires("1.30.0"), says: "may run is 1.31"},
		{name: "patches compare as numbers", edit: at("1.32.1000", "1.32.900"), want: fires("1.32.1000"), says: "Upgrade admin cluster hq to 1.32.1000-gke.9"},
		{name: "user first into 1.31", edit: at("1.31.0", "1.30.0"), want: fires("1.31.0")},
		{name: "user two ahead before 1.31", edit: at("1.29.0", "1.16.0")},
		{name: "user three ahead", edit: at("1.30.0", "1.16.0"), want: fires("1.30.0"), says: "hq to 1.28"},
		{name: "user two ahead in 1.16", edit: at("1.16.0", "1.14.0"), want: fires("1.16.0")},
		{name: "admin ahead before 1.31", edit: at("1.29.0", "1.30.0"), want: fires("1.29.0")},
		{name: "admin's membership by number", edit: at("1.33.0", "1.32.0", func(_ fixture, hub *audit.OnPremCluster) { hub.Membership = numbered }), want: fires("1.33.0")},
		{name: "user's membership by number", want: fires("1.33.0"),
			edit: at("1.33.0", "1.32.0", userByNumber, func(s fixture, _ *audit.OnPremCluster) { s.Projects = []audit.Project{{ID: "retail", Number: "4711"}} })},
		{name: "project number unknown", edit: at("1.33.0", "1.32.0", userByNumber), skipped: store},
		{name: "namesake in another project", skipped: store,
			edit: at("1.33.0", "1.32.0", func(s fixture, _ *audit.OnPremCluster) {
				s.cluster.AdminMembership = "projects/other/locations/global/memberships/hub"
			})},
		{name: "admin reconciling", edit: at("1.33.0", "1.32.0", func(_ fixture, hub *audit.OnPremCluster) { hub.State = "RECONCILING" }), skipped: store},
	})
}
