// Package table appends rows to a BigQuery table, within the service's limits.
package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"cloud.google.com/go/bigquery"

	"github.com/pooldrift/pooldrift/internal/batch"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/gcp/retry"
)

const (
	// maxRows is the size of request that Google recommends.
	maxRows = 500
	// maxBytes leaves room for the envelope within a request's 10 MB.
	maxBytes = 9_000_000
	// A request has putTimeout, and a second more for each bytesASecond in it.
	putTimeout   = 5 * time.Second
	bytesASecond = 1_000_000
)

// A Name is that of a table.
type Name struct{ Project, Dataset, Table string }

func (n Name) String() string { return n.Project + "." + n.Dataset + "." + n.Table }

// A Table takes rows of type R, whose JSON form is an object with the columns as keys.
type Table[R any] struct {
	name Name
	// insertID identifies a row, so that BigQuery can drop one that is sent twice.
	insertID func(R) string
	// put sends one request. If only some rows fail, its error is a [bigquery.PutMultiError].
	put func(context.Context, []*row) error
}

// New returns a table that is written with the client's Inserter.
func New[R any](client *bigquery.Client, name Name, insertID func(R) string) Table[R] {
	inserter := client.DatasetInProject(name.Project, name.Dataset).Table(name.Table).Inserter()
	return Table[R]{name, insertID, func(ctx context.Context, rows []*row) error { return inserter.Put(ctx, rows) }}
}

// A row is ready to send.
type row struct {
	id      string
	columns map[string]bigquery.Value
	// size is about how many bytes it adds to a request.
	size int
}

// Save makes a row a [bigquery.ValueSaver].
func (r *row) Save() (map[string]bigquery.Value, string, error) { return r.columns, r.id, nil }

// Insert appends rows. Those that the table will never accept hold up no
// others, and are returned with the reasons, by insert id. After an error,
// any of the rows may be in the table, and the caller sends them all again.
func (t Table[R]) Insert(ctx context.Context, values []R) (rejected map[string]string, err error) {
	rejected = map[string]string{}
	var rows []*row
	for _, value := range values {
		if r, err := t.encode(value); err != nil {
			rejected[t.insertID(value)] = err.Error()
		} else {
			rows = append(rows, r)
		}
	}
	for request := range batch.Split(rows, maxRows, maxBytes, func(r *row) int { return r.size }) {
		if err := t.deliver(ctx, request, rejected); err != nil {
			return nil, fmt.Errorf("inserting rows into %s: %w", t.name, err)
		}
	}
	return rejected, nil
}

func (t Table[R]) encode(value R) (*row, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	// Raw values keep integers exact.
	var columns map[string]json.RawMessage
	if err := json.Unmarshal(data, &columns); err != nil {
		return nil, err
	}
	r := &row{id: t.insertID(value), columns: make(map[string]bigquery.Value, len(columns))}
	for column, value := range columns {
		r.columns[column] = value
	}
	if r.size = len(data) + len(r.id) + len(`{"insertId":"","json":},`); r.size > maxBytes {
		return nil, fmt.Errorf("the row has %d bytes, and a request holds %d", r.size, maxBytes)
	}
	return r, nil
}

// deliver sends one request's rows until each is in the table or in rejected.
func (t Table[R]) deliver(ctx context.Context, pending []*row, rejected map[string]string) error {
	return retry.Run(ctx, retry.If(transient), func() error {
		for len(pending) > 0 {
			err := t.putInTime(ctx, pending)
			failures, partial := errors.AsType[bigquery.PutMultiError](err)
			if !partial {
				return err
			}
			if pending, err = sift(pending, failures, rejected); err != nil {
				return err
			}
		}
		return nil
	})
}

// putInTime gives a request its deadline. The Inserter retries a server's errors by itself, and stops only then.
func (t Table[R]) putInTime(ctx context.Context, rows []*row) error {
	size := 0
	for _, r := range rows {
		size += r.size
	}
	ctx, cancel := context.WithTimeout(ctx, putTimeout+time.Duration(size/bytesASecond)*time.Second)
	defer cancel()
	return t.put(ctx, rows)
}

// errNoColumn is not worth a retry here, since a new column takes minutes to appear. Nor is it a reason to drop the row.
var errNoColumn = errors.New("the table lacks a column, so bring its schema up to date")

func transient(err error) bool {
	return gcp.IsTransient(err) && !errors.Is(err, errNoColumn) && !errors.Is(err, context.DeadlineExceeded)
}

// sift moves invalid rows to rejected and returns the other failed rows. It
// returns no error only if there are fewer than were sent, and they can go again at once.
func sift(sent []*row, failures bigquery.PutMultiError, rejected map[string]string) (again []*row, err error) {
	for _, failed := range failures {
		if failed.RowIndex < 0 || failed.RowIndex >= len(sent) {
			return sent, fmt.Errorf("BigQuery reported on row %d of %d", failed.RowIndex, len(sent))
		}
		var invalid []string
		for _, problem := range failed.Errors {
			switch cause, explained := errors.AsType[*bigquery.Error](problem); {
			case !explained || cause == nil:
			case strings.Contains(strings.ToLower(cause.Message), "no such field"):
				return sent, fmt.Errorf("%w: %s", errNoColumn, cause.Message)
			case cause.Reason == "invalid":
				invalid = append(invalid, strings.TrimPrefix(cause.Location+": "+cause.Message, ": "))
			case cause.Reason != "stopped":
				err = fmt.Errorf("a row failed with %s: %s", cause.Reason, cause.Message)
			}
		}
		if r := sent[failed.RowIndex]; invalid != nil {
			rejected[r.id] = strings.Join(invalid, "; ")
		} else {
			again = append(again, r)
		}
	}
	if err == nil && len(again) >= len(sent) {
		err = errors.New("BigQuery stopped every row and gave no cause")
	}
	return again, err
}
