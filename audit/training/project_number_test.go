package training

import "testing"

func TestProjectNumber(t *testing.T) {
	runCases(t, projectNumber, []ruleCase{
		{name: "another project's", edit: func(s fixture) { s.ClusterProjectNumber = "11" }, want: []string{"cluster_project_number 11"}, says: "has number 22"},
		{name: "unknown", edit: func(s fixture) { s.inv.Complete = false }, skipped: true},
	})
}
