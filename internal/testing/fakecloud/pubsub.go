package fakecloud

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
)

// A Message is a Pub/Sub message.
type Message struct {
	ID          string            `json:"messageId"`
	Data        []byte            `json:"data"`
	Attributes  map[string]string `json:"attributes,omitempty"`
	PublishTime time.Time         `json:"publishTime"`
}

func (c *Cloud) routePubSub() {
	c.route("POST /pubsub.googleapis.com/v1/projects/{project}/topics/{call}", c.publish)
}

// publish takes messages for any topic.
func (c *Cloud) publish(r *http.Request) any {
	name, ok := strings.CutSuffix(r.PathValue("call"), ":publish")
	if !ok {
		return unimplemented(r)
	}
	var request struct{ Messages []Message }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		return invalid(err)
	}
	if n := len(request.Messages); n < 1 || n > 1000 {
		return invalid(fmt.Errorf("a request holds 1 to 1000 messages, not %d", n))
	}
	topic := "projects/" + r.PathValue("project") + "/topics/" + name
	var ids []string
	for _, message := range request.Messages {
		message.ID, message.PublishTime = rand.Text(), time.Now().UTC()
		c.messages[topic] = append(c.messages[topic], message)
		ids = append(ids, message.ID)
	}
	return object{"messageIds": ids}
}

// Messages returns all that was published to projects/P/topics/T, in order.
func (c *Cloud) Messages(topic string) []Message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.messages[topic])
}

// Push returns the body with which a push subscription delivers the message.
func (m Message) Push() []byte {
	return encode(object{"message": m, "subscription": "projects/pooldrift-host/subscriptions/push"})
}

// Push returns the body with which a push subscription delivers data that was published just now.
func Push(data []byte) []byte {
	return Message{ID: rand.Text(), Data: data, PublishTime: time.Now().UTC()}.Push()
}
