package state

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"cloud.google.com/go/storage"
	"github.com/fsouza/fake-gcs-server/fakestorage"

	"github.com/pooldrift/pooldrift/internal/gcp"
)

// A storageServer holds the bucket "state". It answers its next requests with the statuses in failures.
type storageServer struct {
	client   *storage.Client
	requests atomic.Int32
	failures chan int
}

func startStorage(t *testing.T) *storageServer {
	fake, err := fakestorage.NewServerWithOptions(fakestorage.Options{Scheme: "http", Host: "127.0.0.1"})
	must(t, err)
	t.Cleanup(fake.Stop)
	fake.CreateBucketWithOpts(fakestorage.CreateBucketOpts{Name: "state"})
	s := &storageServer{failures: make(chan int, 8)}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		select {
		case status := <-s.failures:
			w.WriteHeader(status)
		default:
			http.StripPrefix("/storage.googleapis.com", fake.HTTPHandler()).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(front.Close)
	connection, err := gcp.Connect(front.URL)
	must(t, err)
	s.client, err = connection.Storage(t.Context())
	must(t, err)
	return s
}

func TestBucketRequests(t *testing.T) {
	for name, failures := range map[string][]int{"healthy": nil, "throttled": {429, 503}} {
		t.Run(name, func(t *testing.T) {
			server := startStorage(t)
			s := NewBucket(server.client, "state", "")
			for _, call := range []func(){func() { save(t, s, "a", "one", 0) }, func() { load(t, s, "a", "one") }} {
				for _, status := range failures {
					server.failures <- status
				}
				call()
				if got, want := int(server.requests.Swap(0)), len(failures)+1; got != want {
					t.Errorf("%d requests, want %d", got, want)
				}
			}
		})
	}
}

func TestBucketErrorsSayWhatToTry(t *testing.T) {
	server := startStorage(t)
	_, err := NewBucket(server.client, "typo", "p").Save(t.Context(), "a", []byte("{}"), 0)
	if err == nil || !strings.Contains(err.Error(), "gs://typo/p/a (the bucket does not exist") {
		t.Errorf("missing bucket: %v", err)
	}
	server.failures <- http.StatusForbidden
	_, _, err = NewBucket(server.client, "state", "").Load(t.Context(), "a")
	if err == nil || !strings.Contains(err.Error(), "roles/storage.objectUser") {
		t.Errorf("denied: %v", err)
	}
}

func TestPacer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var p pacer
		start := time.Now()
		p.wrote("a")
		must(t, p.wait(t.Context(), "b"))
		hurried, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := p.wait(hurried, "a"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("past the deadline: %v", err)
		}
		must(t, p.wait(t.Context(), "a"))
		if waited := time.Since(start); waited != time.Second {
			t.Errorf("waited %v", waited)
		}
		if _, ok := p.resting.Load("a"); ok {
			t.Error("the write is still remembered")
		}
	})
}
