package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestVersion(t *testing.T) {
	runCases(t, versionFormat, []ruleCase{
		{name: "no build on VMware", edit: func(s fixture) { s.cluster.Version = "1.32.200" }, want: []string{"store onPremVersion 1.32.200"},
			says: "gcloud container vmware clusters update store --project retail --location europe-west1 --version VERSION"},
		{name: "pool", edit: func(s fixture) { s.pool.Version = "v1.32.200-gke.104" }, want: []string{"tills onPremVersion v1.32.200-gke.104"},
			says: `set gkeOnPremVersion to "1.32.200-gke.104"`},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.cluster.Version = true, "latest" }, want: []string{"store onPremVersion latest"}, says: "gkectl"},
		{name: "bare metal without a patch", bareMetal: true, edit: func(s fixture) { s.cluster.Version = "1.16" }, want: []string{"store bareMetalVersion 1.16"}, says: "container bare-metal"},
		{name: "bare metal with a build", bareMetal: true, edit: func(s fixture) { s.cluster.Version = "1.30.0-gke.1930" }},
		{name: "not given", edit: func(s fixture) { s.cluster.Version = "" }, skipped: []string{"store"}},
		{name: "unknown", edit: func(s fixture) { s.pool.Unknown = audit.OnPremVersion }, skipped: []string{"tills"}},
		{name: "being deleted", edit: func(s fixture) { s.cluster.State, s.cluster.Version, s.pool.Version = "STOPPING", "1", "1" }, skipped: []string{"store", "tills"}},
	})
}
