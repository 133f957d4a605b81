// Package table appends rows to a BigQuery table with tabledata.insertAll.
//
// It uses the generated REST client, because the one in
// cloud.google.com/go/bigquery retries without bound and links Arrow.
package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"google.golang.org/api/bigquery/v2"
	"google.golang.org/api/googleapi"
)

const (
	// maxRows is the size of request that Google recommends.
	maxRows = 500
	// maxBytes leaves room for the envelope within a request's 10 MB.
	maxBytes       = 9_000_000
	requestTimeout = 10 * time.Second
	retryWindow    = 2 * time.Second
	tries          = 3
)

// A Table takes rows of type R, whose JSON form is an object with the columns as keys.
type Table[R any] struct {
	Service                *bigquery.Service
	Project, Dataset, Name string
	// InsertID identifies a row, so that BigQuery can drop one that is sent twice.
	InsertID func(R) string
}

type row = bigquery.TableDataInsertAllRequestRows

// Insert appends rows. Those that the table will never accept hold up no
// others, and are returned with the reasons, by insert id. After an error,
// any of the rows may be in the table, and the caller sends them all again.
func (t Table[R]) Insert(ctx context.Context, rows []R) (rejected map[string]string, err error) {
	rejected = map[string]string{}
	var requests [][]*row
	var room int
	for _, r := range rows {
		encoded, size, err := t.encode(r)
		if err != nil {
			rejected[t.InsertID(r)] = err.Error()
			continue
		}
		if size > room || len(requests[len(requests)-1]) == maxRows {
			requests, room = append(requests, nil), maxBytes
		}
		requests[len(requests)-1] = append(requests[len(requests)-1], encoded)
		room -= size
	}
	for _, request := range requests {
		if err := t.deliver(ctx, request, rejected); err != nil {
			return nil, fmt.Errorf("inserting rows into %s.%s.%s: %w", t.Project, t.Dataset, t.Name, err)
		}
	}
	return rejected, nil
}

// encode returns a row and about how many bytes it adds to a request.
func (t Table[R]) encode(r R) (*row, int, error) {
	data, err := json.Marshal(r)
	if err != nil {
		return nil, 0, err
	}
	// Raw values keep integers exact.
	var columns map[string]json.RawMessage
	if err := json.Unmarshal(data, &columns); err != nil {
		return nil, 0, err
	}
	encoded := &row{InsertId: t.InsertID(r), Json: make(map[string]bigquery.JsonValue, len(columns))}
	for column, value := range columns {
		encoded.Json[column] = value
	}
	size := len(data) + len(encoded.InsertId) + len(`{"insertId":"","json":},`)
	if size > maxBytes {
		return nil, 0, fmt.Errorf("the row has %d bytes, and a request holds %d", size, maxBytes)
	}
	return encoded, size, nil
}

// deliver sends one request's rows until each is in the table or in rejected.
func (t Table[R]) deliver(ctx context.Context, pending []*row, rejected map[string]string) error {
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = 200*time.Millisecond, 2
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		for len(pending) > 0 {
			failures, err := t.send(ctx, pending)
			if err != nil {
				return struct{}{}, err
			}
			if pending, err = sift(pending, failures, rejected); err != nil {
				return struct{}{}, err
			}
		}
		return struct{}{}, nil
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(tries), backoff.WithMaxElapsedTime(retryWindow))
	return err
}

type failure = bigquery.TableDataInsertAllResponseInsertErrors

func (t Table[R]) send(ctx context.Context, rows []*row) ([]*failure, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := t.Service.Tabledata.InsertAll(t.Project, t.Dataset, t.Name, &bigquery.TableDataInsertAllRequest{Rows: rows}).Context(ctx).Do()
	if err == nil {
		return response.InsertErrors, nil
	}
	if answer, ok := errors.AsType[*googleapi.Error](err); ok && !transient(answer) {
		return nil, backoff.Permanent(err)
	}
	return nil, err
}

func transient(answer *googleapi.Error) bool {
	return answer.Code >= http.StatusInternalServerError || answer.Code == http.StatusTooManyRequests ||
		slices.ContainsFunc(answer.Errors, func(e googleapi.ErrorItem) bool { return e.Reason == "rateLimitExceeded" })
}

// sift moves invalid rows to rejected and returns the other failed rows. It
// returns no error only if there are fewer than were sent, and they can go again at once.
func sift(sent []*row, failures []*failure, rejected map[string]string) (again []*row, err error) {
	for _, failed := range failures {
		if failed.Index < 0 || failed.Index >= int64(len(sent)) {
			return sent, fmt.Errorf("BigQuery reported on row %d of %d", failed.Index, len(sent))
		}
		var invalid []string
		for _, cause := range failed.Errors {
			switch {
			case strings.Contains(strings.ToLower(cause.Message), "no such field"):
				// A new column takes minutes to appear: too long to wait here, but no reason to drop the row.
				return sent, backoff.Permanent(fmt.Errorf("the table lacks a column, so bring its schema up to date: %s", cause.Message))
			case cause.Reason == "invalid":
				invalid = append(invalid, strings.TrimPrefix(cause.Location+": "+cause.Message, ": "))
			case cause.Reason != "stopped":
				err = fmt.Errorf("a row failed with %s: %s", cause.Reason, cause.Message)
			}
		}
		if row := sent[failed.Index]; invalid != nil {
			rejected[row.InsertId] = strings.Join(invalid, "; ")
		} else {
			again = append(again, row)
		}
	}
	if err == nil && len(again) >= len(sent) {
		err = errors.New("BigQuery stopped every row and gave no cause")
	}
	return again, err
}
