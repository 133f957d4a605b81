package sinks

import (
	"context"
	"net/url"
	"regexp"
	"strings"

	"github.com/pooldrift/pooldrift/internal/text"
)

type googleChat struct{ endpoint }

// NewGoogleChat returns a channel that posts to a Google Chat webhook. Each finding has a thread of its own.
func NewGoogleChat(url string) Channel {
	return googleChat{endpoint{service: "Google Chat", url: threaded(url)}}
}

// threaded adds the option without which Chat ignores a thread's key. A malformed address is left for Post to refuse.
func threaded(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	query := u.Query()
	query.Set("messageReplyOption", "REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD")
	u.RawQuery = query.Encode()
	return u.String()
}

// A chatMessage has a card and no text, because only a card's HTML can be escaped.
type chatMessage struct {
	FallbackText string     `json:"fallbackText"`
	Cards        []chatCard `json:"cardsV2"`
	Thread       struct {
		Key string `json:"threadKey"`
	} `json:"thread"`
}

type chatCard struct {
	ID   string `json:"cardId"`
	Card struct {
		Sections []chatSection `json:"sections"`
	} `json:"card"`
}

type chatSection struct {
	Header  string       `json:"header,omitempty"`
	Widgets []chatWidget `json:"widgets"`
}

type chatWidget struct {
	Paragraph struct {
		Text string `json:"text"`
	} `json:"textParagraph"`
}

func (c googleChat) Post(ctx context.Context, alert Alert) error {
	w := word(alert)
	card := chatCard{ID: "finding"}
	section := func(header string, lines ...string) {
		if len(lines) > 0 {
			var widget chatWidget
			widget.Paragraph.Text = strings.Join(lines, "<br>")
			card.Card.Sections = append(card.Card.Sections, chatSection{header, []chatWidget{widget}})
		}
	}
	section("", w.mark+" <b>"+w.status+": "+chatProse(w.rule)+"</b>", chatProse(w.resource), chatProse(w.message))
	var facts, others []string
	for _, f := range w.facts {
		facts = append(facts, "<b>"+f.label+":</b> "+chatProse(f.value))
	}
	if w.link != "" {
		facts = append(facts, `<a href="`+w.link+`">`+linkLabel+"</a>")
	}
	section("", facts...)
	var fix []string
	prose, command := text.SplitFix(w.fix)
	if prose != "" {
		fix = append(fix, chatProse(prose))
	}
	if command != "" {
		fix = append(fix, chatCode(command))
	}
	section("Fix", fix...)
	for _, line := range w.others {
		others = append(others, chatProse(line))
	}
	section("", others...)

	message := chatMessage{FallbackText: w.preview(), Cards: []chatCard{card}}
	message.Thread.Key = fit(alert.ID, maxWord)
	return c.post(ctx, message)
}

func chatProse(s string) string { return escapeHTML(defang(s)) }

var urlStart = regexp.MustCompile(`(?i)(:/)(/)|(\bwww)(\.)`)

// chatCode keeps every character, so that a command can be copied. A URL in it is split across two elements instead of defanged.
func chatCode(s string) string {
	return "<code>" + urlStart.ReplaceAllString(escapeHTML(s), "$1$3</code><code>$2$4") + "</code>"
}
