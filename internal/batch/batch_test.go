package batch

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/internal/panics"
)

func TestRequestsThatArriveDuringABatchShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue[string, int, int]
		count := func(_ context.Context, requests []int, _ func()) (int, error) {
			time.Sleep(time.Second)
			return len(requests), nil
		}
		sizes := make([]int, 5)
		for i, key := range []string{"a", "a", "b", "a", "a"} {
			go func() { sizes[i], _ = q.Do(t.Context(), key, i, count) }()
			synctest.Wait()
		}
		time.Sleep(2 * time.Second)
		synctest.Wait()
		if diff := cmp.Diff([]int{1, 3, 1, 3, 3}, sizes); diff != "" || len(q.waiting) > 0 {
			t.Errorf("%d keys are left; sizes of the batches (-want +got):\n%s", len(q.waiting), diff)
		}
	})
}

func TestACallerThatGivesUpDoesNotCancelItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q Queue[string, int, int]
		hurried, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		ended := make(chan error)
		_, err := q.Do(hurried, "a", 1, func(ctx context.Context, _ []int, _ func()) (int, error) {
			time.Sleep(time.Second)
			ended <- ctx.Err()
			return 0, nil
		})
		if own := <-ended; !errors.Is(err, context.DeadlineExceeded) || own != nil {
			t.Errorf("the caller got %v, and the batch %v", err, own)
		}
	})
}

func TestAReleasedBatchMayWaitForItsOwnKey(t *testing.T) {
	var q Queue[string, int, int]
	var run Runner[int, int]
	run = func(ctx context.Context, requests []int, release func()) (int, error) {
		if requests[0] == 3 {
			return 3, nil
		}
		release()
		return q.Do(ctx, "a", requests[0]+1, run)
	}
	if got, err := q.Do(t.Context(), "a", 1, run); got != 3 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestAPanicFailsOnlyItsBatch(t *testing.T) {
	var q Queue[string, int, int]
	divide := func(_ context.Context, requests []int, _ func()) (int, error) { return 6 / requests[0], nil }
	if _, err := q.Do(t.Context(), "a", 0, divide); !panics.Caused(err) {
		t.Errorf("got %v", err)
	}
	if got, err := q.Do(t.Context(), "a", 2, divide); got != 3 || err != nil {
		t.Errorf("the next batch gave %d, %v", got, err)
	}
}

func TestSplit(t *testing.T) {
	got := slices.Collect(Split([]int{1, 1, 1, 1, 9, 11, 5, 5, 1}, 3, 10, func(n int) int { return n }))
	if diff := cmp.Diff([][]int{{1, 1, 1}, {1, 9}, {11}, {5, 5}, {1}}, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
