package sinks

import (
	"context"

	"cloud.google.com/go/bigquery"
	rest "google.golang.org/api/bigquery/v2"

	tables "github.com/pooldrift/pooldrift/internal/gcp/table"
)

type bigQuery struct{ table tables.Table[Transition] }

// NewBigQueryFromClient returns a sink that appends each transition to a table with the schema in
// infra/findings.schema.json, through the client's Inserter. A transition's id is its row's insert id.
// The Inserter retries until its context ends, so the sink gives each request 5 seconds, and one more for each megabyte.
func NewBigQueryFromClient(client *bigquery.Client, project, dataset, table string) Sink {
	return bigQuery{tables.New(client, tables.Name{Project: project, Dataset: dataset, Table: table}, insertID)}
}

// NewBigQuery is [NewBigQueryFromClient] for the generated REST client.
func NewBigQuery(service *rest.Service, project, dataset, table string) Sink {
	return bigQuery{tables.OnService(service, tables.Name{Project: project, Dataset: dataset, Table: table}, insertID)}
}

func insertID(t Transition) string { return t.TransitionID }

func (s bigQuery) Send(ctx context.Context, transitions []Transition) error {
	rejected, err := s.table.Insert(ctx, transitions)
	if len(rejected) > 0 {
		return &RejectedError{Causes: rejected}
	}
	return err
}
