package notify

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/pooldrift/pooldrift/sinks"
)

// maxMessage keeps one message from swelling every route's state.
const maxMessage = 1 << 20

var findingID = regexp.MustCompile(`^[0-9a-f]{32}$`)

// Work is a transition or, without one, a tick.
type Work struct{ Transition *sinks.Transition }

func (w Work) isTick() bool { return w.Transition == nil }

// Parse reads a message's data. No retry cures its errors.
func Parse(data []byte) (Work, error) {
	if len(data) > maxMessage {
		return Work{}, fmt.Errorf("the message is over the limit of %d MiB", maxMessage>>20)
	}
	var message struct {
		Command string `json:"pooldrift"`
		sinks.Transition
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return Work{}, fmt.Errorf("reading the transition: %w", err)
	}
	t := message.Transition
	switch {
	case message.Command == "tick" || message.Command == "sweep":
		return Work{}, nil
	case message.Command != "":
		return Work{}, fmt.Errorf(`the command is %.40q, not "tick"`, message.Command)
	case !findingID.MatchString(t.ID):
		return Work{}, fmt.Errorf("the transition's id is %.40q, not 32 hex digits", t.ID)
	case t.State != sinks.Opened && t.State != sinks.Changed && t.State != sinks.Resolved:
		return Work{}, fmt.Errorf("the transition's state is %.40q, not opened, changed or resolved", t.State)
	case t.Sequence < 1 || t.Sequence >= 1<<53:
		return Work{}, fmt.Errorf("the transition's sequence is %d, not a positive number below 2^53", t.Sequence)
	}
	// Go reads some times that it will not write, and one of those would fail a whole batch.
	if _, err := json.Marshal(t); err != nil {
		return Work{}, fmt.Errorf("reading the transition: %w", err)
	}
	return Work{Transition: &t}, nil
}
