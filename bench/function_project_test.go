package bench

import (
	"fmt"
	"slices"
	"strings"

	"cloud.google.com/go/compute/apiv1/computepb"
	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const (
	liveProject, liveZone   = "vision-prod", "europe-west4-a"
	reservedType, strayType = "n2-standard-16", "n2-standard-4"
)

// A liveFleet is one project's resources: twenty pools a cluster, and a reservation a pool.
// One pool in a hundred, from the first on, has the wrong machine type.
type liveFleet struct {
	project string
	pools   int
	// committed makes the pools fixed in size and ties the reservations to a commitment, which takes further reads to judge.
	committed bool
}

func (f liveFleet) put(cloud *fakecloud.Cloud) (clusters []*containerpb.Cluster) {
	var pools []*containerpb.NodePool
	commitment := fakecloud.ComputeLink(f.project, "europe-west4", "commitments", "annual")
	for i := range f.pools {
		held := fakecloud.Reservation(f.project, liveZone, fmt.Sprint("held-", i), reservedType, 2)
		pool := furnish(fakecloud.Pool(fmt.Sprint("pool-", i), reservedType, held.GetName(), liveZone))
		if i%100 == 0 {
			pool.Config.MachineType = strayType
		}
		if f.committed {
			pool.Autoscaling, held.Commitment, held.SpecificReservation.InUseCount = nil, &commitment, new(int64(2))
			cloud.Put(fakecloud.InstanceGroup(f.project, liveZone, fmt.Sprint("cluster-", i/20), pool.Name, 2))
		}
		pools = append(pools, pool)
		cloud.Put(held)
	}
	if f.committed {
		cloud.Put(&computepb.Commitment{Name: new("annual"), SelfLink: &commitment, Status: new("ACTIVE"), EndTimestamp: new("2090-01-01T00:00:00Z")})
	}
	for pools := range slices.Chunk(pools, 20) {
		c := fakecloud.Cluster(f.project, "europe-west4", fmt.Sprint("cluster-", len(clusters)), pools...)
		c.MasterAuth = &containerpb.MasterAuth{ClusterCaCertificate: strings.Repeat("Q0VS", 520)}
		// This stands for the few dozen blocks of settings that no rule reads.
		c.Description = strings.Repeat("settings ", 450)
		cloud.Put(c)
		clusters = append(clusters, c)
	}
	return clusters
}

// furnish fills in what GKE reports of every pool, which brings its JSON to about 2 kB.
func furnish(p *containerpb.NodePool) *containerpb.NodePool {
	p.Version, p.Etag, p.PodIpv4CidrSize = "1.33.4-gke.1134000", "5f0c1d52-7a43-4c19-9b6e-2d8e41a7c903", 24
	p.Management = &containerpb.NodeManagement{AutoRepair: true, AutoUpgrade: true}
	p.MaxPodsConstraint = &containerpb.MaxPodsConstraint{MaxPodsPerNode: 110}
	p.NetworkConfig = &containerpb.NodeNetworkConfig{
		PodRange: "gke-pods-7c1e55a0", PodIpv4CidrBlock: "10.64.0.0/14", PodIpv4RangeUtilization: 0.0125, EnablePrivateNodes: new(true),
		Subnetwork: "projects/network-host/regions/europe-west4/subnetworks/nodes",
	}
	c := p.Config
	c.DiskSizeGb, c.DiskType, c.ImageType, c.ServiceAccount = 200, "pd-balanced", "COS_CONTAINERD", "nodes@vision-prod.iam.gserviceaccount.com"
	c.Metadata, c.Tags = map[string]string{"disable-legacy-endpoints": "true"}, []string{"gke-node", p.Name}
	c.Labels = map[string]string{"team": "vision", "workload": "training", "pool": p.Name}
	c.ResourceLabels = map[string]string{"cost-centre": "research", "goog-gke-node-pool-provisioning-model": "on-demand"}
	c.Taints = []*containerpb.NodeTaint{{Key: "dedicated", Value: "training", Effect: containerpb.NodeTaint_NO_SCHEDULE}}
	c.ShieldedInstanceConfig = &containerpb.ShieldedInstanceConfig{EnableSecureBoot: true, EnableIntegrityMonitoring: true}
	c.WorkloadMetadataConfig = &containerpb.WorkloadMetadataConfig{Mode: containerpb.WorkloadMetadataConfig_GKE_METADATA}
	c.KubeletConfig = &containerpb.NodeKubeletConfig{CpuManagerPolicy: "static", InsecureKubeletReadonlyPortEnabled: new(false)}
	for _, scope := range []string{"devstorage.read_only", "logging.write", "monitoring", "servicecontrol", "service.management.readonly", "trace.append"} {
		c.OauthScopes = append(c.OauthScopes, "https://www.googleapis.com/auth/"+scope)
	}
	return p
}
