package retry

import (
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pooldrift/pooldrift/internal/panics"
)

func TestEachVerdictGetsItsTries(t *testing.T) {
	for _, tc := range []struct {
		verdict     Verdict
		tries       int
		least, most time.Duration
	}{{Stop, 1, 0, 0}, {Again, 3, 400 * time.Millisecond, 1200 * time.Millisecond}, {Busy, 22, 9 * time.Second, 30 * time.Second}} {
		synctest.Test(t, func(t *testing.T) {
			tries, start := 0, time.Now()
			err := Run(t.Context(), func(error) Verdict { return tc.verdict }, func() error { tries++; return io.EOF })
			if waited := time.Since(start); !errors.Is(err, io.EOF) || tries != tc.tries || waited < tc.least || waited > tc.most {
				t.Errorf("verdict %d: %v after %d tries and %v", tc.verdict, err, tries, waited)
			}
		})
	}
}

func TestWaitingForAnotherWriterUsesUpNoTries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		verdicts, tries := []Verdict{Again, Busy, Busy, Busy, Again}, 0
		got, err := Do(t.Context(), func(error) Verdict { return verdicts[tries-1] }, func() (int, error) {
			if tries++; tries <= len(verdicts) {
				return 0, io.EOF
			}
			return tries, nil
		})
		if got != 6 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	})
}

func TestAPanicIsNotTriedAgain(t *testing.T) {
	tries := 0
	err := Run(t.Context(), func(error) Verdict { return Again }, func() error { tries++; panic("bug") })
	if !panics.Caused(err) || tries != 1 {
		t.Errorf("%v after %d tries", err, tries)
	}
}
