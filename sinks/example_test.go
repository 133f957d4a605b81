package sinks_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"cloud.google.com/go/bigquery"
	"google.golang.org/api/option"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/sinks"
)

var opened = sinks.Transition{
	Finding: audit.Finding{SchemaVersion: audit.SchemaVersion, ID: "5f0c1e9a7b3d4c2e8a6f1b0d9c7e5a34", Rule: "reservation.missing", Severity: audit.Error},
	State:   sinks.Opened, TransitionID: "5f0c1e9a7b3d4c2e8a6f1b0d9c7e5a34-1", Sequence: 1,
}

func ExampleNewJSONLines() {
	var out bytes.Buffer
	if err := sinks.NewJSONLines(&out).Send(context.Background(), []sinks.Transition{opened}); err != nil {
		log.Fatal(err)
	}
	var line struct{ Rule, State string }
	if err := json.Unmarshal(out.Bytes(), &line); err != nil {
		log.Fatal(err)
	}
	fmt.Println(line.State, line.Rule)
	// Output: opened reservation.missing
}

func ExampleNewBigQueryFromClient() {
	// This server stands in for BigQuery. With the real one, make the client without options.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Println(r.Method, r.URL.Path)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	ctx := context.Background()
	client, err := bigquery.NewClient(ctx, "ops", option.WithEndpoint(server.URL), option.WithoutAuthentication())
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	err = sinks.NewBigQueryFromClient(client, "ops", "drift", "findings").Send(ctx, []sinks.Transition{opened})
	if rejected, ok := errors.AsType[*sinks.RejectedError](err); ok {
		fmt.Println("never accepted:", rejected.Causes)
	} else if err != nil {
		fmt.Println("send them all again:", err)
	}
	// Output: POST /projects/ops/datasets/drift/tables/findings/insertAll
}
