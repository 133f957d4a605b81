package function_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/sinks"
)

func TestAFindingsLifeReachesBothSinks(t *testing.T) {
	r := newRig(t)
	r.Put(held())
	for _, machineType := range []string{"n2-standard-16", "n2-standard-8", "n2-standard-8", "n2-highmem-8", "n2-standard-16"} {
		r.Put(fleet(machineType))
		r.deliver(poolEdited("ana@example.com").Push())
	}
	r.wantHistory(
		"opened reservation.machine-type batch by ana@example.com",
		"changed reservation.machine-type batch by ana@example.com",
		"resolved reservation.machine-type batch by ana@example.com",
	)

	var rows []sinks.Transition
	for _, row := range r.Rows(findingsTable) {
		var transition sinks.Transition
		if err := json.Unmarshal(row.JSON, &transition); err != nil || row.InsertID != transition.TransitionID {
			t.Fatalf("row %s with insert id %q: %v", row.JSON, row.InsertID, err)
		}
		rows = append(rows, transition)
	}
	if diff := cmp.Diff(r.transitions(), rows); diff != "" {
		t.Errorf("the topic and the table differ (-topic +table):\n%s", diff)
	}
	if first, last := rows[0], rows[2]; first.ID != last.ID || !first.FirstSeen.Equal(last.FirstSeen) || first.Expected != "n2-standard-16" || first.Actual != "n2-standard-8" {
		t.Errorf("opened as %+v, resolved as %+v", first, last)
	}
}

func TestTheCallerIsRememberedAcrossAnOperationAndARestart(t *testing.T) {
	r := newRig(t)
	r.Put(held(), fleet("n2-standard-16"))
	first, last := poolEdited("ana@example.com"), poolEdited("")
	first.Operation, first.First = "operation-7", true
	last.Operation, last.Last = "operation-7", true
	r.deliver(first.Push())
	r.restart()
	r.Put(fleet("n2-standard-8"))
	r.deliver(last.Push())
	r.wantHistory("opened reservation.machine-type batch by ana@example.com")
}

func TestAChangeToSomethingElseIsNotBlamed(t *testing.T) {
	r := newRig(t)
	r.Put(held(), fleet("n2-standard-8"))
	other := poolEdited("ana@example.com")
	other.ResourceName += "-2"
	r.deliver(other.Push())
	r.wantHistory("opened reservation.machine-type batch")
}

func TestASweepReadsEveryPageOfBothFamilies(t *testing.T) {
	r := newRig(t)
	r.SetPageSize(1)
	edge := fakecloud.VmwareCluster(project, "europe-west1", "shop")
	good, bad := fakecloud.VmwarePool(edge, "a"), fakecloud.VmwarePool(edge, "b")
	bad.Config.ImageType = "debian"
	r.Put(edge, good, bad, fleet("n2-standard-16"), held(), fakecloud.Reservation(project, zone, "another", "e2-small", 2))
	r.sweep()
	r.wantHistory("opened onprem.image-type b")
}

func TestWithoutSinksTransitionsGoToStandardOutput(t *testing.T) {
	r := newRig(t, func(s *settings.Settings) { s.Topic, s.Table = "", "" })
	r.Put(fleet("n2-standard-16"))
	r.sweep()
	var line sinks.Transition
	if err := json.Unmarshal([]byte(r.out.String()), &line); err != nil || line.Rule != "reservation.missing" {
		t.Errorf("standard output = %q (%v), want one reservation.missing", r.out.String(), err)
	}
}

func TestUselessEventsAreAcknowledgedWithoutACall(t *testing.T) {
	r := newRig(t)
	elsewhere, labels := poolEdited(""), poolEdited("")
	elsewhere.ResourceName = "projects/someone-else/locations/europe-west4/clusters/main"
	labels.Method = "google.container.v1.ClusterManager.SetLabels"
	for cause, body := range map[string][]byte{
		"out of scope":        elsewhere.Push(),
		"changes nothing":     labels.Push(),
		"not a log entry":     fakecloud.Push([]byte("hello")),
		"reading the Pub/Sub": []byte("{"),
	} {
		r.deliver(body)
		if !strings.Contains(r.log.String(), cause) {
			t.Errorf("the log lacks %q:\n%s", cause, r.log.String())
		}
	}
	if calls := r.Calls(""); len(calls) > 0 {
		t.Errorf("calls = %q, want none", calls)
	}
}

func TestAPassLogsOneLineWithItsTrace(t *testing.T) {
	r := newRig(t)
	r.Put(held(), fleet("n2-standard-8"))
	const trace = "4bf92f3577b34da6a3ce929d0e0e4736"
	r.post(poolEdited("").Push(), http.Header{"Traceparent": {"00-" + trace + "-00f067aa0ba902b7-01"}})
	type line struct {
		Severity, Message, Target string
		Reads, Transitions        int
		Trace                     string `json:"logging.googleapis.com/trace"`
	}
	var got line
	if err := json.Unmarshal([]byte(r.log.String()), &got); err != nil {
		t.Fatalf("log = %s: %v", r.log.String(), err)
	}
	if want := (line{"INFO", "pass", project + "/gke", 3, 1, trace}); got != want {
		t.Errorf("log = %+v, want %+v", got, want)
	}
}
