// Package topic publishes to a Pub/Sub topic, in order and within the service's limits.
package topic

import (
	"context"
	"fmt"
	"slices"
	"time"

	pubsub "cloud.google.com/go/pubsub/v2/apiv1"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/pooldrift/pooldrift/internal/batch"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/gcp/retry"
)

const (
	// MaxBytes stays within a request's 10 MB when REST's base64 adds a third.
	MaxBytes       = 7_000_000
	maxMessages    = 1000
	publishTimeout = 5 * time.Second
)

// A Topic is named projects/P/topics/T.
type Topic struct {
	Client *pubsub.TopicAdminClient
	Name   string
}

// Publish returns nil once the topic has every message. After an error it may have any of them.
func (t Topic) Publish(ctx context.Context, messages []*pubsubpb.PubsubMessage) error {
	for request := range batch.Split(messages, maxMessages, MaxBytes, func(m *pubsubpb.PubsubMessage) int { return proto.Size(m) }) {
		if err := t.publish(ctx, request); err != nil {
			return fmt.Errorf("publishing to %s: %w", t.Name, err)
		}
	}
	return nil
}

func (t Topic) publish(ctx context.Context, messages []*pubsubpb.PubsubMessage) error {
	ctx, cancel := context.WithTimeout(ctx, publishTimeout)
	defer cancel()
	return retry.Run(ctx, retry.If(transient), func() error {
		_, err := t.Client.Publish(ctx, &pubsubpb.PublishRequest{Topic: t.Name, Messages: messages}, gcp.OneTry)
		return err
	})
}

// transient goes by gRPC's codes, which the client gives over REST too.
func transient(err error) bool {
	return slices.Contains([]codes.Code{codes.Unavailable, codes.ResourceExhausted, codes.Internal, codes.Aborted, codes.DeadlineExceeded, codes.Unknown}, status.Code(err))
}
