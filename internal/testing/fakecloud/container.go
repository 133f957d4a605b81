package fakecloud

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"cloud.google.com/go/container/apiv1/containerpb"
)

func (c *Cloud) routeContainer() {
	c.route("GET /container.googleapis.com/v1/projects/{project}/locations/{location}/clusters", func(r *http.Request) any {
		answer := with(object{}, "clusters", c.list(r, "clusters", ""))
		return with(answer, "missingZones", c.missing(r))
	})
}

// Pool returns a running pool that scales from 1 to 2 nodes in each zone and
// upgrades in place. It names a reservation, unless that is empty.
func Pool(name, machineType, reservation string, zones ...string) *containerpb.NodePool {
	pool := &containerpb.NodePool{
		Name:             name,
		Status:           containerpb.NodePool_RUNNING,
		Locations:        zones,
		InitialNodeCount: 1,
		Config:           &containerpb.NodeConfig{MachineType: machineType},
		Autoscaling:      &containerpb.NodePoolAutoscaling{Enabled: true, MinNodeCount: 1, MaxNodeCount: 2},
		UpgradeSettings:  &containerpb.NodePool_UpgradeSettings{MaxUnavailable: 1, Strategy: containerpb.NodePoolUpdateStrategy_SURGE.Enum()},
	}
	if reservation != "" {
		pool.Config.ReservationAffinity = &containerpb.ReservationAffinity{
			ConsumeReservationType: containerpb.ReservationAffinity_SPECIFIC_RESERVATION,
			Key:                    "compute.googleapis.com/reservation-name",
			Values:                 []string{reservation},
		}
	}
	return pool
}

// Cluster returns a running cluster. It gives each pool its self link, and links to an [InstanceGroup] in each of its zones.
func Cluster(project, location, name string, pools ...*containerpb.NodePool) *containerpb.Cluster {
	word := "locations"
	if isZone(location) {
		word = "zones"
	}
	cluster := &containerpb.Cluster{
		Name:      name,
		Location:  location,
		Status:    containerpb.Cluster_RUNNING,
		SelfLink:  fmt.Sprintf("https://container.googleapis.com/v1/projects/%s/%s/%s/clusters/%s", project, word, location, name),
		NodePools: pools,
	}
	for _, pool := range pools {
		pool.SelfLink = cluster.SelfLink + "/nodePools/" + pool.Name
		pool.InstanceGroupUrls = nil
		for _, zone := range pool.Locations {
			pool.InstanceGroupUrls = append(pool.InstanceGroupUrls, InstanceGroup(project, zone, name, pool.Name, 0).GetSelfLink())
			if !slices.Contains(cluster.Locations, zone) {
				cluster.Locations = append(cluster.Locations, zone)
			}
		}
	}
	return cluster
}

func isZone(location string) bool { return strings.Count(location, "-") == 2 }
