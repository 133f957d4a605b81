package export

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

const (
	computeService   = "compute.googleapis.com"
	containerService = "container.googleapis.com"

	// nodePools is no source of its own, since live reads get pools with their clusters.
	nodePools audit.Kind = "nodePools"
)

// A kind is a type of API resource.
type kind struct {
	audit.Kind
	service string
	// parents are the collections between the location and its own.
	parents []audit.Kind
	// proves marks the kinds of which a list shows that nothing else exists.
	proves bool
	// blank returns a value to decode into, and the field that will hold its link.
	blank func() (resource.Resource, *string)
}

var kinds = []*kind{
	{audit.Clusters, containerService, nil, false, blank(func(r *resource.Cluster) *string { return &r.SelfLink })},
	{nodePools, containerService, []audit.Kind{audit.Clusters}, false, blank(func(r *resource.NodePool) *string { return &r.SelfLink })},
	{audit.Reservations, computeService, nil, true, blank(func(r *resource.Reservation) *string { return &r.SelfLink })},
	{audit.FutureReservations, computeService, nil, false, blank(func(r *resource.FutureReservation) *string { return &r.SelfLink })},
	{audit.Commitments, computeService, nil, false, blank(func(r *resource.Commitment) *string { return &r.SelfLink })},
	{audit.InstanceGroups, computeService, nil, false, blank(func(r *resource.InstanceGroup) *string { return &r.SelfLink })},
	{audit.MachineTypes, computeService, nil, false, blank(func(r *resource.MachineType) *string { return &r.SelfLink })},
	{audit.ReservationBlocks, computeService, []audit.Kind{audit.Reservations}, false, block},
	{audit.ReservationSubBlocks, computeService, []audit.Kind{audit.Reservations, audit.ReservationBlocks}, false, block},
	{audit.VMwareClusters, audit.OnPremService, nil, false, vmwareCluster},
	{audit.VMwareAdminClusters, audit.OnPremService, nil, false, vmwareCluster},
	{audit.VMwareNodePools, audit.OnPremService, []audit.Kind{audit.VMwareClusters}, true, blank(func(r *resource.VMwareNodePool) *string { return &r.Name })},
	{audit.BareMetalClusters, audit.OnPremService, nil, false, bareMetalCluster},
	{audit.BareMetalAdminClusters, audit.OnPremService, nil, false, bareMetalCluster},
	{audit.BareMetalNodePools, audit.OnPremService, []audit.Kind{audit.BareMetalClusters}, true, blank(func(r *resource.BareMetalNodePool) *string { return &r.Name })},
}

var (
	block            = blank(func(r *resource.Block) *string { return &r.SelfLink })
	vmwareCluster    = blank(func(r *resource.VMwareCluster) *string { return &r.Name })
	bareMetalCluster = blank(func(r *resource.BareMetalCluster) *string { return &r.Name })
)

func blank[T any, R interface {
	*T
	resource.Resource
}](link func(R) *string) func() (resource.Resource, *string) {
	return func() (resource.Resource, *string) {
		r := R(new(T))
		return r, link(r)
	}
}

// names reports whether a self link, or a full or relative name, is that of a resource of this kind.
func (k *kind) names(link string) bool {
	host, _, _ := strings.Cut(link, "projects/")
	product, _, _ := strings.Cut(k.service, ".")
	name := audit.ParseName(link)
	if name.Location == "" || host != "" && !strings.Contains(host, product) {
		return false
	}
	rest := name.Path
	next := func(want audit.Kind) bool {
		var collection, id string
		collection, rest, _ = strings.Cut(rest, "/")
		id, rest, _ = strings.Cut(rest, "/")
		return id != "" && strings.EqualFold(collection, string(want))
	}
	for _, parent := range k.parents {
		if !next(parent) {
			return false
		}
	}
	return next(k.Kind) && rest == ""
}

// kindNamed returns the kind of resource that a link names, or nil.
func kindNamed(link string) *kind {
	for _, k := range kinds {
		if k.names(link) {
			return k
		}
	}
	return nil
}

// kindOf returns the kind of an API resource, or nil. Only on-prem ones go by their name, since other APIs have clusters and reservations too.
func kindOf(o object) *kind {
	if k := kindNamed(o.text("selfLink")); k != nil {
		return k
	}
	if k := kindNamed(o.text("name")); k != nil && k.service == audit.OnPremService {
		return k
	}
	return nil
}
