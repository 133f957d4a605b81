// Package panics turns a panic into an error, so that a bug in one reader, rule or sink stops nothing else.
package panics

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"strings"
)

// An Error is a panic that was caught.
type Error struct {
	value string
	// calls are the innermost calls, which is enough for a bug report and fits in a finding.
	calls []string
}

func (e *Error) Error() string {
	return fmt.Sprintf("internal error: %.300s (in %s)", e.value, strings.Join(e.calls, ", called by "))
}

// Advice is the fix for a finding that a panic caused.
const Advice = "This is a bug in pooldrift. Report it, with this message."

// Catch returns do's error or, if do panics, an [*Error].
func Catch(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Error{fmt.Sprint(value), innermostCalls()}
		}
	}()
	return do()
}

// Caused reports whether an error is, or wraps, a panic.
func Caused(err error) bool { return errors.As(err, new(*Error)) }

func innermostCalls() (calls []string) {
	const ownFrames, shown = 3, 3
	stack := make([]uintptr, 16)
	frames := runtime.CallersFrames(stack[:runtime.Callers(ownFrames, stack)])
	for more := true; more && len(calls) < shown; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			calls = append(calls, fmt.Sprintf("%s/%s:%d", path.Base(path.Dir(frame.File)), path.Base(frame.File), frame.Line))
		}
	}
	return calls
}
