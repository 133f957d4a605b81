package live

import (
	"context"

	"cloud.google.com/go/compute/apiv1/computepb"
	"google.golang.org/protobuf/proto"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// The iterators' Next skips pages that have no items, and with them the news
// that a zone was unreachable. InternalFetch is the only way to see every page.

func (r *Reader) reservationPage(ctx context.Context, l *listing, token string) (string, error) {
	it := r.reservations.AggregatedList(ctx, &computepb.AggregatedListReservationsRequest{Project: l.source.Project}, gcp.OneTry)
	if _, _, err := it.InternalFetch(0, token); err != nil {
		return "", err
	}
	page := it.Response.(*computepb.ReservationAggregatedList)
	return aggregated(l, page, page.GetItems(), func(scope *computepb.ReservationsScopedList) {
		for _, item := range scope.GetReservations() {
			item.SelfLink = new(l.own(item.GetSelfLink()))
			addMessage[resource.Reservation](l, item)
		}
	})
}

func (r *Reader) futurePage(ctx context.Context, l *listing, token string) (string, error) {
	it := r.futures.AggregatedList(ctx, &computepb.AggregatedListFutureReservationsRequest{Project: l.source.Project}, gcp.OneTry)
	if _, _, err := it.InternalFetch(0, token); err != nil {
		return "", err
	}
	page := it.Response.(*computepb.FutureReservationsAggregatedListResponse)
	return aggregated(l, page, page.GetItems(), func(scope *computepb.FutureReservationsScopedList) {
		for _, item := range scope.GetFutureReservations() {
			item.SelfLink = new(l.own(item.GetSelfLink()))
			addMessage[resource.FutureReservation](l, item)
		}
	})
}

func (r *Reader) commitmentPage(ctx context.Context, l *listing, token string) (string, error) {
	it := r.commitments.AggregatedList(ctx, &computepb.AggregatedListRegionCommitmentsRequest{Project: l.source.Project}, gcp.OneTry)
	if _, _, err := it.InternalFetch(0, token); err != nil {
		return "", err
	}
	page := it.Response.(*computepb.CommitmentAggregatedList)
	return aggregated(l, page, page.GetItems(), func(scope *computepb.CommitmentsScopedList) {
		for _, item := range scope.GetCommitments() {
			item.SelfLink = new(l.own(item.GetSelfLink()))
			addMessage[resource.Commitment](l, item)
		}
	})
}

func (r *Reader) groupPage(ctx context.Context, l *listing, token string) (string, error) {
	it := r.groups.AggregatedList(ctx, &computepb.AggregatedListInstanceGroupManagersRequest{Project: l.source.Project}, gcp.OneTry)
	if _, _, err := it.InternalFetch(0, token); err != nil {
		return "", err
	}
	page := it.Response.(*computepb.InstanceGroupManagerAggregatedList)
	return aggregated(l, page, page.GetItems(), func(scope *computepb.InstanceGroupManagersScopedList) {
		for _, item := range scope.GetInstanceGroupManagers() {
			addMessage[resource.InstanceGroup](l, item)
		}
	})
}

type warned interface{ GetWarning() *computepb.Warning }

type aggregatedPage interface {
	warned
	GetUnreachables() []string
	GetNextPageToken() string
}

// aggregated visits each zone or region on a page, and records those that it leaves out.
func aggregated[S warned](l *listing, page aggregatedPage, scopes map[string]S, visit func(S)) (string, error) {
	before := len(l.Gaps)
	l.unreachable(page.GetUnreachables()...)
	for name, scope := range scopes {
		if isPartial(scope) {
			l.unreachable(name)
		}
		visit(scope)
	}
	if isPartial(page) && len(l.Gaps) == before {
		l.unreachable("")
	}
	return page.GetNextPageToken(), nil
}

func isPartial(w warned) bool {
	code := w.GetWarning().GetCode()
	return code == "UNREACHABLE" || code == "PARTIAL_SUCCESS"
}

func (r *Reader) blockPage(ctx context.Context, l *listing, token string) (string, error) {
	parent := audit.ParseName(l.source.Name)
	request := &computepb.ListReservationBlocksRequest{Project: parent.Project, Zone: parent.Location, Reservation: parent.Last()}
	blocks, next, err := r.blocks.List(ctx, request, gcp.OneTry).InternalFetch(0, token)
	for _, block := range blocks {
		l.add(&resource.Block{SelfLink: l.source.Name + "/reservationBlocks/" + block.GetName()})
	}
	return next, err
}

func (r *Reader) subBlockPage(ctx context.Context, l *listing, token string) (string, error) {
	parent := audit.ParseName(l.source.Name)
	request := &computepb.ListReservationSubBlocksRequest{Project: parent.Project, Zone: parent.Location, ParentName: parent.Path}
	blocks, next, err := r.subBlocks.List(ctx, request, gcp.OneTry).InternalFetch(0, token)
	for _, block := range blocks {
		l.add(&resource.Block{SelfLink: l.source.Name + "/reservationSubBlocks/" + block.GetName()})
	}
	return next, err
}

func (r *Reader) machineType(ctx context.Context, l *listing, _ string) (string, error) {
	name := audit.ParseName(l.source.Name)
	known, ok := r.hardware.Load(name.Last())
	if !ok {
		found, err := r.machineTypes.Get(ctx, &computepb.GetMachineTypeRequest{Project: name.Project, Zone: name.Location, MachineType: name.Last()}, gcp.OneTry)
		if err != nil {
			return "", err
		}
		known, _ = r.hardware.LoadOrStore(name.Last(), found)
	}
	addMessage[resource.MachineType](l, known.(proto.Message))
	return "", nil
}
