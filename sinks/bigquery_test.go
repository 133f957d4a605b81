package sinks

import (
	"testing"

	"google.golang.org/api/bigquery/v2"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

func startBigQuery(t *testing.T) (*fakecloud.Cloud, Sink) {
	cloud, connection := startCloud(t)
	service, err := gcp.Client(t.Context(), connection, bigquery.NewService)
	must(t, err)
	return cloud, NewBigQuery(service, "host", "drift", "findings")
}

func inserted(cloud *fakecloud.Cloud) (documents [][]byte) {
	for _, row := range cloud.Rows("host.drift.findings") {
		documents = append(documents, row.JSON)
	}
	return documents
}

func TestBigQuerySplitsRequests(t *testing.T) {
	for _, c := range []struct{ count, size, calls int }{{0, 0, 0}, {500, 0, 1}, {501, 0, 2}, {11, 1_000_000, 2}} {
		cloud, sink := startBigQuery(t)
		must(t, sink.Send(t.Context(), sample(c.count, c.size)))
		wantDelivered(t, inserted(cloud), sample(c.count, c.size))
		if calls := cloud.Calls("insertAll"); len(calls) != c.calls {
			t.Errorf("%+v: %d calls", c, len(calls))
		}
	}
}

func TestBigQueryBadRowsBlockNothing(t *testing.T) {
	cloud, sink := startBigQuery(t)
	cloud.RejectRows(func(row fakecloud.Row) string { return map[string]string{"t1": "Cannot convert value"}[row.InsertID] })
	transitions := sample(4, 0)
	transitions[0] = sample(1, 10_000_000)[0]
	wantRejected(t, sink.Send(t.Context(), transitions), "t0", "t1")
	wantDelivered(t, inserted(cloud), transitions[2:])
}

func TestBigQueryWaitsForANewColumn(t *testing.T) {
	cloud, sink := startBigQuery(t)
	cloud.RejectRows(func(fakecloud.Row) string { return "no such field: actor." })
	err := sink.Send(t.Context(), sample(2, 0))
	wantRetryable(t, err, cloud.Calls(""), 1)
	cloud.Heal()
	must(t, sink.Send(t.Context(), sample(2, 0)))
	wantDelivered(t, inserted(cloud), sample(2, 0))
}

func TestBigQueryGivesUp(t *testing.T) {
	for fault, calls := range map[fakecloud.Fault]int{fakecloud.Unavailable(): 3, fakecloud.RateLimited(): 3, fakecloud.Denied(): 1} {
		cloud, sink := startBigQuery(t)
		cloud.Fail("insertAll", fault)
		err := sink.Send(t.Context(), sample(1, 0))
		wantRetryable(t, err, cloud.Calls(""), calls)
	}
}
