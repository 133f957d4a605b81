package state

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"cloud.google.com/go/storage"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/iterator"

	"github.com/pooldrift/pooldrift/internal/gcp/retry"
)

// requestTimeout is for all the tries of one request. A route's lease counts on it.
const requestTimeout = 15 * time.Second

type bucket struct {
	handle *storage.BucketHandle
	name   string
	prefix string // empty, or ends with a slash
	pace   pacer
}

// NewBucket returns a store under a prefix of a Cloud Storage bucket.
func NewBucket(client *storage.Client, name, prefix string) Store {
	if prefix = strings.Trim(prefix, "/"); prefix != "" {
		prefix += "/"
	}
	// The client would retry reads without bound, and unbuffered writes not at all.
	handle := client.Bucket(name).Retryer(storage.WithPolicy(storage.RetryNever))
	return &bucket{handle: handle, name: name, prefix: prefix}
}

func (b *bucket) Locate(name string) string { return "gs://" + b.name + "/" + b.prefix + name }

func (b *bucket) Load(ctx context.Context, name string) ([]byte, Generation, error) {
	if err := checkName(name); err != nil {
		return nil, 0, err
	}
	stored, err := request(ctx, func(ctx context.Context) (version, error) {
		r, err := b.handle.Object(b.prefix + name).NewReader(ctx)
		if err != nil {
			return version{}, err
		}
		defer r.Close()
		data, err := io.ReadAll(r)
		return version{data, Generation(r.Attrs.Generation)}, err
	})
	if errors.Is(err, storage.ErrObjectNotExist) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, b.explain("loading", name, err)
	}
	return stored.data, stored.generation, nil
}

func (b *bucket) Save(ctx context.Context, name string, data []byte, loaded Generation) (Generation, error) {
	if err := checkName(name); err != nil {
		return 0, err
	}
	if err := b.pace.wait(ctx, name); err != nil {
		return 0, b.explain("saving", name, err)
	}
	object := b.handle.Object(b.prefix + name).If(storage.Conditions{GenerationMatch: int64(loaded), DoesNotExist: loaded == 0})
	saved, err := request(ctx, func(ctx context.Context) (Generation, error) {
		w := object.NewWriter(ctx)
		w.ChunkSize = 0 // one request, and no 16 MiB buffer
		w.ContentType = "application/json"
		_, writeErr := w.Write(data)
		if err := w.Close(); err != nil {
			return 0, err
		}
		return Generation(w.Attrs().Generation), writeErr
	})
	if httpStatus(err) == http.StatusPreconditionFailed {
		return 0, ErrConflict
	}
	if err != nil {
		return 0, b.explain("saving", name, err)
	}
	b.pace.wrote(name)
	return saved, nil
}

func (b *bucket) List(ctx context.Context, folder string) ([]string, error) {
	if err := checkName(folder); err != nil {
		return nil, err
	}
	query := &storage.Query{Prefix: b.prefix + folder + "/"}
	if err := query.SetAttrSelection([]string{"Name"}); err != nil {
		return nil, err
	}
	names, err := request(ctx, func(ctx context.Context) (names []string, _ error) {
		for objects := b.handle.Objects(ctx, query); ; {
			object, err := objects.Next()
			if errors.Is(err, iterator.Done) {
				return names, nil
			}
			if err != nil {
				return nil, err
			}
			// This leaves out the placeholders that the console makes for folders.
			if name := strings.TrimPrefix(object.Name, b.prefix); checkName(name) == nil {
				names = append(names, name)
			}
		}
	})
	if err != nil {
		return nil, b.explain("listing", folder, err)
	}
	return names, nil
}

func (b *bucket) explain(doing, name string, err error) error {
	var advice string
	switch status := httpStatus(err); {
	case status == http.StatusNotFound || errors.Is(err, storage.ErrBucketNotExist):
		advice = fmt.Sprintf(" (the bucket does not exist: check its name, or run `gcloud storage buckets create gs://%s`)", b.name)
	case status == http.StatusForbidden:
		advice = " (this needs roles/storage.objectUser on the bucket)"
	}
	return fmt.Errorf("%s %s%s: %w", doing, b.Locate(name), advice, err)
}

func httpStatus(err error) int {
	if answer, ok := errors.AsType[*googleapi.Error](err); ok {
		return answer.Code
	}
	return 0
}

func request[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return retry.Do(ctx, judge, func() (T, error) { return call(ctx) })
}

func judge(err error) retry.Verdict {
	switch {
	case httpStatus(err) == http.StatusTooManyRequests: // Another instance wrote the object within the last second.
		return retry.Busy
	case storage.ShouldRetry(err):
		return retry.Again
	}
	return retry.Stop
}
