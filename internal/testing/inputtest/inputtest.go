// Package inputtest holds what the tests of several file readers share.
package inputtest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/input"
)

// ExpectPoolFindings judges the pools beside one specific reservation, res, of four n1-standard-8 in ml-prod/us-central1-a.
// It compares the findings above info, each as "rule file:line", joined by commas.
func ExpectPoolFindings(t *testing.T, c *input.Contents, want string) {
	t.Helper()
	if err := c.Settle(); err != nil {
		t.Fatal(err)
	}
	c.Reservations = append(c.Reservations, &audit.Reservation{
		Resource: "//compute.googleapis.com/projects/ml-prod/zones/us-central1-a/reservations/res",
		Project:  "ml-prod", Zone: "us-central1-a", Name: "res", Status: "READY", Specific: true, Count: 4, InUse: 2,
		Machine: audit.Machine{MachineType: "n1-standard-8", MaintenanceInterval: "PERIODIC"},
	})
	c.MarkRead(audit.Source{Kind: audit.Reservations, Project: "ml-prod"})
	c.Now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	var got []string
	for _, f := range audit.Evaluate(&c.Inventory, rules.All()).Findings {
		if at := c.PlaceOf(f); f.Severity != audit.Info {
			got = append(got, fmt.Sprintf("%s %s:%d", f.Rule, filepath.Base(at.File), at.Line))
		}
	}
	if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

// Rewritten replaces pairs of old and new text.
func Rewritten(t *testing.T, s string, edits ...string) string {
	t.Helper()
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(s, edits[i]) {
			t.Fatalf("the input lacks %q", edits[i])
		}
		s = strings.Replace(s, edits[i], edits[i+1], 1)
	}
	return s
}
