package gcp

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	callTimeout = 20 * time.Second
	callTries   = 3
)

// Call makes an API call, with a deadline for each try, and tries again with jittered backoff while it fails transiently.
func Call[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval, wait.Multiplier = 200*time.Millisecond, 3
	return backoff.Retry(ctx, func() (T, error) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		reply, err := call(ctx)
		if err != nil && Classify(err) != Transient {
			err = backoff.Permanent(err)
		}
		return reply, err
	}, backoff.WithBackOff(wait), backoff.WithMaxTries(callTries))
}

// Pages fetches every page of a list, each by [Call]. page returns the token of the next one.
func Pages(ctx context.Context, page func(ctx context.Context, token string) (next string, err error)) error {
	for token := ""; ; {
		next, err := Call(ctx, func(ctx context.Context) (string, error) { return page(ctx, token) })
		if err != nil || next == "" {
			return err
		}
		token = next
	}
}
