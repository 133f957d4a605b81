package sinks

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/pooldrift/pooldrift/audit"
)

const (
	secret     = "s3cr3t"
	secretPath = "/" + secret + "?key=" + secret
)

var channels = map[string]func(url string) Channel{
	"slack":     NewSlack,
	"chat":      NewGoogleChat,
	"pagerduty": func(url string) Channel { return NewPagerDuty(url, secret) },
	"webhook":   func(url string) Channel { return NewWebhook(url, secret) },
}

func drift() Alert {
	at := time.Date(2026, 5, 4, 3, 2, 1, 0, time.UTC)
	return Alert{Incident: "incident-1", Transition: Transition{
		Finding: audit.Finding{
			ID: "0123abcd", Rule: "reservation.machine-type", Severity: audit.Error, Project: "ml-prod",
			Resource: "//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/gpu",
			Field:    "config.machineType", Expected: "a3-megagpu-8g", Actual: "a3-highgpu-8g",
			Message: "The machine types differ.", Fix: "gcloud container node-pools update gpu",
		},
		State: Opened, Time: at, FirstSeen: at.Add(-125 * time.Minute),
		Actor: "dana@example.com", Method: "google.container.v1.ClusterManager.UpdateNodePool",
	}}
}

// capture returns the one request that an alert becomes, and its body.
func capture(t *testing.T, channel func(string) Channel, alert Alert) (*http.Request, string) {
	t.Helper()
	var request *http.Request
	var body []byte
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request = r
		body, _ = io.ReadAll(r.Body)
		w.WriteHeader(http.StatusAccepted)
	}))
	err := channel(server.URL+secretPath).Post(t.Context(), alert)
	server.Close()
	must(t, err)
	return request, string(body)
}

func decode[T any](t *testing.T, body string) (document T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(body), &document))
	return document
}

func TestFailuresAreClassedAndKeepSecrets(t *testing.T) {
	answer := func(status int, retryAfter string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/moved" {
				return
			}
			w.Header().Set("Location", "/moved")
			w.Header().Set("Retry-After", retryAfter)
			http.Error(w, r.URL.String(), status)
		}
	}
	for _, c := range []struct {
		cause   string
		handler http.HandlerFunc
		url     string
		retry   bool
		after   time.Duration
	}{
		{cause: "302", handler: answer(302, "")},
		{cause: "307", handler: answer(307, "")},
		{cause: "400", handler: answer(400, "")},
		{cause: "403", handler: answer(403, "")},
		{cause: "404", handler: answer(404, "")},
		{cause: "408", handler: answer(408, "-5"), retry: true},
		{cause: "429", handler: answer(429, "90"), retry: true, after: 90 * time.Second},
		{cause: "500", handler: answer(500, "soon"), retry: true},
		{cause: "502", handler: answer(502, "Mon, 02 Jan 2006 15:04:05 GMT"), retry: true},
		{cause: "503", handler: answer(503, time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)), retry: true, after: time.Hour},
		{cause: "connection failed", handler: func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, retry: true},
		{cause: "refused", retry: true},
		{cause: "certificate", retry: true},
		{cause: "in time", retry: true},
		{cause: "not a URL", url: "http://127.0.0.1:" + secret},
		{cause: "not a URL", url: secret},
	} {
		t.Run(c.cause, func(t *testing.T) {
			ctx := t.Context()
			server := httptest.NewUnstartedServer(c.handler)
			server.Config.ErrorLog = log.New(io.Discard, "", 0)
			defer server.Close()
			if c.cause == "certificate" {
				server.StartTLS()
			} else {
				server.Start()
			}
			switch c.cause {
			case "refused":
				server.Close()
			case "in time":
				var cancel context.CancelFunc
				ctx, cancel = context.WithTimeout(ctx, 0)
				defer cancel()
			}
			if c.url == "" {
				c.url = server.URL + secretPath
			}
			for name, channel := range channels {
				err := channel(c.url).Post(ctx, drift())
				got, ok := errors.AsType[*PostError](err)
				if !ok || got.Retry != c.retry || got.After > c.after || got.After < c.after*9/10 || !strings.Contains(got.Cause, c.cause) {
					t.Errorf("%s: got %#v, want retry %t after %s", name, err, c.retry, c.after)
				}
				if said := fmt.Sprintf("%#v", err); strings.Contains(said, secret) || strings.Contains(said, "127.0.0.1") {
					t.Errorf("%s leaks: %s", name, said)
				}
			}
		})
	}
}

