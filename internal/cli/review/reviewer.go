package function

import (
	"context"
	"errors"
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/cli/review"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/source/scope"
)

// A Reviewer audits once, for the command line. It needs no credentials until it reads live state.
type Reviewer struct {
	site
	// Progress is told how many targets have been judged, of how many.
	Progress func(done, total int)
}

// NewReviewer reads the config.
func NewReviewer(ctx context.Context, settings Settings) (*Reviewer, error) {
	s, err := newSite(ctx, settings)
	if err != nil {
		return nil, err
	}
	if len(settings.Baselines) > 0 {
		if gaps := s.baselines.Read(ctx, audit.Source{Kind: audit.Baselines}).Gaps; gaps != nil {
			return nil, fmt.Errorf("--baseline: %s", gaps[0].Cause)
		}
	}
	return &Reviewer{site: s}, nil
}

// Files judges files by themselves, and against any baselines.
func (r *Reviewer) Files(ctx context.Context, files *input.Contents, complete bool) *review.Verdict {
	if source := (audit.Source{Kind: audit.Baselines}); len(r.baselines) > 0 {
		reading := r.baselines.Read(ctx, source)
		for i := range reading.Gaps {
			reading.Gaps[i].Transient = false
		}
		files.Declared = reading.Found.Declared
		files.MarkRead(source, reading.Gaps...)
	}
	return review.Files(files, complete, r.config.Rules())
}

// Config returns the config.
func (r *Reviewer) Config() *config.Config { return r.config }

// Scan judges the scope.
func (r *Reviewer) Scan(ctx context.Context) (*review.Verdict, error) {
	if r.settings.Scope == "" {
		return nil, errors.New("name what to scan with --scope or POOLDRIFT_SCOPE: project ids, folders/NUMBER or organizations/NUMBER")
	}
	e, err := r.openEstate(ctx, 0)
	if err != nil {
		return nil, err
	}
	return r.live(e).Scan(ctx), ctx.Err()
}

// Over judges what files would do to live state. Without a scope, it follows shared reservations into any project.
func (r *Reviewer) Over(ctx context.Context, files *input.Contents) (*review.Verdict, error) {
	e, err := r.openEstate(ctx, 0)
	if err != nil {
		return nil, err
	}
	if r.settings.Scope == "" {
		e.surveyor.Scope = scope.Everywhere{Directory: e.scope.Directory}
	}
	return r.live(e).Over(ctx, files), ctx.Err()
}

func (r *Reviewer) live(e *estate) review.Live {
	return review.Live{Surveyor: *e.surveyor, Families: e.families, Progress: r.Progress}
}
