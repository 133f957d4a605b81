// Package fleettest writes large fleets as gcloud exports them, for benchmarks.
package fleettest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

// A Fleet is a number of node pools, ten to a cluster and a hundred to a project, and as many reservations.
// Each pool names its own reservation, which fits it.
type Fleet struct {
	Pools int
	// MismatchEvery gives every nth pool one of the four faults, in turn.
	MismatchEvery int
	// OneReservation puts all in one project and zone, where every pool names the first reservation.
	OneReservation bool
	// Any puts all in one project and zone, where every pool consumes any reservation.
	Any bool
}

// A fault is why a pool cannot use its own reservation.
type fault int

const (
	none fault = iota
	otherMachineType
	otherGPUs
	notSpecific
	missing
)

func (f Fleet) fault(pool int) fault {
	if f.MismatchEvery == 0 || pool%f.MismatchEvery != 0 {
		return none
	}
	return otherMachineType + fault(pool/f.MismatchEvery%4)
}

// Write saves clusters.json and reservations.json in a temporary directory, and returns that.
func (f Fleet) Write(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, data := range map[string][]byte{"clusters.json": f.Clusters(), "reservations.json": f.Reservations()} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// Clusters returns the output of `gcloud container clusters list --format=json`.
func (f Fleet) Clusters() []byte {
	return indent(join((f.Pools+9)/10, func(c int) string {
		project, zone := f.place(c * 10)
		link := fmt.Sprintf("https://container.googleapis.com/v1/projects/%s/locations/us-central1/clusters/cluster-%d", project, c)
		pools := join(min(10, f.Pools-c*10), func(i int) string { return f.pool(c*10+i, link) })
		return fmt.Sprintf(cluster, c, project, zone, pools, link)
	}))
}

// Reservations returns the output of `gcloud compute reservations list --format=json`.
func (f Fleet) Reservations() []byte {
	return indent(join(f.Pools, func(i int) string {
		project, zone := f.place(i)
		return fmt.Sprintf(reservation, i, "https://www.googleapis.com/compute/v1/projects/"+project+"/zones/"+zone, !f.Any && f.fault(i) != notSpecific)
	}))
}

func (f Fleet) place(pool int) (project, zone string) {
	if f.OneReservation || f.Any {
		pool = 0
	}
	return fmt.Sprintf("project-%d", pool/100), "us-central1-" + string("abc"[pool/10%3])
}

func (f Fleet) pool(i int, clusterLink string) string {
	project, zone := f.place(i)
	machineType, gpus, named := "n1-standard-8", 1, i
	if f.OneReservation {
		named = 0
	}
	switch f.fault(i) {
	case otherMachineType:
		machineType = "n1-standard-4"
	case otherGPUs:
		gpus = 2
	case missing:
		named = f.Pools + i
	}
	affinity := fmt.Sprintf(`"SPECIFIC_RESERVATION", "key": "compute.googleapis.com/reservation-name", "values": ["reservation-%d"]`, named)
	if f.Any {
		affinity = `"ANY_RESERVATION"`
	}
	return fmt.Sprintf(pool, i, project, zone, machineType, affinity, clusterLink, gpus)
}

func join(n int, item func(int) string) []byte {
	items := make([][]byte, n)
	for i := range items {
		items[i] = []byte(item(i))
	}
	return fmt.Appendf(nil, "[%s]", bytes.Join(items, []byte{','}))
}

func indent(list jsontext.Value) []byte {
	if err := list.Indent(jsontext.WithIndent("  ")); err != nil {
		panic(err)
	}
	return append(list, '\n')
}

const cluster = `{
"addonsConfig": {"gcePersistentDiskCsiDriverConfig": {"enabled": true}, "kubernetesDashboard": {"disabled": true}, "networkPolicyConfig": {"disabled": true}},
"clusterIpv4Cidr": "10.4.0.0/14", "createTime": "2026-03-02T09:15:00+00:00", "currentMasterVersion": "1.34.1-gke.100", "currentNodeCount": 20,
"location": "us-central1", "locations": ["%[3]s"], "loggingService": "logging.googleapis.com/kubernetes", "name": "cluster-%[1]d", "network": "default",
"networkConfig": {"network": "projects/%[2]s/global/networks/default"}, "nodePools": %[4]s, "releaseChannel": {"channel": "REGULAR"},
"selfLink": "%[5]s", "servicesIpv4Cidr": "10.8.0.0/20", "status": "RUNNING", "zone": "us-central1"}`

const pool = `{
"autoscaling": {"enabled": true, "locationPolicy": "BALANCED", "maxNodeCount": 3, "minNodeCount": 1},
"config": {"accelerators": [{"acceleratorCount": "%[7]d", "acceleratorType": "nvidia-tesla-t4"}], "diskSizeGb": 100, "diskType": "pd-balanced",
  "imageType": "COS_CONTAINERD", "machineType": "%[4]s", "metadata": {"disable-legacy-endpoints": "true"},
  "oauthScopes": ["https://www.googleapis.com/auth/devstorage.read_only", "https://www.googleapis.com/auth/logging.write",
    "https://www.googleapis.com/auth/monitoring", "https://www.googleapis.com/auth/service.management.readonly",
    "https://www.googleapis.com/auth/servicecontrol", "https://www.googleapis.com/auth/trace.append"],
  "reservationAffinity": {"consumeReservationType": %[5]s}, "resourceLabels": {"goog-gke-node-pool-provisioning-model": "on-demand"},
  "serviceAccount": "default", "shieldedInstanceConfig": {"enableIntegrityMonitoring": true}, "windowsNodeConfig": {}},
"etag": "5f0c1b52-7d1e-4c59-9a53-%012[1]d", "initialNodeCount": 1,
"instanceGroupUrls": ["https://www.googleapis.com/compute/v1/projects/%[2]s/zones/%[3]s/instanceGroupManagers/gke-pool-%[1]d-grp"],
"locations": ["%[3]s"], "management": {"autoRepair": true, "autoUpgrade": true}, "maxPodsConstraint": {"maxPodsPerNode": "110"}, "name": "pool-%[1]d",
"networkConfig": {"podIpv4CidrBlock": "10.4.0.0/14", "podRange": "pods"}, "podIpv4CidrSize": 24, "selfLink": "%[6]s/nodePools/pool-%[1]d",
"status": "RUNNING", "upgradeSettings": {"maxSurge": 1, "strategy": "SURGE"}, "version": "1.34.1-gke.100"}`

const reservation = `{
"creationTimestamp": "2026-03-02T01:10:00.000-08:00", "id": "7%018[1]d", "kind": "compute#reservation", "name": "reservation-%[1]d",
"reservationSharingPolicy": {"serviceShareType": "DISALLOW_ALL"}, "resourceStatus": {"specificSkuAllocation": {}},
"selfLink": "%[2]s/reservations/reservation-%[1]d", "shareSettings": {"shareType": "LOCAL"},
"specificReservation": {"assuredCount": "4", "count": "4", "inUseCount": "2", "instanceProperties": {
  "guestAccelerators": [{"acceleratorCount": 1, "acceleratorType": "nvidia-tesla-t4"}], "machineType": "n1-standard-8", "minCpuPlatform": "Any CPU Platform"}},
"specificReservationRequired": %[3]t, "status": "READY", "zone": "%[2]s"}`
