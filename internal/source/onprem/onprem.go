package live

import (
	"context"

	"github.com/pooldrift/pooldrift/internal/resource"
)

const onPremPageSize = 1000

func (l *listing) everywhere() string { return "projects/" + l.source.Project + "/locations/-" }

func (r *Reader) vmwareClusterPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.VmwareClusters.List(l.everywhere()).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.VmwareClusters {
		item.Name = l.own(item.Name)
		addStruct[resource.VMwareCluster](l, item)
	}
	return page.NextPageToken, nil
}

func (r *Reader) vmwareAdminPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.VmwareAdminClusters.List(l.everywhere()).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.VmwareAdminClusters {
		item.Name = l.own(item.Name)
		addStruct[resource.VMwareCluster](l, item)
	}
	return page.NextPageToken, nil
}

func (r *Reader) vmwarePoolPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.VmwareClusters.VmwareNodePools.List(l.own(l.source.Name)).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.VmwareNodePools {
		item.Name = l.own(item.Name)
		addStruct[resource.VMwareNodePool](l, item)
	}
	return page.NextPageToken, nil
}

func (r *Reader) bareMetalClusterPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.BareMetalClusters.List(l.everywhere()).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.BareMetalClusters {
		item.Name = l.own(item.Name)
		addStruct[resource.BareMetalCluster](l, item)
	}
	return page.NextPageToken, nil
}

func (r *Reader) bareMetalAdminPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.BareMetalAdminClusters.List(l.everywhere()).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.BareMetalAdminClusters {
		item.Name = l.own(item.Name)
		addStruct[resource.BareMetalCluster](l, item)
	}
	return page.NextPageToken, nil
}

func (r *Reader) bareMetalPoolPage(ctx context.Context, l *listing, token string) (string, error) {
	page, err := r.onPrem.Projects.Locations.BareMetalClusters.BareMetalNodePools.List(l.own(l.source.Name)).PageSize(onPremPageSize).PageToken(token).Context(ctx).Do()
	if err != nil {
		return "", err
	}
	l.unreachable(page.Unreachable...)
	for _, item := range page.BareMetalNodePools {
		item.Name = l.own(item.Name)
		addStruct[resource.BareMetalNodePool](l, item)
	}
	return page.NextPageToken, nil
}
