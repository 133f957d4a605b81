// Package trigger turns a delivered event into the work that it calls for.
package trigger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	cehttp "github.com/cloudevents/sdk-go/v2/protocol/http"
)

// MaxBody is the largest request taken. Pub/Sub's largest message, 10 MB, is under 14 MB in base64.
const MaxBody = 16 << 20

// ErrInterrupted means that the request's body did not arrive whole, which says nothing of the event.
var ErrInterrupted = errors.New("the request was cut short")

// A Message is the content of an envelope.
type Message struct {
	Data []byte `json:"data"`
	// Time is when it was published, or zero.
	Time time.Time `json:"publishTime"`
}

// Open takes the message out of a Pub/Sub push, an Eventarc Pub/Sub CloudEvent
// or an Eventarc audit-log CloudEvent, the last two in binary or structured form.
func Open(r *http.Request) (Message, error) {
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxBody+1))
	if err != nil {
		return Message{}, fmt.Errorf("%w: %w", ErrInterrupted, err)
	}
	if len(body) > MaxBody {
		return Message{}, fmt.Errorf("the body is over the limit of %d MiB", MaxBody>>20)
	}
	if r.Header.Get("Ce-Specversion") != "" || strings.HasPrefix(r.Header.Get("Content-Type"), "application/cloudevents") {
		r.Body = io.NopCloser(bytes.NewReader(body))
		event, err := cehttp.NewEventFromHTTPRequest(r)
		if err != nil {
			return Message{}, fmt.Errorf("reading the CloudEvent: %w", err)
		}
		switch event.Type() {
		case "google.cloud.audit.log.v1.written":
			return Message{Data: event.Data(), Time: event.Time()}, nil
		case "google.cloud.pubsub.topic.v1.messagePublished":
			body = event.Data()
		default:
			return Message{}, fmt.Errorf("the CloudEvent's type is %.100q, not an audit log entry or a Pub/Sub message", event.Type())
		}
	}
	var push struct {
		Message *Message `json:"message"`
	}
	if err := json.Unmarshal(body, &push); err != nil {
		return Message{}, fmt.Errorf("reading the Pub/Sub envelope: %w", err)
	}
	if push.Message == nil {
		return Message{}, errors.New(`the body has no "message"; the push subscription must not unwrap payloads`)
	}
	return *push.Message, nil
}
