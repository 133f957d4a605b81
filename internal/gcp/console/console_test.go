package console

import "testing"

func TestLink(t *testing.T) {
	const gke, compute = "//container.googleapis.com/projects/", "//compute.googleapis.com/projects/"
	for resource, want := range map[string]string{
		gke + "ml/locations/us-central1/clusters/train/nodePools/gpu":           "kubernetes/nodepool/us-central1/train/gpu?project=ml",
		gke + "ml/locations/us-central1/clusters/train":                         "kubernetes/clusters/details/us-central1/train/details?project=ml",
		gke + "ml/locations/-/clusters/train/nodePools/gpu":                     "kubernetes/list/overview?project=ml",
		gke + "ml/locations/us-central1/clusters/a|b>/nodePools/gpu":            "kubernetes/list/overview?project=ml",
		compute + "ml/zones/us-central1-b/reservations/h100":                    "compute/reservations/detail/us-central1-b/h100?project=ml",
		compute + "42/zones/us-central1-b/futureReservations/h100":              "compute/reservations?project=42",
		"//gkeonprem.googleapis.com/projects/dc/locations/l/vmwareClusters/one": "kubernetes/list/overview?project=dc",
		"//cloudresourcemanager.googleapis.com/projects/example.com:ml":         "home/dashboard?project=example.com%3Aml",
		gke + "-/locations/us-central1/clusters/train":                          "",
		gke + `ml"&x=/locations/us-central1/clusters/train`:                     "",
		"//api.spotinst.io/oceans/o-1/virtualNodeGroups/gpu":                    "",
	} {
		if want != "" {
			want = "https://console.cloud.google.com/" + want
		}
		if got := Link(resource); got != want {
			t.Errorf("Link(%q) = %q, want %q", resource, got, want)
		}
	}
}
