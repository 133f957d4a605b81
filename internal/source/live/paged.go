// Package live reads live resources from Google's APIs into the inventory.
package live

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"al.essio.dev/pkg/shellescape"
	compute "cloud.google.com/go/compute/apiv1"
	container "cloud.google.com/go/container/apiv1"
	"google.golang.org/api/gkeonprem/v1"
	"google.golang.org/api/option"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// A Reader reads sources. It is safe for concurrent use.
type Reader struct {
	directory    *scope.Directory
	clusters     *container.ClusterManagerClient
	reservations *compute.ReservationsClient
	futures      *compute.FutureReservationsClient
	blocks       *compute.ReservationBlocksClient
	subBlocks    *compute.ReservationSubBlocksClient
	commitments  *compute.RegionCommitmentsClient
	groups       *compute.InstanceGroupManagersClient
	machineTypes *compute.MachineTypesClient
	onPrem       *gkeonprem.Service

	// hardware keeps a *computepb.MachineType by name, since a machine type never changes.
	hardware sync.Map
}

// NewReader makes the clients. It calls no API.
func NewReader(ctx context.Context, conn *gcp.Connection, directory *scope.Directory) (*Reader, error) {
	options, err := conn.Options()
	if err != nil {
		return nil, err
	}
	r := &Reader{directory: directory}
	return r, errors.Join(
		open(ctx, &r.clusters, container.NewClusterManagerRESTClient, options),
		open(ctx, &r.reservations, compute.NewReservationsRESTClient, options),
		open(ctx, &r.futures, compute.NewFutureReservationsRESTClient, options),
		open(ctx, &r.blocks, compute.NewReservationBlocksRESTClient, options),
		open(ctx, &r.subBlocks, compute.NewReservationSubBlocksRESTClient, options),
		open(ctx, &r.commitments, compute.NewRegionCommitmentsRESTClient, options),
		open(ctx, &r.groups, compute.NewInstanceGroupManagersRESTClient, options),
		open(ctx, &r.machineTypes, compute.NewMachineTypesRESTClient, options),
		open(ctx, &r.onPrem, gkeonprem.NewService, options),
	)
}

func open[C any](ctx context.Context, client *C, newClient func(context.Context, ...option.ClientOption) (C, error), options []option.ClientOption) (err error) {
	*client, err = newClient(ctx, options...)
	return err
}

// An api says how to read one kind of source.
type api struct {
	service, permission string
	// page adds one page to the listing and returns the token of the next.
	page func(r *Reader, ctx context.Context, l *listing, token string) (string, error)
}

var apis = map[audit.Kind]api{
	audit.Projects:               {"cloudresourcemanager", "resourcemanager.projects.get", (*Reader).project},
	audit.Clusters:               {"container", "container.clusters.list", (*Reader).clusterPage},
	audit.Reservations:           {"compute", "compute.reservations.list", (*Reader).reservationPage},
	audit.FutureReservations:     {"compute", "compute.futureReservations.list", (*Reader).futurePage},
	audit.ReservationBlocks:      {"compute", "compute.reservationBlocks.list", (*Reader).blockPage},
	audit.ReservationSubBlocks:   {"compute", "compute.reservationSubBlocks.list", (*Reader).subBlockPage},
	audit.Commitments:            {"compute", "compute.commitments.list", (*Reader).commitmentPage},
	audit.InstanceGroups:         {"compute", "compute.instanceGroupManagers.list", (*Reader).groupPage},
	audit.MachineTypes:           {"compute", "compute.machineTypes.get", (*Reader).machineType},
	audit.VMwareClusters:         {"gkeonprem", "gkeonprem.vmwareClusters.list", (*Reader).vmwareClusterPage},
	audit.VMwareAdminClusters:    {"gkeonprem", "gkeonprem.vmwareAdminClusters.list", (*Reader).vmwareAdminPage},
	audit.VMwareNodePools:        {"gkeonprem", "gkeonprem.vmwareNodePools.list", (*Reader).vmwarePoolPage},
	audit.BareMetalClusters:      {"gkeonprem", "gkeonprem.bareMetalClusters.list", (*Reader).bareMetalClusterPage},
	audit.BareMetalAdminClusters: {"gkeonprem", "gkeonprem.bareMetalAdminClusters.list", (*Reader).bareMetalAdminPage},
	audit.BareMetalNodePools:     {"gkeonprem", "gkeonprem.bareMetalNodePools.list", (*Reader).bareMetalPoolPage},
}

// Permissions returns, sorted, the permissions that reading needs on an audited project.
func Permissions() []string {
	var permissions []string
	for a := range maps.Values(apis) {
		permissions = append(permissions, a.permission)
	}
	slices.Sort(permissions)
	return permissions
}

// Read reads every page of a source. If one page fails, the rest count for nothing.
func (r *Reader) Read(ctx context.Context, s audit.Source) survey.Reading {
	a, ok := apis[s.Kind]
	if !ok {
		// Stored state can name a kind that only a later release reads. No rule here needs it.
		return survey.Reading{}
	}
	l := &listing{source: s}
	err := gcp.Pages(ctx, func(ctx context.Context, token string) (string, error) { return a.page(r, ctx, l, token) })
	if err = errors.Join(err, l.err); err != nil {
		return r.failure(ctx, s, a, err)
	}
	return l.Reading
}

func (r *Reader) failure(ctx context.Context, s audit.Source, a api, err error) survey.Reading {
	gap := audit.Gap{Source: s, Cause: gcp.Cause(err), Fix: fmt.Sprintf("Grant %s on project %s.", a.permission, s.Project)}
	var switchedOff bool
	switch class := gcp.Classify(err); {
	case class == gcp.NotFound && s.Name != "" && a.service == "compute":
		// These are asked for only beside a reservation that was just read, so there really are none.
		return survey.Reading{}
	case class == gcp.Transient, class == gcp.NotFound && s.Name != "":
		// A cluster that vanishes between its own listing and that of its pools is gone from the next.
		gap.Transient, gap.Fix = true, "Check the service's status and the quota for "+a.permission+"."
	case class == gcp.Disabled:
		where := gcp.DisabledIn(err)
		if switchedOff, err = r.isProject(ctx, where, s.Project); switchedOff || where == "" {
			where = s.Project
		}
		gap.Transient = gcp.IsTransient(err)
		gap.Cause = fmt.Sprintf("%s.googleapis.com is disabled in project %s", a.service, where)
		gap.Fix = fmt.Sprintf("gcloud services enable %s.googleapis.com --project %s", a.service, shellescape.Quote(where))
	}
	return survey.Reading{Gaps: []audit.Gap{gap}, SwitchedOff: switchedOff}
}

// isProject reports whether an id or number stands for the project.
func (r *Reader) isProject(ctx context.Context, named, project string) (bool, error) {
	if !audit.IsProjectNumber(named) || named == project {
		return named == project, nil
	}
	p, err := r.directory.Project(ctx, project)
	return p.Number == named, err
}

func (r *Reader) project(ctx context.Context, l *listing, _ string) (string, error) {
	p, err := r.directory.Project(ctx, l.source.Project)
	if err == nil {
		l.add(&resource.Project{ProjectID: p.ID, ProjectNumber: resource.Enum(p.Number)})
	}
	return "", err
}
