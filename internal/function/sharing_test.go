package function_test

import (
	"testing"

	"cloud.google.com/go/compute/apiv1/computepb"

	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const lender, neighbour = "capacity-hub", "speech-prod"

// lent is four machines in the lender's project, shared with the given project numbers.
func lent(numbers ...string) *computepb.Reservation {
	return fakecloud.Share(fakecloud.Reservation(lender, zone, "lent", "n2-standard-16", 4), numbers...)
}

func lentToAll() *computepb.Reservation {
	reservation := lent()
	reservation.ShareSettings.ShareType = new("ORGANIZATION")
	return reservation
}

// borrower is a cluster whose pool, named after its project, needs a number of the lender's machines.
func borrower(project string, nodes int32) fakecloud.Resource {
	pool := fakecloud.Pool(project, "n2-standard-16", "projects/"+lender+"/reservations/lent", zone)
	pool.Autoscaling.MinNodeCount, pool.Autoscaling.MaxNodeCount = nodes, nodes
	return fakecloud.Cluster(project, "europe-west4", "main", pool)
}

// eachWayToShare runs a test on a swept organisation, with rechecks done in process and through the work topic.
func eachWayToShare(t *testing.T, test func(*rig)) {
	for share, reservation := range map[string]fakecloud.Resource{"listed": lent(projectNumber, "3"), "organisation-wide": lentToAll()} {
		for route, adjust := range map[string]func(*settings.Settings){"in process": func(*settings.Settings) {}, "by topic": fanningOut} {
			t.Run(share+" "+route, func(t *testing.T) {
				r := parallelRig(t, scoped("organizations/1"), adjust)
				r.Put(fakecloud.Project(lender, "2", "organizations/1"), fakecloud.Project(neighbour, "3", "organizations/1"), reservation, borrower(project, 2))
				r.sweep()
				r.wantHistory()
				test(r)
			})
		}
	}
}

func TestAnOwnersChangeReachesItsConsumers(t *testing.T) {
	edit := fakecloud.LogEntry{
		Service: "compute.googleapis.com", Method: "v1.compute.reservations.update", Actor: "lee@example.com",
		ResourceName: "projects/" + lender + "/zones/" + zone + "/reservations/lent",
	}
	eachWayToShare(t, func(r *rig) {
		r.Put(lent("3"))
		r.settle(edit.Push())
		r.Put(lentToAll())
		r.settle(edit.Push())
		r.Remove(lent())
		r.settle(edit.Push())
		const how = " " + project + " by lee@example.com"
		r.wantHistory("opened reservation.not-shared"+how, "resolved reservation.not-shared"+how, "opened reservation.missing"+how)
		r.ResetCalls()
		r.settle(edit.Push())
		r.wantCalls("projects/"+project+"/aggregated", 0)
	})
}

func TestAConsumersChangeReachesTheOwner(t *testing.T) {
	edit := poolEdited("ana@example.com")
	edit.ResourceName = "projects/" + neighbour + "/locations/europe-west4/clusters/main/nodePools/" + neighbour
	eachWayToShare(t, func(r *rig) {
		r.Put(borrower(neighbour, 3))
		r.settle(edit.Push())
		r.Put(borrower(neighbour, 2))
		r.settle(edit.Push())
		r.wantHistory("opened capacity.minimum lent by ana@example.com", "resolved capacity.minimum lent by ana@example.com")
	})
}

func TestAnOwnerOutsideTheScopeIsReadButNotAudited(t *testing.T) {
	r := parallelRig(t)
	r.Put(fakecloud.Project(lender, "2", "organizations/1"), lent("3"), borrower(project, 2))
	r.sweep()
	r.Fail("projects/"+lender, fakecloud.Denied())
	r.sweep()
	r.wantHistory("opened reservation.not-shared "+project, lostSight)
	r.wantCalls(lender+"/locations", 0)
}
