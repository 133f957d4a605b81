package notify

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	// formatVersion is raised, with a migration in load and a sample in testdata, when an older release could misread the format.
	formatVersion = 1
	routeFolder   = "routes"
	// forgetAfter outlasts the 31 days for which Pub/Sub can keep a message.
	forgetAfter = 32 * 24 * time.Hour
)

// A routeState is a route's state object.
type routeState struct {
	object     string
	generation state.Generation

	state.Format
	// Route is the route's name, for when the route is gone.
	Route    string           `json:"route"`
	Findings map[string]entry `json:"findings,omitempty"`
	// Outbox holds what is due and not yet posted, each finding's in order.
	Outbox []sinks.Transition `json:"outbox,omitempty"`
	Lease  lease              `json:"lease,omitzero"`
	// NotBefore is the earliest time for the next post, by the channel's rate or its Retry-After.
	NotBefore time.Time `json:"not_before,omitzero"`
	Burst     burst     `json:"burst,omitzero"`
}

// An entry is what a route remembers of one finding.
type entry struct {
	Sequence int64     `json:"sequence"`
	Seen     time.Time `json:"seen"`
	Incident string    `json:"incident,omitempty"`
	// Held waits out the route's delay, which ends at Due.
	Held *sinks.Transition `json:"held,omitempty"`
	Due  time.Time         `json:"due,omitzero"`
	// Open says that the finding was last released to the outbox as open, and Told that the channel last heard so.
	Open bool `json:"open,omitempty"`
	Told bool `json:"told,omitempty"`
}

// A lease gives one instance the state while it posts. It expires in case the instance dies.
type lease struct {
	Holder string    `json:"holder"`
	Until  time.Time `json:"until"`
}

func load(ctx context.Context, store state.Store, object string) (l *routeState, err error) {
	l = &routeState{object: object}
	if l.generation, err = state.Open(ctx, store, object, formatVersion, l); err != nil {
		return nil, err
	}
	if l.Findings == nil {
		l.Findings = map[string]entry{}
	}
	return l, nil
}

// save also forgets old findings, so that forgetting costs no write of its own.
func (l *routeState) save(ctx context.Context, store state.Store) error {
	if len(l.Outbox) == 0 {
		maps.DeleteFunc(l.Findings, func(_ string, e entry) bool {
			return !e.Open && e.Held == nil && time.Since(e.Seen) > forgetAfter
		})
	}
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	l.generation, err = store.Save(ctx, l.object, data, l.generation)
	return err
}
