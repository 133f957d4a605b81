package input

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/panics"
)

// An UnrelatedError refuses a file that shows no sign of being meant for pooldrift. Only a file that was named fails by it.
type UnrelatedError struct{ Cause error }

func (e UnrelatedError) Error() string { return e.Cause.Error() }

// IsUnrelated reports whether an error is an [UnrelatedError].
func IsUnrelated(err error) bool { return errors.As(err, new(UnrelatedError)) }

// InFile puts a file's name in front of an error, unless it starts with that.
func InFile(file string, err error) error {
	if strings.HasPrefix(err.Error(), file) {
		return err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// Unreadable records a file that could not be read, which is reported as lost coverage.
func (c *Contents) Unreadable(file string, err error) {
	gap := audit.Gap{Source: audit.Source{Kind: audit.Files, Project: audit.Unnamed, Name: file}, Cause: InFile(file, err).Error(), Fix: "Correct the file, or leave it out of the check."}
	if panics.Caused(err) {
		gap.Fix = panics.Advice
	}
	c.MarkRead(gap.Source, gap)
	c.Locate(file, "", Place{File: file})
}

// HasUnreadable reports whether some file could not be read.
func (c *Contents) HasUnreadable() bool {
	for s := range c.Read {
		if s.Kind == audit.Files {
			return true
		}
	}
	return false
}
