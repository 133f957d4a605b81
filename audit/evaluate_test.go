package audit

import (
	"strings"
	"testing"
)

const (
	testPool = "//container.googleapis.com/projects/vision/locations/us-east1/clusters/lab/nodePools/gpu"
	testBank = "//compute.googleapis.com/projects/vision/zones/us-east1-b/reservations/bank"
)

func reporting(findings ...Finding) []*Rule {
	return []*Rule{{ID: "test.rule", Severity: Error, Check: func(p *Pass) {
		for _, f := range findings {
			p.Report(f)
		}
	}}}
}

// Users keep ids, in tickets and in BigQuery. The value is the start of the SHA-256 of the five parts, joined by NULs.
func TestTheIDRecipeIsFixed(t *testing.T) {
	f := Finding{Resource: testPool, Related: testBank, Field: "f", Key: "k"}
	revalued := f
	revalued.Expected, revalued.Actual, revalued.Message = "1", "2", "other"
	got := Evaluate(&Inventory{}, reporting(f, revalued)).Findings
	if len(got) != 1 || got[0].ID != "97ed9420c6f1385b06b4b8509649e41f" {
		t.Errorf("findings = %+v", got)
	}
}

func TestOnlyTheTargetsProjectIsReported(t *testing.T) {
	inv := &Inventory{Target: Target{Project: "speech"}}
	if got := Evaluate(inv, reporting(Finding{Resource: testPool})).Findings; len(got) > 0 {
		t.Errorf("findings = %+v", got)
	}
}

func TestAGapHoldsOnlyWhatItCouldHide(t *testing.T) {
	clusters := Source{Kind: Clusters, Project: "vision"}
	for _, tc := range []struct {
		name             string
		gap              Gap
		listed           bool
		judged, reported bool
	}{
		{name: "denied", gap: Gap{Source: clusters}, reported: true},
		{name: "a zone of its region", gap: Gap{Source: clusters, Location: "us-east1-c"}, reported: true},
		{name: "a zone of its region, but it is listed", gap: Gap{Source: clusters, Location: "us-east1-c"}, listed: true, judged: true, reported: true},
		{name: "a region with a longer name", gap: Gap{Source: clusters, Location: "us-east10-a"}, judged: true, reported: true},
		{name: "a passing failure", gap: Gap{Source: clusters, Transient: true}},
	} {
		inv := &Inventory{Target: Target{"vision", GKE}}
		inv.MarkRead(clusters, tc.gap)
		if tc.listed {
			inv.Pools = []*Pool{{Resource: testPool}}
		}
		result := Evaluate(inv, nil)
		if got := result.Judged(Finding{Rule: "test.rule", Resource: testPool}); got != tc.judged {
			t.Errorf("%s: judged = %v", tc.name, got)
		}
		if got := len(result.Findings) == 1 && strings.HasSuffix(result.Findings[0].Field, "/clusters"); got != tc.reported {
			t.Errorf("%s: findings = %+v", tc.name, result.Findings)
		}
	}
}

func TestARuleThatPanicsStopsNoOtherAndResolvesNothing(t *testing.T) {
	inv := &Inventory{Target: Target{Project: "vision", Family: GKE}}
	broken := &Rule{ID: "test.broken", Severity: Info, Check: func(p *Pass) {
		p.Report(Finding{Resource: testBank})
		panic("a bug")
	}}
	r := Evaluate(inv, append([]*Rule{broken}, reporting(Finding{Resource: testPool})...))
	var got []string
	for _, f := range r.Findings {
		got = append(got, f.Rule)
	}
	if strings.Join(got, " ") != "test.rule coverage.unreadable test.broken" {
		t.Fatalf("findings of %q", got)
	}
	lost := r.Findings[1]
	if !strings.HasPrefix(lost.Message, "Rule test.broken could not judge vision/gke: internal error: a bug (in audit/evaluate_test.go:") {
		t.Errorf("message %q", lost.Message)
	}
	if r.Judged(Finding{Rule: broken.ID, Resource: testPool}) {
		t.Error("the rule's open findings would resolve")
	}
	if !Evaluate(inv, reporting()).Judged(lost) {
		t.Error("the lost coverage would outlast the bug")
	}
}
