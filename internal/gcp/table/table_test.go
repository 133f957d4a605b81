package table

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cloud.google.com/go/bigquery"
	"google.golang.org/api/option"
)

func TestSift(t *testing.T) {
	failed := func(index int, reason string) bigquery.RowInsertionError {
		return bigquery.RowInsertionError{RowIndex: index, Errors: bigquery.MultiError{&bigquery.Error{Reason: reason, Location: "time", Message: "why"}}}
	}
	for name, c := range map[string]struct {
		failures bigquery.PutMultiError
		again    string
		rejected map[string]string
		fails    bool
	}{
		"accepted":          {},
		"invalid":           {bigquery.PutMultiError{failed(1, "invalid"), failed(0, "stopped")}, "a", map[string]string{"b": "time: why"}, false},
		"one row timed out": {bigquery.PutMultiError{failed(1, "timeout")}, "b", nil, true},
		"all stopped":       {bigquery.PutMultiError{failed(0, "stopped"), failed(1, "stopped")}, "ab", nil, true},
		"unknown row":       {bigquery.PutMultiError{failed(2, "invalid")}, "ab", nil, true},
	} {
		rejected := map[string]string{}
		rows, err := sift([]*row{{id: "a"}, {id: "b"}}, c.failures, rejected)
		var again []byte
		for _, r := range rows {
			again = append(again, r.id...)
		}
		if string(again) != c.again || !maps.Equal(rejected, c.rejected) || (err != nil) != c.fails {
			t.Errorf("%s: again %q, rejected %v, error %v", name, again, rejected, err)
		}
	}
}

// down answers every request with 503, without a network.
type down struct{ requests atomic.Int32 }

func (d *down) RoundTrip(*http.Request) (*http.Response, error) {
	d.requests.Add(1)
	return &http.Response{StatusCode: http.StatusServiceUnavailable, Body: http.NoBody}, nil
}

func TestTheInsertersOwnRetriesEndAtADeadline(t *testing.T) {
	server := new(down)
	client, err := bigquery.NewClient(t.Context(), "host", option.WithHTTPClient(&http.Client{Transport: server}), option.WithEndpoint("http://127.0.0.1:1"), option.WithoutAuthentication())
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		_, err := New(client, Name{"host", "drift", "names"}, Name.String).Insert(t.Context(), []Name{{}})
		if waited := time.Since(start); !strings.Contains(fmt.Sprint(err), "503") || waited != putTimeout || server.requests.Load() < 2 {
			t.Errorf("%v after %v and %d requests", err, waited, server.requests.Load())
		}
	})
}
