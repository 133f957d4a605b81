package sinks

import (
	"maps"
	"testing"

	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"cloud.google.com/go/pubsub/v2/pstest"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"

	"github.com/pooldrift/pooldrift/internal/gcp/topic"
)

const findingsTopic = "projects/host/topics/findings"

func startPubSub(t *testing.T) (*fakecloud.Cloud, Sink) {
	cloud, connection := startCloud(t)
	client, err := connection.PubSub(t.Context())
	must(t, err)
	t.Cleanup(func() { client.Close() })
	return cloud, NewPubSub(client, findingsTopic)
}

func published(cloud *fakecloud.Cloud) (documents [][]byte) {
	for _, message := range cloud.Messages(findingsTopic) {
		documents = append(documents, message.Data)
	}
	return documents
}

func TestPubSubOverGRPC(t *testing.T) {
	server := pstest.NewServerWithAddress("127.0.0.1:0")
	defer server.Close()
	t.Setenv("PUBSUB_EMULATOR_HOST", server.Addr)
	_, sink := startPubSub(t)
	if err := sink.Send(t.Context(), sample(1, 0)); err == nil {
		t.Error("published to a topic that does not exist")
	}
	_, err := server.GServer.CreateTopic(t.Context(), &pubsubpb.Topic{Name: findingsTopic})
	must(t, err)
	must(t, sink.Send(t.Context(), sample(3, 0)))
	var documents [][]byte
	for _, message := range server.Messages() {
		documents = append(documents, message.Data)
		want := map[string]string{"rule": "reservation.missing", "severity": "error", "state": "opened", "project": "ml-prod"}
		if !maps.Equal(message.Attributes, want) {
			t.Errorf("attributes = %v", message.Attributes)
		}
	}
	wantDelivered(t, documents, sample(3, 0))
}

func TestPubSubSplitsRequests(t *testing.T) {
	for _, c := range []struct{ count, size, calls int }{{0, 0, 0}, {1000, 0, 1}, {1001, 0, 2}, {8, 1_000_000, 2}} {
		cloud, sink := startPubSub(t)
		must(t, sink.Send(t.Context(), sample(c.count, c.size)))
		wantDelivered(t, published(cloud), sample(c.count, c.size))
		if calls := cloud.Calls(""); len(calls) != c.calls {
			t.Errorf("%+v: %d calls", c, len(calls))
		}
	}
}

func TestPubSubRejectsWhatCannotFit(t *testing.T) {
	cloud, sink := startPubSub(t)
	rest := sample(2, 0)[1:]
	wantRejected(t, sink.Send(t.Context(), append(sample(1, topic.MaxBytes), rest...)), "t0")
	wantDelivered(t, published(cloud), rest)
}

func TestPubSubGivesUp(t *testing.T) {
	for fault, calls := range map[fakecloud.Fault]int{fakecloud.Unavailable(): 3, fakecloud.Denied(): 1} {
		cloud, sink := startPubSub(t)
		cloud.Fail(":publish", fault)
		err := sink.Send(t.Context(), sample(1, 0))
		wantRetryable(t, err, cloud.Calls(""), calls)
	}
}
