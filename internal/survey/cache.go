package survey

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/pooldrift/pooldrift/internal/source/scope"
)

// keepListing is how long a scope that was too large to search is taken to stay so.
const keepListing = time.Hour

// CacheLarge returns a scope that is seldom listed again once it is too large to search for consumers.
// A survey then wants only its size, and each listing takes two of Resource Manager's few calls a folder.
func CacheLarge(s Scope) Scope { return &cachedScope{Scope: s} }

type cachedScope struct {
	Scope
	large atomic.Pointer[listing]
}

type listing struct {
	projects []scope.Project
	made     time.Time
}

func (s *cachedScope) List(ctx context.Context) ([]scope.Project, error) {
	if l := s.large.Load(); l != nil && time.Since(l.made) < keepListing {
		return l.projects, nil
	}
	projects, err := s.Scope.List(ctx)
	if err == nil && len(projects) > searchLimit {
		s.large.Store(&listing{projects, time.Now()})
	}
	return projects, err
}
