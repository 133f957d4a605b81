// Package retry holds the one policy for trying again within a request. Callers only say which errors are worth it.
//
// It rides out a blip. An outage is left to Pub/Sub, which delivers the event again.
package retry

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/pooldrift/pooldrift/internal/panics"
)

// A Verdict says what to do about an error.
type Verdict int

const (
	// Stop is for an error that another try cannot cure.
	Stop Verdict = iota
	// Again is for a failure that may pass. The call gets [Tries] tries.
	Again
	// Busy is for a call that lost to another writer. It is tried for about 20 seconds,
	// because the other will finish, and a redelivery slows the whole subscription.
	Busy
)

const (
	Tries     = 3
	busyTries = 22
)

// Do calls until the call succeeds, its verdicts say to give up, or ctx ends. It waits about 0.2 s, 0.6 s and
// from then on 1 s between tries, each with jitter. A call that panics is not tried again, and its error is a [*panics.Error].
func Do[T any](ctx context.Context, judge func(error) Verdict, call func() (T, error)) (T, error) {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier, waits.MaxInterval = 200*time.Millisecond, 3, time.Second
	left := [...]int{Stop: 1, Again: Tries, Busy: busyTries}
	return backoff.Retry(ctx, func() (result T, _ error) {
		err := panics.Catch(func() (err error) {
			result, err = call()
			return err
		})
		if err == nil {
			return result, nil
		}
		verdict := Stop
		if !panics.Caused(err) {
			verdict = judge(err)
		}
		if left[verdict]--; left[verdict] == 0 {
			err = backoff.Permanent(err)
		}
		return result, err
	}, backoff.WithBackOff(waits))
}

// Run is [Do] for a call that has no result.
func Run(ctx context.Context, judge func(error) Verdict, call func() error) error {
	_, err := Do(ctx, judge, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// If returns the judge for a caller whose errors are either transient or final.
func If(transient func(error) bool) func(error) Verdict {
	return func(err error) Verdict {
		if transient(err) {
			return Again
		}
		return Stop
	}
}