func TestMessagesSayEnoughToAct(t *testing.T) {
	resolved, flood := drift(), drift()
	resolved.State = Resolved
	flood.Others = append(slices.Repeat([]Tally{{Resolved, audit.Error, "gone", 10}}, 10), Tally{Opened, audit.Warning, "late", 3})
	for _, c := range []struct {
		channels string
		alert    Alert
		want     []string
		not      string
	}{
		{"slack chat pagerduty", drift(), []string{"rror", "reservation.machine-type", "ml-prod/us-central1/train/gpu", "types differ", "a3-megagpu-8g", "a3-highgpu-8g",
			"dana@example.com (UpdateNodePool)", "gcloud container", "https://console.cloud.google.com/kubernetes/nodepool/us-central1/train/gpu?project=ml-prod"}, "more"},
		{"slack chat", resolved, []string{"Resolved", "open for 2 hours 5 minutes", "types differ", "dana@example.com"}, "gcloud"},
		{"slack chat", flood, []string{"And 103 more", "3 × Warning: late", "10 × Resolved error: gone", "30 of other kinds"}, "Resolved after"},
	} {
		for name := range strings.FieldsSeq(c.channels) {
			_, body := capture(t, channels[name], c.alert)
			for _, want := range c.want {
				if !strings.Contains(body, want) || strings.Contains(body, c.not) {
					t.Errorf("%s: want %q and no %q in %s", name, want, c.not, body)
				}
			}
		}
	}
}

// saturated returns an alert in which every outside value is s.
func saturated(s string) Alert {
	a := drift()
	a.Rule, a.Project, a.Field, a.Expected, a.Actual, a.Message, a.Fix, a.Actor, a.Method = s, s, s, s, s, s, s, s, s
	a.Resource += s
	a.Others = slices.Repeat([]Tally{{Changed, audit.Warning, s, 1000}}, 20)
	return a
}

// readers give, for each channel that people read, the text that the service interprets, and the fix as it is copied.
var readers = map[string]func(t *testing.T, body string) (live, fix string){
	"slack": func(t *testing.T, body string) (live, fix string) {
		message := decode[slackMessage](t, body)
		live = message.Text
		for i, block := range message.Blocks {
			for _, text := range slices.Concat(block.Fields, block.Elements, []slackText{block.Text}) {
				if limit := map[bool]int{true: 150, false: 2000}[block.Type == "header"]; utf8.RuneCountInString(text.Text) > limit {
					t.Errorf("a %s is over %d characters", block.Type, limit)
				}
				if text.Text == "*Fix*" {
					fix = message.Blocks[i+1].Text.Text
				} else if text.Type != "plain_text" {
					live += text.Text
				}
			}
		}
		return live, fix
	},
	"chat": func(t *testing.T, body string) (live, fix string) {
		message := decode[chatMessage](t, body)
		live = message.FallbackText
		for _, section := range message.Cards[0].Card.Sections {
			text := section.Widgets[0].Paragraph.Text
			live += text
			if section.Header == "Fix" {
				fix = html.UnescapeString(regexp.MustCompile(`<.*?>`).ReplaceAllString(text, ""))
			}
		}
		return live, fix
	},
	"pagerduty": func(t *testing.T, body string) (live, fix string) {
		payload := decode[pagerEvent](t, body).Payload
		if len(payload.Summary) > 1024 {
			t.Errorf("the summary has %d bytes", len(payload.Summary))
		}
		fix = payload.Details["Fix"]
		delete(payload.Details, "Fix")
		return fmt.Sprint(payload), fix
	},
}

