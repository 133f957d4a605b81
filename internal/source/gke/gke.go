package live

import (
	"context"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/resource"
)

func (r *Reader) clusterPage(ctx context.Context, l *listing, _ string) (string, error) {
	reply, err := r.clusters.ListClusters(ctx, &containerpb.ListClustersRequest{Parent: "projects/" + l.source.Project + "/locations/-"}, gcp.OneTry)
	if err != nil {
		return "", err
	}
	l.unreachable(reply.GetMissingZones()...)
	for _, c := range reply.GetClusters() {
		// Copying what the rules read leaves the cluster's credentials behind.
		addMessage[resource.Cluster](l, &containerpb.Cluster{
			SelfLink: "projects/" + l.source.Project + "/locations/" + c.GetLocation() + "/clusters/" + c.GetName(),
			Status:   c.GetStatus(), Locations: c.GetLocations(), Autopilot: c.GetAutopilot(), NodePools: c.GetNodePools(),
		})
	}
	return "", nil
}
