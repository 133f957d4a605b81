package sinks

import (
	"context"

	"google.golang.org/api/bigquery/v2"

	"github.com/pooldrift/pooldrift/internal/gcp/table"
)

type bigQuery struct{ table table.Table[Transition] }

// NewBigQuery returns a sink that appends each transition to a table with the
// schema in infra/findings.schema.json. It takes the generated REST client,
// because the higher-level one retries without bound and links Arrow.
func NewBigQuery(service *bigquery.Service, project, dataset, name string) Sink {
	return bigQuery{table.Table[Transition]{
		Service: service, Project: project, Dataset: dataset, Name: name,
		InsertID: func(t Transition) string { return t.TransitionID },
	}}
}

func (s bigQuery) Send(ctx context.Context, transitions []Transition) error {
	rejected, err := s.table.Insert(ctx, transitions)
	if len(rejected) > 0 {
		return &RejectedError{Causes: rejected}
	}
	return err
}
