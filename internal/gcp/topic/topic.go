// Package topic publishes to a Pub/Sub topic, in order and within the service's limits.
package topic

import (
	"context"
	"fmt"
	"time"

	pubsub "cloud.google.com/go/pubsub/v2/apiv1"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"github.com/googleapis/gax-go/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

const (
	// MaxBytes stays within a request's 10 MB when REST's base64 adds a third.
	MaxBytes       = 7_000_000
	maxMessages    = 1000
	publishTimeout = 5 * time.Second
	publishRetries = 2
)

// A Topic is named projects/P/topics/T.
type Topic struct {
	Client *pubsub.TopicAdminClient
	Name   string
}

// Publish returns nil once the topic has every message. After an error it may have any of them.
func (t Topic) Publish(ctx context.Context, messages []*pubsubpb.PubsubMessage) error {
	for len(messages) > 0 {
		n, size := 1, proto.Size(messages[0])
		for ; n < min(len(messages), maxMessages); n++ {
			if size += proto.Size(messages[n]); size > MaxBytes {
				break
			}
		}
		if err := t.request(ctx, messages[:n]); err != nil {
			return err
		}
		messages = messages[n:]
	}
	return nil
}

func (t Topic) request(ctx context.Context, messages []*pubsubpb.PubsubMessage) error {
	ctx, cancel := context.WithTimeout(ctx, publishTimeout)
	defer cancel()
	retry := gax.WithRetry(func() gax.Retryer { return &publishRetryer{pauses: gax.Backoff{Initial: 200 * time.Millisecond}} })
	if _, err := t.Client.Publish(ctx, &pubsubpb.PublishRequest{Topic: t.Name, Messages: messages}, retry); err != nil {
		return fmt.Errorf("publishing to %s: %w", t.Name, err)
	}
	return nil
}

// A publishRetryer rides out a blip. An outage is left to the caller, who still holds the messages.
type publishRetryer struct {
	pauses  gax.Backoff
	retries int
}

func (r *publishRetryer) Retry(err error) (time.Duration, bool) {
	switch status.Code(err) {
	case codes.Unavailable, codes.ResourceExhausted, codes.Internal, codes.Aborted, codes.DeadlineExceeded, codes.Unknown:
		r.retries++
		return r.pauses.Pause(), r.retries <= publishRetries
	default:
		return 0, false
	}
}
