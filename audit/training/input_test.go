package training

import "testing"

func TestInput(t *testing.T) {
	runCases(t, input, []ruleCase{
		{name: "missing", edit: func(s fixture) { s.Team, s.Missing = "", []string{"team"} }, want: []string{"team none"}},
		{name: "unknown", edit: func(s fixture) { s.InfraProject, s.Region, s.WorkerPoolID = "", "", "" }},
		{name: "projects", edit: func(s fixture) { s.InfraProject, s.ClusterProject, s.ClusterProjectNumber = "Vision", "22", "gke" }, want: []string{"cluster_project 22", "cluster_project_number gke", "infra_project Vision"}},
		{name: "a zone", edit: func(s fixture) { s.Region = "europe-west4-a" }, want: []string{"region europe-west4-a"}},
		{name: "short names", edit: func(s fixture) { s.WorkerPoolID, s.AccessLevelName = "private", "builders" }, want: []string{"access_level_name builders", "workerpool_id private"}},
		{name: "pool by number", edit: func(s fixture) { s.WorkerPoolID = "projects/33/locations/us-east1/workerPools/big_one" }},
		{name: "IAM prefix", edit: func(s fixture) { s.ClusterServiceAccounts["b"] = builder }, want: []string{"cluster_service_accounts.b " + builder}},
		{name: "default account", edit: func(s fixture) { s.ClusterServiceAccounts["b"] = "22-compute@developer.gserviceaccount.com" }},
	})
}
