package fakecloud

import (
	"context"
	"encoding/json"
	"errors"
	"testing"
	"time"

	compute "cloud.google.com/go/compute/apiv1"
	"cloud.google.com/go/compute/apiv1/computepb"
	container "cloud.google.com/go/container/apiv1"
	"cloud.google.com/go/container/apiv1/containerpb"
	"github.com/google/go-cmp/cmp"
	"github.com/googleapis/gax-go/v2/apierror"
	"google.golang.org/api/bigquery/v2"
	"google.golang.org/api/cloudresourcemanager/v3"
	"google.golang.org/api/gkeonprem/v1"
	"google.golang.org/api/option"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

const zone = "us-east4-a"

func start(t *testing.T, resources ...Resource) *Cloud {
	c := Start()
	t.Cleanup(c.Close)
	c.Put(resources...)
	return c
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func client[C any](t *testing.T, c *Cloud, open func(context.Context, ...option.ClientOption) (C, error)) C {
	return must(gcp.Client(t.Context(), must(gcp.Connect(c.URL)), open))
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestClusters(t *testing.T) {
	train, gone := Cluster("ml", "us-east4", "train", Pool("gpu", "g2-standard-4", "l4", zone)), Cluster("ml", "us-east4", "gone")
	c := start(t, train, gone, Cluster("ml", zone, "zonal"), Cluster("web", "us-east4", "other"), Project("ml", "42", ""))
	c.Remove(gone)
	c.Unreachable(zone)
	got := must(client(t, c, container.NewClusterManagerRESTClient).ListClusters(t.Context(), &containerpb.ListClustersRequest{Parent: "projects/42/locations/-"}))
	equal(t, got, &containerpb.ListClustersResponse{Clusters: []*containerpb.Cluster{train}, MissingZones: []string{zone}})
}

func TestCompute(t *testing.T) {
	a, b := Reservation("ml", zone, "a", "g2-standard-4", 4), Share(Reservation("ml", zone, "b", "g2-standard-4", 2), "42")
	block, machine, group := Block(a, "one", 4), MachineType("g2-standard-4", "nvidia-l4", 1), InstanceGroup("ml", zone, "train", "gpu", 2)
	sub := SubBlock(block, "half", 2)
	c := start(t, a, b, block, sub, machine, group, Reservation("ml", "us-east4-c", "hidden", "n2-standard-2", 1))
	c.SetPageSize(1)
	c.Unreachable("us-east4-c")
	ctx := t.Context()

	pages := client(t, c, compute.NewReservationsRESTClient).AggregatedList(ctx, &computepb.AggregatedListReservationsRequest{Project: "ml"})
	equal(t, must(pages.Next()).Value.Reservations, []*computepb.Reservation{a})
	equal(t, pages.Response.(*computepb.ReservationAggregatedList).Unreachables, []string{"zones/us-east4-c"})
	equal(t, must(pages.Next()).Value.Reservations, []*computepb.Reservation{b})
	equal(t, pages.PageInfo().Token, "")

	groups := client(t, c, compute.NewInstanceGroupManagersRESTClient).AggregatedList(ctx, &computepb.AggregatedListInstanceGroupManagersRequest{Project: "ml"})
	equal(t, must(groups.Next()).Value.InstanceGroupManagers[0], group)
	blocks := client(t, c, compute.NewReservationBlocksRESTClient).List(ctx, &computepb.ListReservationBlocksRequest{Project: "ml", Zone: zone, Reservation: "a"})
	equal(t, must(blocks.Next()), block)
	subs := client(t, c, compute.NewReservationSubBlocksRESTClient).List(ctx, &computepb.ListReservationSubBlocksRequest{Project: "ml", Zone: zone, ParentName: "reservations/a/reservationBlocks/one"})
	equal(t, must(subs.Next()), sub)
	equal(t, must(client(t, c, compute.NewMachineTypesRESTClient).Get(ctx, &computepb.GetMachineTypeRequest{Project: "ml", Zone: zone, MachineType: "g2-standard-4"})), machine)
}

func TestOnPrem(t *testing.T) {
	edge, other := VmwareCluster("shop", "us-west1", "edge"), VmwareCluster("shop", "us-west1", "other")
	c := start(t, edge, other, VmwarePool(edge, "work"), VmwarePool(other, "work"))
	c.Unreachable("us-east4")
	clusters := client(t, c, gkeonprem.NewService).Projects.Locations.VmwareClusters
	page := must(clusters.List("projects/shop/locations/-").PageSize(1).Do())
	equal(t, page.VmwareClusters, []*gkeonprem.VmwareCluster{edge})
	equal(t, page.Unreachable, []string{"us-east4"})
	equal(t, must(clusters.List("projects/shop/locations/-").PageToken(page.NextPageToken).Do()).VmwareClusters, []*gkeonprem.VmwareCluster{other})
	equal(t, must(clusters.VmwareNodePools.List(edge.Name).Do()).VmwareNodePools, []*gkeonprem.VmwareNodePool{VmwarePool(edge, "work")})
}

func TestResourceManager(t *testing.T) {
	project, folder := Project("ml", "42", "folders/7"), Folder("7", "organizations/1")
	c := start(t, project, folder, Project("web", "43", "organizations/1"))
	api := client(t, c, cloudresourcemanager.NewService)
	equal(t, must(api.Projects.Get("projects/42").Do()).ProjectId, "ml")
	equal(t, must(api.Projects.Get("projects/ml").Do()).Name, "projects/42")
	equal(t, must(api.Projects.List().Parent("folders/7").Do()).Projects, []*cloudresourcemanager.Project{project})
	equal(t, must(api.Folders.List().Parent("organizations/1").Do()).Folders, []*cloudresourcemanager.Folder{folder})
	equal(t, must(api.Folders.Get("folders/7").Do()).Parent, "organizations/1")
	c.Withhold("b")
	asked := &cloudresourcemanager.TestIamPermissionsRequest{Permissions: []string{"a", "b"}}
	equal(t, must(api.Projects.TestIamPermissions("projects/ml", asked).Do()).Permissions, []string{"a"})
}

func TestFaultsLastUntilHealed(t *testing.T) {
	c := start(t, Table("host", "drift", "findings"))
	get := client(t, c, bigquery.NewService).Tables.Get("host", "drift", "findings")
	c.Fail("tables/findings", Disabled("42"))
	_, err := get.Do()
	answer, ok := errors.AsType[*apierror.APIError](err)
	if !ok || answer.Reason() != "SERVICE_DISABLED" || answer.Metadata()["consumer"] != "projects/42" {
		t.Errorf("got %v", err)
	}
	c.Heal()
	equal(t, must(get.Do()).TableReference.TableId, "findings")
	equal(t, len(c.Calls("GET bigquery.googleapis.com/")), 2)
}

func TestPushCarriesTheEntry(t *testing.T) {
	at := time.Date(2026, 5, 4, 3, 2, 1, 0, time.UTC)
	var push struct{ Message Message }
	var entry struct {
		ProtoPayload struct {
			AuthenticationInfo struct{ PrincipalEmail string }
		}
	}
	equal(t, json.Unmarshal(LogEntry{Actor: "ops@example.com", Time: at}.Push(), &push), nil)
	equal(t, json.Unmarshal(push.Message.Data, &entry), nil)
	equal(t, push.Message.PublishTime, at)
	equal(t, entry.ProtoPayload.AuthenticationInfo.PrincipalEmail, "ops@example.com")
}
