package function_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const (
	drifted      = "opened reservation.machine-type batch"
	mended       = "resolved reservation.machine-type batch"
	lostSight    = "opened coverage.unreadable " + project
	regainsSight = "resolved coverage.unreadable " + project
)

// drift opens one finding.
func (r *rig) drift() {
	r.Helper()
	r.Put(held(), fleet("n2-standard-8"))
	r.deliver(poolEdited("").Push())
}

func (r *rig) advice() (text string) {
	for _, t := range r.transitions() {
		text += t.Message + " " + t.Fix + "\n"
	}
	return text
}

func TestALastingReadErrorIsOneFindingAndHoldsTheOthers(t *testing.T) {
	for name, c := range map[string]struct {
		call   string
		fault  fakecloud.Fault
		advice string
	}{
		"reservations denied":            {"/reservations", fakecloud.Denied(), "compute.reservations.list"},
		"clusters denied":                {"/clusters", fakecloud.Denied(), "container.clusters.list"},
		"a list is not found":            {"/reservations", fakecloud.NotFound("projects/" + project), "not found"},
		"a later page is denied":         {"/reservations?pageToken", fakecloud.Denied(), "compute.reservations.list"},
		"API off in the auditor's own":   {"/reservations", fakecloud.Disabled("999"), "enable compute.googleapis.com --project 999"},
		"API off where it had resources": {"/clusters", fakecloud.Disabled(projectNumber), "enable container.googleapis.com --project " + project},
	} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t)
			r.SetPageSize(1)
			r.Put(fakecloud.Reservation(project, zone, "another", "e2-small", 2))
			r.drift()
			r.Put(fleet("n2-standard-16"))
			r.Fail(c.call, c.fault)
			r.ResetCalls()
			r.sweep()
			r.sweep()
			r.wantCalls(c.call, 2)
			r.wantHistory(drifted, lostSight)
			r.wantIn("the advice", r.advice(), c.advice)
			r.Heal()
			r.sweep()
			r.wantHistory(drifted, lostSight, regainsSight, mended)
		})
	}
}

func TestAPassingReadErrorIsRetriedInSilence(t *testing.T) {
	for name, fault := range map[string]fakecloud.Fault{"a rate limit's 403": fakecloud.RateLimited(), "503": fakecloud.Unavailable()} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t)
			r.drift()
			r.Put(fleet("n2-standard-16"))
			r.Fail("/reservations", fault)
			r.ResetCalls()
			event := poolEdited("").Push()
			r.bounce(event)
			r.wantCalls("/reservations", 3)
			r.wantHistory(drifted)
			r.Heal()
			r.deliver(event)
			r.wantHistory(drifted, mended)
		})
	}
}

func TestAnAPIThatWasNeverUsedMayBeOff(t *testing.T) {
	for consumer, want := range map[string][]string{project: nil, projectNumber: nil, "999": {lostSight}} {
		t.Run(consumer, func(t *testing.T) {
			r := parallelRig(t)
			r.Fail("/clusters", fakecloud.Disabled(consumer))
			r.sweep()
			r.sweep()
			r.wantHistory(want...)
		})
	}
}

func TestAPartialListIsNotADeletion(t *testing.T) {
	zonal := fakecloud.Cluster(project, zone, "main", fakecloud.Pool("batch", "n2-standard-8", "held", zone))
	edge := fakecloud.VmwareCluster(project, "europe-west1", "shop")
	workers := fakecloud.VmwarePool(edge, "workers")
	workers.Config.ImageType = "debian"
	elsewhere := func(name string) fakecloud.Resource {
		return fakecloud.Reservation(project, "us-east4-a", name, "e2-small", 2)
	}
	for name, c := range map[string]struct {
		location, finding string
		resources         []fakecloud.Resource
	}{
		"missingZones": {zone, drifted, []fakecloud.Resource{zonal, held()}},
		"unreachables": {zone, drifted, []fakecloud.Resource{fleet("n2-standard-8"), held(), elsewhere("a"), elsewhere("b")}},
		"unreachable":  {"europe-west1", "opened onprem.image-type workers", []fakecloud.Resource{edge, workers}},
	} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t)
			r.SetPageSize(1)
			r.Put(c.resources...)
			r.sweep()
			r.Unreachable(c.location)
			r.sweep()
			r.wantIn("the advice", r.advice(), "of project "+project+" in "+c.location)
			r.Heal()
			r.sweep()
			var others []string
			lost := map[string]int{}
			for _, transition := range r.transitions() {
				if transition.Rule == "coverage.unreadable" {
					lost[string(transition.State)]++
				} else if transition.Severity != "info" {
					others = append(others, string(transition.State)+" "+transition.Rule)
				}
			}
			if len(others) != 1 || lost["opened"] != lost["resolved"] {
				t.Errorf("transitions = %q and coverage %v, want only %q and all coverage regained", others, lost, c.finding)
			}
		})
	}
}

func TestAWarningMakesAListPartial(t *testing.T) {
	for name, c := range map[string]struct{ answer, want string }{
		"on the page":  {`{"warning":{"code":"PARTIAL_SUCCESS"}}`, lostSight},
		"on a zone":    {`{"items":{"zones/` + zone + `":{"warning":{"code":"UNREACHABLE"}}}}`, lostSight},
		"but not this": {`{"items":{"zones/` + zone + `":{"warning":{"code":"NO_RESULTS_ON_PAGE"}}}}`, "opened reservation.missing batch"},
	} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t)
			r.Handle("GET /compute.googleapis.com/compute/v1/projects/"+project+"/aggregated/reservations", func(w http.ResponseWriter, _ *http.Request) {
				_, _ = io.WriteString(w, c.answer)
			})
			r.Put(fleet("n2-standard-16"))
			r.sweep()
			r.wantHistory(c.want)
		})
	}
}

func TestNotFoundBelowAReservationThatWasReadMeansAbsent(t *testing.T) {
	r := parallelRig(t)
	r.Put(held(), fakecloud.Cluster(project, "europe-west4", "main", fakecloud.Pool("batch", "n2-standard-16", "held/reservationBlocks/b1", zone)))
	r.Fail("/reservationBlocks", fakecloud.NotFound("reservationBlocks"))
	r.sweep()
	r.wantHistory("opened reservation.block-missing batch")
}
