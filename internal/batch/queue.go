// Package batch groups work: requests that wait for the same thing, and items that go in one API request.
package batch

import (
	"context"
	"sync"

	"github.com/pooldrift/pooldrift/internal/panics"
)

// A Queue runs one batch at a time for each key. Requests that arrive while a batch runs share the next,
// since the one under way has already read its input. The zero value is ready to use.
type Queue[K comparable, Request, Result any] struct {
	mu sync.Mutex
	// waiting has a key while a batch runs for it. The value is the next batch, or nil.
	waiting map[K]*batch[Request, Result]
}

// A Runner serves a batch. It may call release to let the key's next batch start before it returns.
type Runner[Request, Result any] func(ctx context.Context, requests []Request, release func()) (Result, error)

type batch[Request, Result any] struct {
	requests []Request
	start    func()
	done     chan struct{}
	result   Result
	err      error
}

// Do adds a request to a batch that starts after now, and returns that batch's result. The runner and the context are those
// of the batch's first request, without its cancellation: a caller that gives up stops no other. A panic fails only its batch.
func (q *Queue[K, Request, Result]) Do(ctx context.Context, key K, request Request, run Runner[Request, Result]) (result Result, _ error) {
	q.mu.Lock()
	b, busy := q.waiting[key]
	if b == nil {
		b = &batch[Request, Result]{done: make(chan struct{})}
		b.start = func() { q.serve(context.WithoutCancel(ctx), key, b, run) }
		if q.waiting == nil {
			q.waiting = map[K]*batch[Request, Result]{}
		}
		q.waiting[key] = b
	}
	b.requests = append(b.requests, request)
	q.mu.Unlock()
	if !busy {
		go q.next(key)
	}
	select {
	case <-b.done:
		return b.result, b.err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// next starts the batch that waits for a key, or else forgets the key.
func (q *Queue[K, Request, Result]) next(key K) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if b := q.waiting[key]; b == nil {
		delete(q.waiting, key)
	} else {
		q.waiting[key] = nil
		go b.start()
	}
}

func (q *Queue[K, Request, Result]) serve(ctx context.Context, key K, b *batch[Request, Result], run Runner[Request, Result]) {
	release := sync.OnceFunc(func() { q.next(key) })
	b.err = panics.Catch(func() (err error) {
		b.result, err = run(ctx, b.requests, release)
		return err
	})
	release()
	close(b.done)
}
