package fakecloud

import (
	"encoding/json"
	"net/http"
	"slices"

	"google.golang.org/api/bigquery/v2"
)

// A Row is a row as insertAll received it.
type Row struct {
	InsertID string          `json:"insertId"`
	JSON     json.RawMessage `json:"json"`
}

func (c *Cloud) routeBigQuery() {
	const table = "/bigquery.googleapis.com/bigquery/v2/projects/{project}/datasets/{dataset}/tables/{table}"
	c.route("GET "+table, func(r *http.Request) any { return c.get("tables", tableName(r), NotFound(tableName(r))) })
	c.route("POST "+table+"/insertAll", c.insertAll)
}

func tableName(r *http.Request) string {
	return r.PathValue("project") + "." + r.PathValue("dataset") + "." + r.PathValue("table")
}

// insertAll takes rows for any table, whether or not it was put. One invalid row stops all the others.
func (c *Cloud) insertAll(r *http.Request) any {
	var request struct{ Rows []Row }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		return invalid(err)
	}
	var failures []*bigquery.TableDataInsertAllResponseInsertErrors
	stopped := false
	for i, row := range request.Rows {
		cause := &bigquery.ErrorProto{Reason: "stopped"}
		if c.rejectRow != nil {
			if cause.Message = c.rejectRow(row); cause.Message != "" {
				cause.Reason, stopped = "invalid", true
			}
		}
		failures = append(failures, &bigquery.TableDataInsertAllResponseInsertErrors{Index: int64(i), Errors: []*bigquery.ErrorProto{cause}})
	}
	if stopped {
		return bigquery.TableDataInsertAllResponse{InsertErrors: failures}
	}
	c.rows[tableName(r)] = append(c.rows[tableName(r)], request.Rows...)
	return bigquery.TableDataInsertAllResponse{}
}

// Rows returns the rows of the table PROJECT.DATASET.TABLE, with any that were sent twice.
func (c *Cloud) Rows(table string) []Row {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.rows[table])
}

// RejectRows makes a row invalid if why returns a message for it, until [Cloud.Heal]. why must not call the cloud.
func (c *Cloud) RejectRows(why func(Row) string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rejectRow = why
}

// Table returns a table with the given columns.
func Table(project, dataset, name string, columns ...*bigquery.TableFieldSchema) *bigquery.Table {
	return &bigquery.Table{
		TableReference: &bigquery.TableReference{ProjectId: project, DatasetId: dataset, TableId: name},
		Schema:         &bigquery.TableSchema{Fields: columns},
	}
}
