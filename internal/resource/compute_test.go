package resource

import (
	"slices"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

func TestFutureReservationEndsAfterItsDuration(t *testing.T) {
	var f FutureReservation
	if err := Unmarshal([]byte(`{"timeWindow": {"startTime": "2026-06-01T00:00:00Z", "duration": {"seconds": "172800"}}}`), &f); err != nil {
		t.Fatal(err)
	}
	var inv audit.Inventory
	f.AddTo(&inv)
	if got, want := inv.FutureReservations[0].End, time.Date(2026, 6, 3, 0, 0, 0, 0, time.UTC); !got.Equal(want) {
		t.Errorf("ends %v, want %v", got, want)
	}
}

func TestCommitmentsAreASortedSet(t *testing.T) {
	const link = "//compute.googleapis.com/projects/vision/regions/europe-west4/commitments/"
	r := Reservation{Commitment: link + "b", LinkedCommitments: []string{link + "b", link + "a"}}
	if got := r.Reservation(audit.Name{}).Commitments; !slices.Equal(got, []string{link + "a", link + "b"}) {
		t.Errorf("got %q", got)
	}
}
