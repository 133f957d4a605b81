package gcp

import (
	"context"
	"time"

	"github.com/googleapis/gax-go/v2"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
)

// callTimeout bounds one try of an API call.
const callTimeout = 20 * time.Second

// Call makes an API call, with a deadline for each try, and tries again while it fails transiently.
func Call[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	return retry.Do(ctx, retry.If(IsTransient), func() (T, error) {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		return call(ctx)
	})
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

// OneTry turns off a client's own retries, which would go on until the deadline.
var OneTry = gax.WithRetry(func() gax.Retryer { return nil })
