package gcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"cloud.google.com/go/storage"
)

// ReadFile returns the content of a path or of gs://BUCKET/OBJECT. It stops one byte past the limit, for the caller to refuse.
func (c *Connection) ReadFile(ctx context.Context, location string, limit int64) ([]byte, error) {
	read := func(r io.ReadCloser, err error) ([]byte, error) {
		if err != nil {
			return nil, err
		}
		defer r.Close()
		return io.ReadAll(io.LimitReader(r, limit+1))
	}
	if !strings.HasPrefix(location, "gs://") {
		return read(os.Open(location))
	}
	return inBucket(ctx, c, location, func(ctx context.Context, object *storage.ObjectHandle) ([]byte, error) {
		return read(object.NewReader(ctx))
	})
}

// A Stamp differs between any two contents that a file has had.
type Stamp struct {
	Modified         time.Time
	Size, Generation int64
}

// StatFile returns the stamp of a path or of gs://BUCKET/OBJECT. For one that does not exist, the error is [fs.ErrNotExist].
func (c *Connection) StatFile(ctx context.Context, location string) (Stamp, error) {
	if !strings.HasPrefix(location, "gs://") {
		info, err := os.Stat(location)
		if err != nil {
			return Stamp{}, err
		}
		return Stamp{Modified: info.ModTime().UTC(), Size: info.Size()}, nil
	}
	return inBucket(ctx, c, location, func(ctx context.Context, object *storage.ObjectHandle) (Stamp, error) {
		attrs, err := object.Attrs(ctx)
		if err != nil {
			return Stamp{}, err
		}
		return Stamp{attrs.Updated.UTC(), attrs.Size, attrs.Generation}, nil
	})
}

func inBucket[T any](ctx context.Context, c *Connection, location string, do func(context.Context, *storage.ObjectHandle) (T, error)) (result T, err error) {
	client, err := c.files()
	if err != nil {
		return result, err
	}
	bucket, name, _ := strings.Cut(strings.TrimPrefix(location, "gs://"), "/")
	object := client.Bucket(bucket).Object(name).Retryer(storage.WithPolicy(storage.RetryNever))
	result, err = Call(ctx, func(ctx context.Context) (T, error) { return do(ctx, object) })
	if errors.Is(err, storage.ErrObjectNotExist) {
		err = fs.ErrNotExist
	}
	if err != nil {
		err = fmt.Errorf("reading %s: %w", location, err)
	}
	return result, err
}
