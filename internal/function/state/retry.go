package state

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// conflictTries is generous, because giving up means a redelivery, and those slow the whole subscription.
const conflictTries = 6

// Retry runs a load, change and save again, after a jittered wait, for as long as it loses to another writer.
func Retry(ctx context.Context, update func() error) error {
	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval, wait.Multiplier, wait.RandomizationFactor = 50*time.Millisecond, 2, 1
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := update()
		if err != nil && !errors.Is(err, ErrConflict) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(wait), backoff.WithMaxTries(conflictTries))
	return err
}
