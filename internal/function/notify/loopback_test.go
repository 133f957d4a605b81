package notify

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/pooldrift/pooldrift/sinks"
)

// listen points the rig's routes at a loopback server, which hands over each body in turn.
func (g *rig) listen(status int, receive func(body []byte)) {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		defer mu.Unlock()
		receive(body)
		w.WriteHeader(status)
	}))
	g.Cleanup(server.Close)
	g.env["URL"] = server.URL + "/s3cr3t"
}

// pagerDuty keeps incidents as the service does: a resolve counts only through the key that triggered.
type pagerDuty struct {
	open  map[[2]string]bool
	pages int
}

func (g *rig) pagerDuty() *pagerDuty {
	pd := &pagerDuty{open: map[[2]string]bool{}}
	g.listen(http.StatusAccepted, func(body []byte) {
		var event struct {
			Key    string `json:"routing_key"`
			Dedup  string `json:"dedup_key"`
			Action string `json:"event_action"`
		}
		if err := json.Unmarshal(body, &event); err != nil {
			g.Error(err)
		}
		switch incident := [2]string{event.Key, event.Dedup}; {
		case event.Action == "resolve" && !pd.open[incident]:
			g.Errorf("a resolve of nothing: %s", body)
		case event.Action == "resolve":
			delete(pd.open, incident)
		case !pd.open[incident]:
			pd.open[incident] = true
			pd.pages++
		}
	})
	return pd
}

func (pd *pagerDuty) expect(t *testing.T, pages, open int) {
	t.Helper()
	if pd.pages != pages || len(pd.open) != open {
		t.Errorf("%d pages and %d open, want %d and %d", pd.pages, len(pd.open), pages, open)
	}
}

func TestPagerDutyHasOneIncidentAReservation(t *testing.T) {
	g := newRig(t)
	pd, n := g.pagerDuty(), g.connected(pager)
	g.flood(n, sinks.Opened, 1, 40)
	g.do(n, scripted("opened 201 1"))
	pd.expect(t, 1, 1)
	other := scripted("opened 202 1")
	other.Related += "-spare"
	g.do(n, other)
	g.flood(n, sinks.Resolved, 2, 40)
	pd.expect(t, 2, 2)
	g.do(n, scripted("resolved 201 2"))
	pd.expect(t, 2, 1)
}

func TestPagerDutyFollowsTheKey(t *testing.T) {
	g := newRig(t)
	pd, renamed := g.pagerDuty(), pager
	renamed.Name = "on-call"
	g.do(g.connected(pager), scripted("opened 1 1"))
	g.do(g.connected(renamed), scripted("resolved 1 2"))
	pd.expect(t, 1, 0)

	g.do(g.connected(pager), scripted("opened 1 3"))
	g.do(g.connected(pager), nil)
	g.env["KEY"] = "s3cr3t-new"
	n := g.connected(pager)
	for _, action := range []string{"resolved 1 4", "tick", "tick"} {
		g.do(n, scripted(action))
	}
	pd.expect(t, 2, 1)
	if strings.Count(g.logs.String(), "stranded") != 1 || !strings.Contains(g.logs.String(), "reservation.machine-type projects/ml-prod/reservations/h100") {
		t.Errorf("the stranded incident is not reported once:\n%s", &g.logs)
	}
}

func TestRoutesWithOneKeyKeepApart(t *testing.T) {
	g := newRig(t)
	pd, second := g.pagerDuty(), pager
	second.Name = "second"
	n := g.connected(pager, second)
	g.do(n, scripted("opened 1 1"))
	g.do(n, scripted("resolved 1 2"))
	pd.expect(t, 2, 0)
}

func TestTestAlert(t *testing.T) {
	g := newRig(t)
	pd := g.pagerDuty()
	if err := g.connected(pager).Test(t.Context(), pager); err != nil {
		t.Error(err)
	}
	pd.expect(t, 1, 0)

	var posted string
	g.listen(http.StatusNotFound, func(body []byte) { posted = string(body) })
	err := g.connected(slack).Test(t.Context(), slack)
	if err == nil || strings.Contains(fmt.Sprint(err), "s3cr3t") || !strings.Contains(posted, "This is a test") {
		t.Errorf("error %v after posting %s", err, posted)
	}
}

func TestFloodReachesSlackAsAFewMessages(t *testing.T) {
	g := newRig(t)
	messages, counted := 0, 0
	g.listen(http.StatusOK, func(body []byte) {
		messages++
		if more := regexp.MustCompile(`(\d+) more`).FindSubmatch(body); more != nil {
			count, _ := strconv.Atoi(string(more[1]))
			counted += count
		}
	})
	n := g.connected(slack)
	g.flood(n, sinks.Opened, 1, 40)
	g.do(n, nil)
	if messages > 8 || messages+counted != 200 {
		t.Errorf("%d messages count %d more", messages, counted)
	}
}
