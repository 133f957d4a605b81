package function_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"testing"
	"time"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

func (r *rig) wantSent(messages, rows int) {
	r.Helper()
	if m, n := len(r.Messages(findingsTopic)), len(r.Rows(findingsTable)); m != messages || n != rows {
		r.Errorf("%d messages and %d rows, want %d and %d", m, n, messages, rows)
	}
}

func TestEventsTwiceAndOutOfOrderChangeNothing(t *testing.T) {
	r := parallelRig(t)
	created, deleted := poolEdited(""), poolEdited("")
	created.Method, deleted.Method = "google.container.v1.ClusterManager.CreateNodePool", "google.container.v1.ClusterManager.DeleteNodePool"
	r.Put(held(), fleet("n2-standard-8"))
	for _, entry := range []fakecloud.LogEntry{created, created, deleted} {
		r.deliver(entry.Push())
	}
	r.wantHistory(drifted)
	r.wantSent(1, 1)
}

func TestASlowInstanceCannotCommitWhatItReadEarlier(t *testing.T) {
	for now, want := range map[string][]string{"n2-standard-16": nil, "n2-standard-8": {drifted}} {
		t.Run(now, func(t *testing.T) {
			r := parallelRig(t)
			r.Put(held(), fleet("n2-standard-16"))
			r.sweep()
			r.Put(fleet("n2-standard-8"))
			reached, release := r.Hold("/clusters")
			defer release()
			slow := r.begin(poolEdited("").Push())
			<-reached
			r.Put(fleet(now))
			r.restart()
			r.deliver(poolEdited("").Push())
			release()
			if status := slow(); status != http.StatusNoContent {
				t.Errorf("answer = %d, want 204", status)
			}
			r.wantHistory(want...)
		})
	}
}

func TestABacklogOfOldEventsCausesNoRead(t *testing.T) {
	r := parallelRig(t)
	r.drift()
	old := poolEdited("")
	old.Time = time.Now().Add(-time.Minute)
	for range 20 {
		r.deliver(old.Push())
	}
	r.wantCalls("/clusters", 1)
}

func TestUsageDoesNotMakeAFindingChange(t *testing.T) {
	r := parallelRig(t)
	r.drift()
	busier := fakecloud.Reservation(project, zone, "held", "n2-standard-16", 6)
	*busier.SpecificReservation.InUseCount++
	r.Put(busier)
	r.sweep()
	r.wantSent(1, 1)
}

func TestASinkThatIsDownLosesNothingAndHoldsUpNoOther(t *testing.T) {
	for call, sent := range map[string][2]int{":publish": {0, 2}, "insertAll": {2, 0}, "/projects/host/": {0, 0}} {
		t.Run(call, func(t *testing.T) {
			r := parallelRig(t)
			r.Fail(call, fakecloud.Denied())
			for _, machineType := range []string{"n2-standard-8", "n2-standard-16"} {
				r.Put(held(), fleet(machineType))
				r.bounce(poolEdited("").Push())
			}
			r.wantSent(sent[0], sent[1])
			r.Heal()
			r.restart()
			r.sweep()
			r.wantSent(2, 2)
			r.wantHistory(drifted, mended)
		})
	}
}

func TestAnInstanceThatStopsAfterPublishingIsFollowedByTheSameBytes(t *testing.T) {
	r := parallelRig(t)
	r.Put(held(), fleet("n2-standard-8"))
	reached, release := r.Hold(":publish")
	defer release()
	stuck := r.begin(poolEdited("ana@example.com").Push())
	<-reached
	r.restart()
	r.sweep()
	release()
	stuck()
	if sent := r.published(); len(sent) != 2 || !bytes.Equal(sent[0], sent[1]) {
		t.Errorf("messages = %s, want the same one twice", sent)
	}
}

func TestAFullOutboxStopsCommitsUntilTheSinkRecovers(t *testing.T) {
	const capacity = 5000
	r := parallelRig(t)
	pools := make([]*containerpb.NodePool, capacity)
	for i := range pools {
		pools[i] = fakecloud.Pool(fmt.Sprint("p", i), "e2-small", "gone", zone)
	}
	r.Put(fakecloud.Cluster(project, "europe-west4", "main", pools...))
	r.Fail("insertAll", fakecloud.Denied())
	r.bounce(poolEdited("").Push())
	r.Put(fakecloud.Cluster(project, "europe-west4", "main", pools[1:]...))
	r.bounce(poolEdited("").Push())
	r.wantSent(capacity, 0)
	r.wantIn("the log", r.log.String(), "the outbox is full")
	r.Heal()
	r.deliver(poolEdited("").Push())
	r.wantSent(capacity+1, capacity+1)
}

func TestARowThatIsNeverAcceptedIsSetAside(t *testing.T) {
	r := parallelRig(t)
	r.RejectRows(func(row fakecloud.Row) string {
		if bytes.Contains(row.JSON, []byte("nodePools/odd")) {
			return "Cannot convert value"
		}
		return ""
	})
	r.Put(fakecloud.Cluster(project, "europe-west4", "main", fakecloud.Pool("odd", "e2-small", "gone", zone), fakecloud.Pool("plain", "e2-small", "gone", zone)))
	r.sweep()
	r.Heal()
	r.sweep()
	r.wantSent(2, 1)
	r.wantIn("the log", r.log.String(), "transition set aside", "Cannot convert value")
	r.wantIn("the state", r.state(), "Cannot convert value")
}

func TestARowWaitsForItsColumn(t *testing.T) {
	r := parallelRig(t)
	r.RejectRows(func(fakecloud.Row) string { return "no such field: actor." })
	r.Put(held(), fleet("n2-standard-8"))
	r.bounce(sweepEvent())
	r.wantSent(1, 0)
	r.Heal()
	r.sweep()
	r.wantSent(1, 1)
}

func TestUnreadableStateIsRefusedByNameUntilItIsDeleted(t *testing.T) {
	for name, content := range map[string]string{"cut short": `{"version":1,"find`, "empty": "", "newer": `{"version":99}`} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t)
			r.drift()
			if err := os.WriteFile(r.stateFile(), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
			r.bounce(sweepEvent())
			r.wantIn("the log", r.log.String(), "gke.json")
			r.wantSent(1, 1)
			if err := os.Remove(r.stateFile()); err != nil {
				t.Fatal(err)
			}
			r.sweep()
			r.wantHistory(drifted, drifted)
			if all := r.transitions(); !all[0].Time.Before(all[len(all)-1].Time) {
				t.Errorf("the sequence fell: %+v", all)
			}
		})
	}
}
