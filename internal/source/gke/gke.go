// Package gke lists GKE clusters, with their node pools.
package gke

import (
	"context"

	container "cloud.google.com/go/container/apiv1"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source"
)

type reader struct {
	clusters *container.ClusterManagerClient
}

// Calls makes the client, and returns its calls by the names that the table of kinds gives them.
func Calls(ctx context.Context, conn *gcp.Connection) (map[string]source.Page, error) {
	clusters, err := gcp.Client(ctx, conn, container.NewClusterManagerRESTClient)
	return map[string]source.Page{"container.clusters.list": (&reader{clusters}).clusterPage}, err
}

func (r *reader) clusterPage(ctx context.Context, l *source.Listing, _ string) (string, error) {
	reply, err := r.clusters.ListClusters(ctx, &containerpb.ListClustersRequest{Parent: "projects/" + l.Source.Project + "/locations/-"}, gcp.OneTry)
	if err != nil {
		return "", err
	}
	l.Unreachable(reply.GetMissingZones()...)
	for _, c := range reply.GetClusters() {
		// Copying what the rules read leaves the cluster's credentials behind.
		source.AddMessage[resource.Cluster](l, &containerpb.Cluster{
			SelfLink: "projects/" + l.Source.Project + "/locations/" + c.GetLocation() + "/clusters/" + c.GetName(),
			Status:   c.GetStatus(), Locations: c.GetLocations(), Autopilot: c.GetAutopilot(), NodePools: c.GetNodePools(),
		})
	}
	return "", nil
}
