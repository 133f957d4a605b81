package function

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/api/cloudresourcemanager/v3"

	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/source/live"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// An estate is what is audited, and the clients that read it.
type estate struct {
	resourceManager *cloudresourcemanager.Service
	scope           *scope.Scope
	surveyor        *survey.Surveyor
	core            *live.Reader
	additions       []addition
}

// openEstate makes the clients, and calls no API. Without a scope setting, the scope is empty.
func (s site) openEstate(ctx context.Context, patience time.Duration) (e *estate, err error) {
	e = &estate{scope: new(scope.Scope)}
	if s.settings.Scope != "" {
		if e.scope.Roots, err = scope.Parse(s.settings.Scope); err != nil {
			return nil, fmt.Errorf("POOLDRIFT_SCOPE (--scope): %w", err)
		}
	}
	if e.resourceManager, err = gcp.Client(ctx, s.conn, cloudresourcemanager.NewService); err != nil {
		return nil, err
	}
	e.scope.Directory = scope.NewDirectory(e.resourceManager)
	if e.core, err = live.NewReader(ctx, s.conn, e.scope.Directory); err != nil {
		return nil, err
	}
	for _, open := range []func(context.Context, *estate) (addition, error){s.openOcean, s.openTraining, s.openBaselines} {
		a, err := open(ctx, e)
		if err != nil {
			return nil, err
		}
		e.additions = append(e.additions, a)
	}
	e.surveyor = &survey.Surveyor{Read: e.read, Scope: survey.Sparing(e.scope), Rules: s.config.Rules(), Patience: patience}
	return e, nil
}
