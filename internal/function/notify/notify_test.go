package notify

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/gcp/retry"
	"github.com/pooldrift/pooldrift/sinks"
)

func bubble(t *testing.T, test func(*rig, *inbox)) {
	synctest.Test(t, func(t *testing.T) { test(newRig(t), new(inbox)) })
}

func TestStories(t *testing.T) {
	elsewhere := webhook
	elsewhere.Projects = []config.Pattern{"web-*"}
	// A step is "tick", a duration to wait, or "STATE POOL SEQUENCE [muted|info]". After ">" comes what it posts.
	for _, story := range []struct {
		name  string
		route config.Route
		steps string
	}{
		{"once each", slack, "opened 1 1>opened1; opened 1 1; changed 1 2>changed1; resolved 1 3>resolved1; changed 1 2; opened 1 4>opened1"},
		{"late opening", webhook, "resolved 1 2; opened 1 1"},
		{"late opening of what became minor", webhook, "changed 1 2 info; opened 1 1"},
		{"other project", elsewhere, "opened 1 1; resolved 1 2"},
		{"muted throughout", slack, "opened 1 1 muted; resolved 1 2 muted"},
		{"mute ends in a chat", slack, "opened 1 1 muted; changed 1 2>opened1"},
		{"mute ends on a webhook", webhook, "opened 1 1 muted; changed 1 2>changed1"},
		{"muted once announced", slack, "opened 1 1>opened1; changed 1 2 muted; resolved 1 3 muted; opened 1 4 muted; changed 1 5>opened1"},
		{"mute ends before the resolution", webhook, "opened 1 1>opened1; changed 1 2 muted; resolved 1 3>resolved1"},
		{"minor once announced", webhook, "opened 1 1>opened1; changed 1 2 info; resolved 1 3 info>resolved1"},
		{"muted once paged", pager, "opened 1 1>opened1; changed 1 2 muted>resolved1; changed 1 3>changed1; resolved 1 4>resolved1"},
		{"minor once paged", delayed(pager), "opened 1 1; 10m; tick>opened1; changed 1 2 info; 10m; tick>resolved1; resolved 1 3 info; 10m; tick"},
		{"for", delayed(slack), "opened 1 1; 9m; changed 1 2; tick; 1m; tick>opened1; tick; changed 1 3>changed1"},
		{"a delivery releases", delayed(webhook), "opened 1 1; 10m; opened 2 1>opened1"},
		{"resolved within for", delayed(pager), "opened 1 1; 9m; resolved 1 2; 1h; tick"},
		{"muted within for", delayed(slack), "opened 1 1; changed 1 2 muted; 1h; tick"},
		{"for starts again", delayed(slack), "opened 1 1; 9m; resolved 1 2; opened 1 3; 9m; tick; 1m; tick>opened1"},
		{"reopened within resolve_after", delayed(slack), "opened 1 1; 10m; tick>opened1; resolved 1 2; 9m; opened 1 3; 1h; tick; resolved 1 4; 9m; tick; 1m; tick>resolved1"},
		{"one incident", delayed(pager), "opened 1 1; opened 2 1; 10m; tick>opened1; resolved 1 2; 10m; tick; resolved 2 2; 10m; tick>resolved2"},
		{"incident changes pools", delayed(pager), "opened 1 1; 10m; tick>opened1; resolved 1 2; opened 2 3; 10m; tick>opened2"},
		{"muted while waiting for a summary", slack, "opened 1 1>opened1; opened 2 1>opened2; opened 3 1>opened3; opened 4 1>opened4; opened 5 1>opened5; " +
			"opened 6 1; changed 6 2 muted; tick; resolved 6 3; opened 7 1; 1m; opened 7 1>opened7; 5m; opened 8 1>opened8; opened 9 1>opened9"},
		{"remembered past any redelivery", webhook, "resolved 1 2; 744h; opened 2 1>opened2; opened 1 1"},
		{"open is never forgotten", webhook, "opened 1 1>opened1; 9000h; opened 2 1>opened2; resolved 1 2>resolved1"},
	} {
		t.Run(story.name, func(t *testing.T) {
			bubble(t, func(g *rig, in *inbox) {
				for step := range strings.SplitSeq(story.steps, "; ") {
					action, want, _ := strings.Cut(step, ">")
					if wait, err := time.ParseDuration(action); err == nil {
						time.Sleep(wait)
						continue
					}
					// Each step meets a new instance, so all that is known comes from the store.
					g.do(g.instance(story.route, in), scripted(action))
					if got := in.take(); got != want {
						g.Fatalf("%s: posted %q", step, got)
					}
				}
			})
		})
	}
}

