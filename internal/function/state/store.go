// Package state stores small objects with conditional writes, in Cloud Storage or in a directory.
package state

import (
	"context"
	"errors"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
)

// ErrConflict means that an object was written by someone else since it was loaded.
var ErrConflict = errors.New("the object changed since it was loaded")

// A Generation identifies one write of an object. Zero stands for an object that does not exist.
type Generation int64

// A Store holds objects under slash-separated names. It is safe across goroutines and processes.
type Store interface {
	// Load returns an object and its generation, or nil and zero if there is none.
	Load(ctx context.Context, name string) ([]byte, Generation, error)
	// Save writes an object if it is still at the loaded generation, and fails with [ErrConflict] if not.
	// Every write makes a new generation, even of the same bytes.
	Save(ctx context.Context, name string, data []byte, loaded Generation) (Generation, error)
	// List returns the names of the objects in a folder and below, such as "targets".
	List(ctx context.Context, folder string) ([]string, error)
	// Locate returns where a person finds the object: a gs:// address or a path.
	Locate(name string) string
}

// Retry runs a load, change and save again for as long as it loses to another writer.
func Retry(ctx context.Context, update func() error) error {
	return retry.Run(ctx, func(err error) retry.Verdict {
		if errors.Is(err, ErrConflict) {
			return retry.Busy
		}
		return retry.Stop
	}, update)
}
