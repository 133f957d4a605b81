package sinks

import (
	"context"
	"strings"

	"github.com/pooldrift/pooldrift/internal/text"
)

type slack struct{ endpoint }

// NewSlack returns a channel that posts to a Slack incoming webhook.
func NewSlack(url string) Channel { return slack{endpoint{service: "Slack", url: url}} }

type slackMessage struct {
	// Text is shown only in notifications.
	Text   string       `json:"text"`
	Mrkdwn bool         `json:"mrkdwn"`
	Unfurl bool         `json:"unfurl_links"`
	Blocks []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type     string      `json:"type"`
	Text     slackText   `json:"text,omitzero"`
	Fields   []slackText `json:"fields,omitempty"`
	Elements []slackText `json:"elements,omitempty"`
}

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji *bool  `json:"emoji,omitempty"`
}

// plain is the only kind of text in which Slack reads no mention, link or
// markup. Emoji are off, or the ":100:" of an IPv6 address would become one.
func plain(s string) slackText { return slackText{Type: "plain_text", Text: s, Emoji: new(false)} }

func (s slack) Post(ctx context.Context, alert Alert) error {
	w := word(alert)
	blocks := []slackBlock{{Type: "header", Text: plain(w.mark + " " + w.status + ": " + w.rule)}}
	// Slack refuses a message with an empty text.
	section := func(lines ...string) {
		if joined := strings.TrimSpace(strings.Join(lines, "\n")); joined != "" {
			blocks = append(blocks, slackBlock{Type: "section", Text: plain(joined)})
		}
	}
	note := func(mrkdwn string) {
		blocks = append(blocks, slackBlock{Type: "context", Elements: []slackText{{Type: "mrkdwn", Text: mrkdwn}}})
	}
	section(w.resource, w.message)
	if len(w.facts) > 0 {
		facts := slackBlock{Type: "section"}
		for _, f := range w.facts {
			facts.Fields = append(facts.Fields, plain(f.label+": "+f.value))
		}
		blocks = append(blocks, facts)
	}
	if w.fix != "" {
		note("*Fix*")
		prose, command := text.SplitFix(w.fix)
		section(prose)
		section(command)
	}
	if w.link != "" {
		note("<" + w.link + "|" + linkLabel + ">")
	}
	if len(w.others) > 0 {
		blocks = append(blocks, slackBlock{Type: "divider"})
		section(w.others...)
	}
	return s.post(ctx, slackMessage{Text: w.preview(), Blocks: blocks})
}