func scripted(action string) *sinks.Transition {
	var (
		s        sinks.State
		pool     int
		sequence int64
	)
	if _, err := fmt.Sscan(action, &s, &pool, &sequence); err != nil {
		return nil
	}
	t := transition(pool, s, sequence)
	if t.Muted = strings.HasSuffix(action, "muted"); strings.HasSuffix(action, "info") {
		t.Severity = audit.Info
	}
	return t
}

func TestInstancesPostOnceAndKeepThePace(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		var deliveries sync.WaitGroup
		for range 4 {
			n := g.instance(slack, in)
			for i := range 2 * handful {
				deliveries.Go(func() { g.do(n, transition(1+i%handful, sinks.Opened, 1)) })
			}
		}
		deliveries.Wait()
		if got := slices.Sorted(strings.FieldsSeq(in.take())); strings.Join(got, " ") != "opened1 opened2 opened3 opened4 opened5" {
			g.Errorf("posted %q", got)
		}
		for i, at := range in.attempts[1:] {
			if gap := at.Sub(in.attempts[i]); gap < time.Second {
				g.Errorf("two posts are %s apart", gap)
			}
		}
	})
}

func TestRetryAfter(t *testing.T) {
	for wait, redeliveries := range map[time.Duration]int{3 * time.Second: 0, 150 * time.Second: 3} {
		bubble(t, func(g *rig, in *inbox) {
			in.failures = []*sinks.PostError{{Cause: "429", Retry: true, After: wait}}
			failed := 0
			for ; failed < 9 && g.instance(slack, in).Do(g.Context(), Work{transition(1, sinks.Opened, 1)}) != nil; failed++ {
				time.Sleep(time.Minute)
			}
			g.expect(in, "opened1")
			if failed != redeliveries || len(in.attempts) != 2 || in.attempts[1].Sub(in.attempts[0]) < wait {
				g.Errorf("asked to wait %s: %d redeliveries, attempts at %v", wait, failed, in.attempts)
			}
		})
	}
}

func TestFailingRouteStaysAloneAndLosesNothing(t *testing.T) {
	bubble(t, func(g *rig, good *inbox) {
		bad := &inbox{failures: slices.Repeat([]*sinks.PostError{{Cause: "500", Retry: true}}, 3*retry.Tries)}
		n := g.connected(webhook, slack)
		n.routes[0].channel, n.routes[1].channel = bad, good
		start := time.Now()
		for _, action := range []string{"opened 1 1", "opened 1 1", "resolved 1 2"} {
			if err := n.Do(g.Context(), Work{scripted(action)}); err == nil || err.Error() != "route hook: 500" {
				g.Errorf("%s: error %v", action, err)
			}
		}
		if waited := good.attempts[0].Sub(start); waited >= time.Second {
			g.Errorf("the good route waited %s", waited)
		}
		g.do(n, nil)
		g.expect(good, "opened1 resolved1")
		g.expect(bad, "opened1 resolved1")
	})
}

func TestFailingAlertGoesToTheBack(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		in.failures = slices.Repeat([]*sinks.PostError{{Cause: "500", Retry: true}}, retry.Tries)
		n, other := g.instance(delayed(webhook), in), transition(2, sinks.Opened, 2)
		other.Related = ""
		g.do(n, transition(1, sinks.Opened, 1))
		g.do(n, other)
		time.Sleep(time.Hour)
		g.do(n, nil)
		g.do(n, nil)
		g.expect(in, "opened2 opened1")
	})
}

func TestRefusalIsLoggedAndDropped(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		in.failures = []*sinks.PostError{{Cause: "channel_is_archived"}}
		for _, action := range []string{"opened 1 1", "opened 1 1", "resolved 1 2", "tick"} {
			g.do(g.instance(slack, in), scripted(action))
		}
		if len(in.attempts) != 1 || !strings.Contains(g.logs.String(), "channel_is_archived") {
			g.Errorf("%d attempts, log:\n%s", len(in.attempts), &g.logs)
		}
	})
}

