package table

import (
	"context"

	"cloud.google.com/go/bigquery"
	rest "google.golang.org/api/bigquery/v2"
)

// OnService is [New] for a caller who has only the generated REST client, from which no [bigquery.Client] can be made.
func OnService[R any](service *rest.Service, name Name, insertID func(R) string) Table[R] {
	return Table[R]{name, insertID, func(ctx context.Context, rows []*row) error {
		request := new(rest.TableDataInsertAllRequest)
		for _, r := range rows {
			columns := make(map[string]rest.JsonValue, len(r.columns))
			for column, value := range r.columns {
				columns[column] = value
			}
			request.Rows = append(request.Rows, &rest.TableDataInsertAllRequestRows{InsertId: r.id, Json: columns})
		}
		response, err := service.Tabledata.InsertAll(name.Project, name.Dataset, name.Table, request).Context(ctx).Do()
		if err != nil || len(response.InsertErrors) == 0 {
			return err
		}
		failures := make(bigquery.PutMultiError, len(response.InsertErrors))
		for i, failed := range response.InsertErrors {
			failures[i].RowIndex = int(failed.Index)
			for _, cause := range failed.Errors {
				failures[i].Errors = append(failures[i].Errors, &bigquery.Error{Reason: cause.Reason, Location: cause.Location, Message: cause.Message})
			}
		}
		return failures
	}}
}
