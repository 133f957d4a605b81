package sinks

import (
	"context"
	"encoding/json"
	"fmt"

	pubsub "cloud.google.com/go/pubsub/v2/apiv1"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"google.golang.org/protobuf/proto"

	"github.com/pooldrift/pooldrift/internal/gcp/topic"
)

type pubSub struct{ topic topic.Topic }

// NewPubSub returns a sink that publishes transitions, in order, to a topic
// named projects/P/topics/T. Subscriptions can filter on the attributes rule, severity, state and project.
func NewPubSub(client *pubsub.TopicAdminClient, name string) Sink {
	return pubSub{topic.Topic{Client: client, Name: name}}
}

func (s pubSub) Send(ctx context.Context, transitions []Transition) error {
	rejected := map[string]string{}
	var messages []*pubsubpb.PubsubMessage
	for _, t := range transitions {
		if message, err := messageOf(t); err != nil {
			rejected[t.TransitionID] = err.Error()
		} else {
			messages = append(messages, message)
		}
	}
	if err := s.topic.Publish(ctx, messages); err != nil {
		return err
	}
	if len(rejected) > 0 {
		return &RejectedError{Causes: rejected}
	}
	return nil
}

func messageOf(t Transition) (*pubsubpb.PubsubMessage, error) {
	data, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	message := &pubsubpb.PubsubMessage{Data: data, Attributes: map[string]string{
		"rule": t.Rule, "severity": string(t.Severity), "state": string(t.State), "project": t.Project,
	}}
	if size := proto.Size(message); size > topic.MaxBytes {
		return nil, fmt.Errorf("the message has %d bytes, and a request holds %d", size, topic.MaxBytes)
	}
	return message, nil
}
