// Package function wires the parts together, for the deployed functions and the command line alike.
package function

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"time"

	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"

	"github.com/pooldrift/pooldrift/internal/cli/doctor"
	"github.com/pooldrift/pooldrift/internal/function/reconcile"
	"github.com/pooldrift/pooldrift/internal/function/samples"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/gcp/table"
	"github.com/pooldrift/pooldrift/internal/gcp/topic"
	"github.com/pooldrift/pooldrift/sinks"
)

// patience is how long reads may fail transiently, and be retried, before that is reported as lost coverage.
const patience = 15 * time.Minute

// An App is the Audit function, ready to serve.
type App struct {
	*base
	*estate
	reconciler *reconcile.Reconciler
	// outlets try each topic and table that is set.
	outlets []doctor.Probe
}

// New checks the settings and makes the clients. Transitions go to out if no other sink is set.
func New(ctx context.Context, settings Settings, out io.Writer, log *slog.Logger) (*App, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	b, err := newBase(ctx, settings, log)
	if err != nil {
		return nil, err
	}
	a := &App{base: b}
	if a.estate, err = b.openEstate(ctx, patience); err != nil {
		return nil, err
	}
	a.reconciler = &reconcile.Reconciler{Scope: a.scope, Surveyor: a.surveyor, Families: a.families, Policy: b.config.Apply, Store: b.store, Log: log}
	if err := a.openCapacity(ctx); err != nil {
		return nil, err
	}
	return a, a.openSinks(ctx, out)
}

func (a *App) openCapacity(ctx context.Context) error {
	name := tableForm.FindStringSubmatch(a.settings.CapacityTable)
	if name == nil {
		return nil
	}
	client, err := a.conn.BigQuery(ctx, name[1])
	if err != nil {
		return err
	}
	tableName := table.Name{Project: name[1], Dataset: name[2], Table: name[3]}
	samplesTable := table.New(client, tableName, samples.Row.InsertID)
	a.reconciler.Sample = (&samples.Recorder{Table: samplesTable, Directory: a.scope.Directory, Log: a.log}).Record
	a.surveyor.Rules = append(a.surveyor.Rules, samples.Reads)
	a.outlets = append(a.outlets, doctor.Table[samples.Row](a.conn, tableName))
	return nil
}

// openSinks names each sink. The names are stored with its progress, so they must not change.
func (a *App) openSinks(ctx context.Context, out io.Writer) error {
	r, s := a.reconciler, a.settings
	r.Sinks = map[string]sinks.Sink{}
	if s.Topic != "" || s.WorkTopic != "" {
		client, err := a.conn.PubSub(ctx)
		if err != nil {
			return err
		}
		if s.Topic != "" {
			r.Sinks["pubsub"] = sinks.NewPubSub(client, s.Topic)
			a.outlets = append(a.outlets, doctor.Topic(topic.Topic{Client: client, Name: s.Topic}))
		}
		if s.WorkTopic != "" {
			work := topic.Topic{Client: client, Name: s.WorkTopic}
			r.Queue, a.outlets = queue(work), append(a.outlets, doctor.Topic(work))
		}
	}
	if name := tableForm.FindStringSubmatch(s.Table); name != nil {
		client, err := a.conn.BigQuery(ctx, name[1])
		if err != nil {
			return err
		}
		r.Sinks["bigquery"] = sinks.NewBigQueryFromClient(client, name[1], name[2], name[3])
		a.outlets = append(a.outlets, doctor.Table[sinks.Transition](a.conn, table.Name{Project: name[1], Dataset: name[2], Table: name[3]}))
	}
	if len(r.Sinks) == 0 {
		r.Sinks["stdout"] = sinks.NewJSONLines(out)
	}
	return nil
}

func queue(workTopic topic.Topic) func(context.Context, []trigger.Work) error {
	return func(ctx context.Context, work []trigger.Work) error {
		messages := make([]*pubsubpb.PubsubMessage, len(work))
		for i, w := range work {
			data, err := json.Marshal(w)
			if err != nil {
				return err
			}
			messages[i] = &pubsubpb.PubsubMessage{Data: data}
		}
		return workTopic.Publish(ctx, messages)
	}
}
