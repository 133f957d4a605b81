package panics

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"testing"
)

func TestCatch(t *testing.T) {
	if err := Catch(func() error { return io.EOF }); !errors.Is(err, io.EOF) || Caused(err) {
		t.Errorf("an ordinary error became %v", err)
	}
	var none []int
	err := Catch(func() error { return fmt.Errorf("%d", none[1]) })
	if !Caused(fmt.Errorf("wrapped: %w", err)) || !regexp.MustCompile(`^internal error: .*index out of range.*\(in panics/panics_test.go:\d+, called by`).MatchString(err.Error()) {
		t.Errorf("a panic became %v", err)
	}
}
