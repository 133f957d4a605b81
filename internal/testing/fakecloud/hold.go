package fakecloud

import (
	"net/http"
	"slices"
	"strings"
	"sync"
)

type hold struct {
	substring         string
	reached, released chan struct{}
}

// Hold keeps back the answer to the next call that contains a substring. The call has
// taken effect, and its answer is fixed, when reached is closed. release lets the answer go.
func (c *Cloud) Hold(substring string) (reached <-chan struct{}, release func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	h := &hold{substring, make(chan struct{}), make(chan struct{})}
	c.holds = append(c.holds, h)
	return h.reached, sync.OnceFunc(func() { close(h.released) })
}

// held returns the writer for a call's answer, and uses up the hold that applies to it.
func (c *Cloud) held(call string, w http.ResponseWriter, r *http.Request) http.ResponseWriter {
	i := slices.IndexFunc(c.holds, func(h *hold) bool { return strings.Contains(call, h.substring) })
	if i < 0 {
		return w
	}
	h := c.holds[i]
	c.holds = slices.Delete(c.holds, i, i+1)
	return heldWriter{w, sync.OnceFunc(func() {
		close(h.reached)
		select {
		case <-h.released:
		case <-r.Context().Done():
		}
	})}
}

type heldWriter struct {
	http.ResponseWriter
	wait func()
}

func (w heldWriter) Write(p []byte) (int, error) {
	w.wait()
	return w.ResponseWriter.Write(p)
}
