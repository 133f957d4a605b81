package demo

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const spotSecret = "projects/ops/secrets/spot/versions/1"

const training = `training:
  - {infra_project: ml-prod, cluster_project: ml-prod, cluster_project_number: 410000000001, region: us-central1, env: production, team: research,
     cluster_service_accounts: {nodes: nodes@ml-prod.iam.gserviceaccount.com}}
`

// baseline is a Terraform state that holds the fleet's reservations.
const baseline = `{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "demo", "resources": [
  {"mode": "managed", "type": "google_compute_reservation", "name": "gpus", "instances": [
    {"index_key": "h100-b", "attributes": {"name": "h100-b", "project": "ml-prod", "zone": "us-central1-b", "specific_reservation_required": true,
      "specific_reservation": [{"count": 8, "instance_properties": [{"machine_type": "a3-megagpu-8g"}]}]}},
    {"index_key": "l4-serving", "attributes": {"name": "l4-serving", "project": "ml-prod", "zone": "us-central1-a", "specific_reservation_required": true,
      "specific_reservation": [{"count": 4, "instance_properties": [{"machine_type": "g2-standard-8"}]}]}}]}]}`

// configure writes the config file, which names what is audited beside the fleet, and returns its path.
func configure(directory string) (string, error) {
	state, file := filepath.Join(directory, "terraform.tfstate"), filepath.Join(directory, "pooldrift.yaml")
	yaml := fmt.Sprintf(`
baselines: [%q]
ocean: [{project: %s, ocean_id: o-1a2b3c4d, account_id: act-1a2b3c4d, token_secret: %s}]
%s`, state, project, spotSecret, training)
	return file, errors.Join(os.WriteFile(state, []byte(baseline), 0o600), os.WriteFile(file, []byte(yaml), 0o600))
}

// configured are the stand-ins for what the config file names.
type configured struct {
	ocean    *fakecloud.Ocean
	training *fakecloud.Training
}

func (a *configured) start(cloud *fakecloud.Cloud) {
	cloud.ServeSecret(spotSecret, "demo-token")
	a.ocean = cloud.ServeOcean("o-1a2b3c4d", "act-1a2b3c4d", "demo-token")
	a.ocean.PutGroup("inference", `{"vmSizes": {"filters": {"minVCpu": 8}}}`, 40)
	c, err := config.Parse("training", []byte(training))
	if err != nil {
		panic(err)
	}
	a.training = fakecloud.TrainingFor(c.Training[0], "410000000001")
	cloud.PutTraining(a.training)
}

func (a *configured) scenes(h100 *computepb.Reservation) []scene {
	return []scene{
		{"A reservation that Terraform manages is resized by hand", func(cloud *fakecloud.Cloud) []byte {
			h100.SpecificReservation.Count, h100.SpecificReservation.AssuredCount = new(int64(6)), new(int64(6))
			cloud.Put(h100)
			return logged("lee@example.com", "compute", "v1.compute.reservations.resize", "projects/ml-prod/zones/us-central1-b/reservations/h100-b")
		}},
		{"A sweep finds an Ocean node group whose filters leave no VM size", func(*fakecloud.Cloud) []byte {
			a.ocean.PutGroup("inference", `{"vmSizes": {"filters": {"minVCpu": 96, "series": ["Bs"]}}}`, 0)
			return fakecloud.Push(sweep)
		}},
		{"A clean-up takes away the training cluster's right to pull its images", func(cloud *fakecloud.Cloud) []byte {
			a.training.RepositoryPolicy.Bindings = nil
			cloud.PutTraining(a.training)
			return logged("sam@example.com", "artifactregistry", "google.devtools.artifactregistry.v1.ArtifactRegistry.SetIamPolicy", a.training.RepositoryName)
		}},
	}
}
