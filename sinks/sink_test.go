package sinks

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startCloud(t *testing.T) (*fakecloud.Cloud, *gcp.Connection) {
	cloud := fakecloud.Start()
	t.Cleanup(cloud.Close)
	connection, err := gcp.Connect(cloud.URL)
	must(t, err)
	return cloud, connection
}

// sample returns transitions t0, t1 and so on, with messages of at least a size.
func sample(count, size int) []Transition {
	at := time.Date(2026, 5, 4, 3, 2, 1, 123456000, time.UTC)
	transitions := make([]Transition, count)
	for i := range transitions {
		transitions[i] = Transition{
			Finding: audit.Finding{Rule: "reservation.missing", Severity: audit.Error, Project: "ml-prod", Message: "<é>\n" + strings.Repeat("x", size)},
			State:   Opened, TransitionID: fmt.Sprint("t", i), Sequence: 1<<53 - 1, Time: at, FirstSeen: at,
		}
	}
	return transitions
}

func wantDelivered(t *testing.T, documents [][]byte, want []Transition) {
	t.Helper()
	got := make([]Transition, len(documents))
	for i, document := range documents {
		must(t, json.Unmarshal(document, &got[i]))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the %d transitions delivered are not the %d wanted", len(got), len(want))
	}
}

func wantRejected(t *testing.T, err error, ids ...string) {
	t.Helper()
	rejected, ok := errors.AsType[*RejectedError](err)
	if !ok || !slices.Equal(slices.Sorted(maps.Keys(rejected.Causes)), ids) {
		t.Errorf("got %#v, want %q rejected", err, ids)
	}
}

func wantRetryable(t *testing.T, err error, calls []string, wantCalls int) {
	t.Helper()
	if _, rejected := errors.AsType[*RejectedError](err); err == nil || rejected || len(calls) != wantCalls {
		t.Errorf("got %v after %d calls, want an ordinary error after %d", err, len(calls), wantCalls)
	}
}

func TestJSONLines(t *testing.T) {
	var out bytes.Buffer
	must(t, NewJSONLines(&out).Send(t.Context(), sample(3, 0)))
	wantDelivered(t, slices.Collect(bytes.Lines(out.Bytes())), sample(3, 0))
}
