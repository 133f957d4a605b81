package state

import (
	"context"
	"sync"
	"time"
)

// A pacer spaces the writes of each object by Cloud Storage's limit of one a
// second. It remembers only the objects written in the last second.
type pacer struct {
	resting sync.Map // name → chan struct{}, closed when the second is over
}

func (p *pacer) wrote(name string) {
	rested := make(chan struct{})
	p.resting.Store(name, rested)
	time.AfterFunc(time.Second, func() {
		p.resting.CompareAndDelete(name, rested)
		close(rested)
	})
}

func (p *pacer) wait(ctx context.Context, name string) error {
	rested, ok := p.resting.Load(name)
	if !ok {
		return nil
	}
	select {
	case <-rested.(chan struct{}):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