func TestDeadInstancesLeaseExpires(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		opened := transition(1, sinks.Opened, 1)
		if _, err := g.instance(slack, in).routes[0].begin(g.Context(), []sinks.Transition{*opened}, false); err != nil {
			g.Fatal(err)
		}
		n := g.instance(slack, in)
		if n.Do(g.Context(), Work{opened}) == nil {
			g.Error("acknowledged before it was posted")
		}
		time.Sleep(leaseTerm)
		g.do(n, opened)
		g.expect(in, "opened1")
	})
}

func TestFlood(t *testing.T) {
	for _, atOnce := range []int{1, 40} {
		bubble(t, func(g *rig, chat *inbox) {
			hook := new(inbox)
			n := g.connected(slack, webhook)
			n.routes[0].channel, n.routes[1].channel = chat, hook
			for i, s := range []sinks.State{sinks.Opened, sinks.Resolved} {
				g.flood(n, s, int64(i+1), atOnce)
				early := len(chat.alerts)
				g.do(n, nil)
				counted := len(chat.alerts)
				for _, alert := range chat.alerts {
					for _, tally := range alert.Others {
						counted += tally.Count
					}
				}
				if early == 0 || len(chat.alerts) > 8 || counted != 200 || len(hook.alerts) != 200 {
					g.Errorf("%s, %d at once: %d messages (%d before the tick) count %d; the webhook got %d", s, atOnce, len(chat.alerts), early, counted, len(hook.alerts))
				}
				chat.alerts, hook.alerts = nil, nil
			}
		})
	}
}

func TestSummaryShowsTheMostUrgent(t *testing.T) {
	minor := transition(2, sinks.Opened, 1)
	minor.Severity = audit.Warning
	alert := summarise(new(routeState), []sinks.Transition{*scripted("opened 1 1"), *minor, *scripted("resolved 1 2"), *scripted("opened 3 1")}).alert
	const want = "[{opened error reservation.machine-type 1} {opened warning reservation.machine-type 1} {resolved error reservation.machine-type 1}]"
	if alert.ID != scripted("opened 3 1").ID || fmt.Sprint(alert.Others) != want {
		t.Errorf("shows %s and counts %v", alert.ID, alert.Others)
	}
}

func TestStateStaysSmallAndIdle(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		n := g.instance(webhook, in)
		g.do(n, nil)
		g.do(n, transition(1, sinks.Resolved, 1))
		g.do(n, transition(1, sinks.Resolved, 1))
		time.Sleep(forgetAfter + time.Hour)
		g.do(n, nil)
		if saves := g.store.saves.Load(); saves != 1 {
			g.Errorf("%d writes for one transition", saves)
		}
		g.do(n, transition(2, sinks.Resolved, 1))
		if l, err := load(g.Context(), g.store, n.routes[0].object); err != nil || len(l.Findings) != 1 {
			g.Errorf("remembers %+v, error %v", l, err)
		}
	})
}

func TestFullOutboxTakesNoMore(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		n := g.instance(webhook, in)
		l := &routeState{object: n.routes[0].object, Format: state.Format{Version: formatVersion}, NotBefore: time.Now().Add(time.Hour),
			Outbox: slices.Repeat([]sinks.Transition{{State: sinks.Opened}}, maxOutbox)}
		if err := l.save(g.Context(), g.store); err != nil {
			g.Fatal(err)
		}
		if err := n.Do(g.Context(), Work{transition(1, sinks.Opened, 1)}); err == nil || !strings.Contains(err.Error(), "outbox is full") {
			g.Errorf("error %v", err)
		}
	})
}

func TestUnreadableStateIsRefused(t *testing.T) {
	for content, want := range map[string]string{"": "is damaged", "{}": "is damaged", `{"version":1,"findings":[]}`: "is damaged", `{"version":2,"findings":[]}`: "has format 2"} {
		g := newRig(t)
		if _, err := g.store.Save(t.Context(), "routes/slack/route-chat.json", []byte(content), 0); err != nil {
			t.Fatal(err)
		}
		err := g.instance(slack, new(inbox)).Do(t.Context(), Work{transition(1, sinks.Opened, 1)})
		if err == nil || !strings.Contains(err.Error(), "routes/slack/route-chat.json "+want) || g.store.saves.Load() != 1 {
			t.Errorf("%q: error %v", content, err)
		}
	}
}