func TestTextStaysText(t *testing.T) {
	for _, markup := range []string{"<!channel>", "<users/all>", "<@U1>", "<https://evil.example|x>", `<a href="x">`, "https://evil.example/?a&lt;", "WWW.evil.example"} {
		for name, read := range readers {
			alert := saturated("'`" + markup + "`' *x*")
			alert.Fix = "gcloud " + alert.Fix // A command must arrive whole.
			_, body := capture(t, channels[name], alert)
			if live, fix := read(t, body); strings.Contains(live, markup) || strings.Contains(live, "://evil") || fix != alert.Fix {
				t.Errorf("%s: %q gives the fix %q, and the live text %q", name, markup, fix, live)
			}
		}
	}
}

func TestMessagesFit(t *testing.T) {
	for _, unit := range []string{"é", "😀", "&", "<", `"`, "://", "www.", ".", "\x00x", "\u202ex"} {
		for name, read := range readers {
			alert := saturated("://" + strings.Repeat(unit, 20_000))
			alert.Fix = strings.Repeat(unit, maxFix/len(unit))
			_, body := capture(t, channels[name], alert)
			read(t, body)
			if len(body) > 32_000 || strings.ContainsAny(body, "\ufffd\u202e") || strings.Contains(body, `\ufffd`) || strings.Contains(body, `\u0000`) {
				t.Errorf("%s: %q gives %d bytes, or a broken or control character", name, unit, len(body))
			}
		}
	}
}

func TestAFixIsNeverCut(t *testing.T) {
	for name, read := range readers {
		_, body := capture(t, channels[name], saturated(strings.Repeat("gcloud ", maxFix)))
		if _, fix := read(t, body); !strings.HasPrefix(fix, "The fix is too long") {
			t.Errorf("%s: fix = %.80q", name, fix)
		}
	}
}

func TestGoogleChatThreadsAFinding(t *testing.T) {
	request, body := capture(t, NewGoogleChat, drift())
	if request.URL.RequestURI() != secretPath+"&messageReplyOption=REPLY_MESSAGE_FALLBACK_TO_NEW_THREAD" || !strings.Contains(body, `"thread":{"threadKey":"0123abcd"}`) {
		t.Errorf("posted %s to %s", body, request.URL)
	}
}

func TestPagerDutyEvents(t *testing.T) {
	long := strings.Repeat("x", 256)
	for _, c := range []struct {
		state                 State
		incident, action, key string
	}{
		{Opened, "a", "trigger", "a"},
		{Changed, "", "trigger", "0123abcd"},
		{Resolved, "a", "resolve", "a"},
		{Resolved, long, "resolve", fmt.Sprintf("%x", sha256.Sum256([]byte(long)))},
	} {
		alert := drift()
		alert.State, alert.Incident = c.state, c.incident
		_, body := capture(t, channels["pagerduty"], alert)
		head := fmt.Sprintf(`{"routing_key":%q,"event_action":%q,"dedup_key":%q`, secret, c.action, c.key)
		if !strings.HasPrefix(body, head) || strings.Contains(body, `"severity":"error"`) != (c.action == "trigger") {
			t.Errorf("%+v: posted %s", c, body)
		}
	}
}

func TestWebhookPostsTheTransition(t *testing.T) {
	alert := saturated("<!channel> " + strings.Repeat("é", 5000))
	for _, key := range []string{secret, ""} {
		request, body := capture(t, func(url string) Channel { return NewWebhook(url, key) }, alert)
		var want string
		if key != "" {
			mac := hmac.New(sha256.New, []byte(key))
			mac.Write([]byte(body))
			want = fmt.Sprintf("sha256=%x", mac.Sum(nil))
		}
		if got := request.Header.Get("X-Pooldrift-Signature-256"); got != want {
			t.Errorf("signature = %q, want %q", got, want)
		}
		if !reflect.DeepEqual(decode[Transition](t, body), alert.Transition) || strings.Contains(body, alert.Incident) {
			t.Errorf("the body is not the transition: %.200s", body)
		}
	}
}

func TestSpan(t *testing.T) {
	for d, want := range map[time.Duration]string{0: "0 seconds", 119 * time.Second: "1 minute", time.Hour: "1 hour", 49*time.Hour + time.Minute: "2 days 1 hour"} {
		if got := span(d); got != want {
			t.Errorf("span(%s) = %q, want %q", d, got, want)
		}
	}
}
