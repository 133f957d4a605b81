package training

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestWorkerPool(t *testing.T) {
	state := func(state string) func(fixture) { return func(s fixture) { s.parts[audit.WorkerPools].State = state } }
	runCases(t, workerPool, []ruleCase{
		{name: "missing from its own region", edit: without(audit.WorkerPools), want: []string{"state missing"}, says: "shared-builds/europe-west2/private is missing"},
		{name: "deleting", edit: state("DELETING"), want: []string{"state DELETING"}, says: "is being deleted"},
		{name: "updating", edit: state("UPDATING")},
		{name: "creating", edit: state("CREATING"), skipped: true},
		{name: "no pool", edit: func(s fixture) { s.WorkerPoolID = ""; delete(s.parts, audit.WorkerPools) }},
		{name: "unknown", edit: denied(audit.WorkerPools), skipped: true},
	})
}