func TestSampleOpens(t *testing.T) {
	sample, err := os.ReadFile(fmt.Sprintf("../../../testdata/state/route-v%d.json", formatVersion))
	if err != nil {
		t.Fatal(err)
	}
	bubble(t, func(g *rig, in *inbox) {
		time.Sleep(time.Until(time.Date(2026, 6, 1, 13, 0, 0, 0, time.UTC)))
		if _, err := g.store.Save(g.Context(), "routes/slack/route-chat.json", sample, 0); err != nil {
			g.Fatal(err)
		}
		g.do(g.instance(slack, in), scripted("opened 1 1"))
		g.expect(in, "resolved1 opened2")
	})
}

func TestNewNamesTheVariable(t *testing.T) {
	signed := webhook
	signed.SecretEnv = "SECRET"
	for _, test := range []struct {
		route     config.Route
		url, want string
	}{
		{slack, " https://example.com/s3cr3t\n", "<nil>"},
		{slack, "http://127.0.0.1:1/s3cr3t", "<nil>"},
		{slack, "", "route chat: the variable URL is not set"},
		{slack, "http://example.com/s3cr3t", "route chat: the variable URL must hold an https"},
		{slack, "https://example.com/s3cr3t%zz", "route chat: the variable URL must hold an https"},
		{slack, "https:s3cr3t", "route chat: the variable URL must hold an https"},
		{pager, "https://example.com", "route pager: the variable KEY is not set"},
		{signed, "https://example.com", "route hook: the variable SECRET is not set"},
	} {
		env := map[string]string{"URL": test.url}
		g := newRig(t)
		_, err := New([]config.Route{test.route}, func(name string) string { return env[name] }, g.store, g.log)
		if got := fmt.Sprint(err); !strings.HasPrefix(got, test.want) || strings.Contains(got, "s3cr3t") {
			t.Errorf("%q: error %s, want %s", test.url, got, test.want)
		}
	}
}

func TestParse(t *testing.T) {
	const id = `{"id":"0123456789abcdef0123456789abcdef",`
	for data, want := range map[string]string{
		`{"pooldrift":"tick"}`:                                "tick",
		`{"pooldrift":"sweep"}`:                               "tick",
		id + `"state":"opened","sequence":7,"added_later":1}`: "opened",
		`{"pooldrift":"audit"}`:                               "command is",
		`null`:                                                "id is",
		`<html>`:                                              "reading",
		id + `"state":"open","sequence":7}`:                   "state is",
		id + `"state":"opened"}`:                              "sequence is 0",
		id + `"state":"opened","sequence":9007199254740992}`:                     "sequence is",
		id + `"state":"opened","sequence":7,"time":"2026-01-01T00:00:00+24:00"}`: "reading",
		strings.Repeat(" ", maxMessage+1):                                        "over the limit",
	} {
		work, err := Parse([]byte(data))
		got := "tick"
		if err != nil {
			got = err.Error()
		} else if !work.isTick() {
			got = string(work.Transition.State)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.100s: got %s, want %s", data, got, want)
		}
	}
}

func TestIncident(t *testing.T) {
	const reservation = "//compute.googleapis.com/projects/p/zones/z/reservations/r"
	for _, test := range []struct{ resource, related, want string }{
		{"pool", reservation, "rule projects/p/reservations/r"},
		{reservation, "", "rule projects/p/reservations/r"},
		{"pool", "cluster", "rule pool"},
	} {
		if got := incident(audit.Finding{Rule: "rule", Resource: test.resource, Related: test.related}); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

type buggyChannel struct{}

func (buggyChannel) Post(context.Context, sinks.Alert) error { panic("a bug") }

func TestAChannelThatPanicsKeepsItsAlertAndFreesItsLease(t *testing.T) {
	bubble(t, func(g *rig, in *inbox) {
		n := g.connected(webhook)
		n.routes[0].channel = buggyChannel{}
		if err := n.Do(g.Context(), Work{scripted("opened 1 1")}); !strings.HasPrefix(fmt.Sprint(err), "route hook: internal error: a bug") {
			g.Errorf("error %v", err)
		}
		mended := g.connected(webhook)
		mended.routes[0].channel = in
		g.do(mended, nil)
		g.expect(in, "opened1")
	})
}
