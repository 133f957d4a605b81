package tfmodule

import (
	"slices"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/training"
)

func TestTrainingFindingsHaveTheirLines(t *testing.T) {
	c := readAs(t, trainingModule, `infra_project = "vision-infra"
		cluster_project = unknown
		cluster_project_number = 520000000002
		env = null
		region = "europe-west4"
		cluster_service_accounts = {
			later = unknown
			nodes = "nodes"
		}`)
	var got []string
	for _, f := range audit.Evaluate(&c.Inventory, training.Rules()).Findings {
		got = append(got, f.Field+" "+c.PlaceOf(f).String())
	}
	slices.Sort(got)
	if want := []string{"cluster_service_accounts.nodes test.tfvars:8", "env test.tfvars:4", "team test.tfvars:1"}; !slices.Equal(got, want) {
		t.Errorf("findings = %q, want %q", got, want)
	}
}

func TestTheInputsOfLaterTrainingModulesAreKnown(t *testing.T) {
	c := readAs(t, trainingModule, `infra_project = "vision-infra"
		bucket_kms_key = "projects/p/locations/l/keyRings/r/cryptoKeys/k"
		bucket_prefix = "bkt"
		logging_bucket = "logs"`)
	if unknown := c.ModuleCalls[0].Unknown; unknown != nil {
		t.Errorf("unknown inputs: %v", unknown)
	}
}
