// Package source holds what the live readers have in common. Each API's reader is in a package below it, and package live joins them.
package source

import (
	"cmp"
	"context"
	"fmt"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// A Reading is what reading one source gave.
type Reading struct {
	// Found holds the source's resources, and Count says how many there are.
	Found audit.Inventory
	Count int
	Gaps  []audit.Gap
	// SwitchedOff is set if the gap is that the API is disabled in the source's own project.
	SwitchedOff bool
}

// A Read reads a source. It does not fail: what cannot be read is a gap.
type Read func(context.Context, audit.Source) Reading

// Contained is read with a panic turned into a gap, so that the other sources are still judged.
func (read Read) Contained(ctx context.Context, s audit.Source) (reading Reading) {
	if err := panics.Catch(func() error { reading = read(ctx, s); return nil }); err != nil {
		return Reading{Gaps: []audit.Gap{Bug(s, err)}}
	}
	return reading
}

// A Call reads a source of a kind. A reader offers each under the name that the table of kinds gives it.
type Call func(context.Context, *resource.Kind, audit.Source) Reading

// A Page adds one page of a source to a listing, and returns the token of the next.
type Page func(ctx context.Context, l *Listing, token string) (next string, err error)

// Bug returns the gap that a fault in pooldrift itself leaves.
func Bug(s audit.Source, err error) audit.Gap {
	return audit.Gap{Source: s, Cause: err.Error(), Fix: panics.Advice}
}

// Failure returns the gap that a failed call leaves. grantOn says where the kind's permission is needed.
func Failure(k *resource.Kind, s audit.Source, err error, grantOn string) audit.Gap {
	switch gcp.Classify(err) {
	case gcp.Internal:
		return Bug(s, err)
	case gcp.Transient:
		return Passing(k, s, err)
	case gcp.Disabled:
		return Disabled(k, s, cmp.Or(gcp.DisabledIn(err), s.Project))
	default:
		return audit.Gap{Source: s, Cause: gcp.Cause(err), Fix: fmt.Sprintf("Grant %s on %s.", k.Permission, grantOn)}
	}
}

// Passing returns the gap of a failure that the next read may not meet.
func Passing(k *resource.Kind, s audit.Source, err error) audit.Gap {
	return audit.Gap{Source: s, Cause: gcp.Cause(err), Fix: "Check the service's status and the quota for " + k.Permission + ".", Transient: true}
}

// Disabled returns the gap of an API that is switched off in a project, which may be pooldrift's own.
func Disabled(k *resource.Kind, s audit.Source, project string) audit.Gap {
	return audit.Gap{
		Source: s,
		Cause:  fmt.Sprintf("%s is disabled in project %s", k.Service, project),
		Fix:    fmt.Sprintf("gcloud services enable %s --project %s", k.Service, shellescape.Quote(project)),
	}
}
