package sinks

import (
	"testing"

	"google.golang.org/api/bigquery/v2"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

type starter func(*testing.T) (*fakecloud.Cloud, Sink)

func startWithInserter(t *testing.T) (*fakecloud.Cloud, Sink) {
	cloud, connection := startCloud(t)
	client, err := connection.BigQuery(t.Context(), "billed")
	must(t, err)
	return cloud, NewBigQueryFromClient(client, "host", "drift", "findings")
}

func startWithService(t *testing.T) (*fakecloud.Cloud, Sink) {
	cloud, connection := startCloud(t)
	service, err := gcp.Client(t.Context(), connection, bigquery.NewService)
	must(t, err)
	return cloud, NewBigQuery(service, "host", "drift", "findings")
}

func withEachClient(t *testing.T, test func(*testing.T, starter)) {
	for name, start := range map[string]starter{"Inserter": startWithInserter, "service": startWithService} {
		t.Run(name, func(t *testing.T) { test(t, start) })
	}
}

func inserted(cloud *fakecloud.Cloud) (documents [][]byte) {
	for _, row := range cloud.Rows("host.drift.findings") {
		documents = append(documents, row.JSON)
	}
	return documents
}

func TestBigQuerySplitsRequests(t *testing.T) {
	withEachClient(t, func(t *testing.T, start starter) {
		for _, c := range []struct{ count, size, calls int }{{0, 0, 0}, {500, 0, 1}, {501, 0, 2}, {11, 1_000_000, 2}} {
			cloud, sink := start(t)
			must(t, sink.Send(t.Context(), sample(c.count, c.size)))
			wantDelivered(t, inserted(cloud), sample(c.count, c.size))
			if calls := cloud.Calls("insertAll"); len(calls) != c.calls {
				t.Errorf("%+v: %d calls", c, len(calls))
			}
		}
	})
}

func TestBigQueryBadRowsBlockNothing(t *testing.T) {
	withEachClient(t, func(t *testing.T, start starter) {
		cloud, sink := start(t)
		cloud.RejectRows(func(row fakecloud.Row) string { return map[string]string{"t1": "Cannot convert value"}[row.InsertID] })
		transitions := sample(4, 0)
		transitions[0] = sample(1, 10_000_000)[0]
		wantRejected(t, sink.Send(t.Context(), transitions), "t0", "t1")
		wantDelivered(t, inserted(cloud), transitions[2:])
	})
}

func TestBigQueryWaitsForANewColumn(t *testing.T) {
	withEachClient(t, func(t *testing.T, start starter) {
		cloud, sink := start(t)
		cloud.RejectRows(func(fakecloud.Row) string { return "no such field: actor." })
		err := sink.Send(t.Context(), sample(2, 0))
		wantRetryable(t, err, cloud.Calls(""), 1)
		cloud.Heal()
		must(t, sink.Send(t.Context(), sample(2, 0)))
		wantDelivered(t, inserted(cloud), sample(2, 0))
	})
}

func TestBigQueryKeepsInsertIDs(t *testing.T) {
	withEachClient(t, func(t *testing.T, start starter) {
		cloud, sink := start(t)
		must(t, sink.Send(t.Context(), sample(2, 0)))
		if rows := cloud.Rows("host.drift.findings"); len(rows) != 2 || rows[0].InsertID != "t0" || rows[1].InsertID != "t1" {
			t.Errorf("rows = %+v", rows)
		}
	})
}

func TestBigQueryGivesUp(t *testing.T) {
	for _, tc := range []struct {
		start starter
		fault fakecloud.Fault
		calls int
	}{
		{startWithService, fakecloud.Unavailable(), 3},
		{startWithService, fakecloud.RateLimited(), 3},
		{startWithService, fakecloud.Denied(), 1},
		{startWithInserter, fakecloud.Denied(), 1},
	} {
		cloud, sink := tc.start(t)
		cloud.Fail("insertAll", tc.fault)
		err := sink.Send(t.Context(), sample(1, 0))
		wantRetryable(t, err, cloud.Calls(""), tc.calls)
	}
}
