// Package scope decides which projects are audited.
package scope

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

// Roots are the projects, folders and organisations that a user named.
type Roots struct {
	Projects []string
	// Parents are "folders/N" and "organizations/N".
	Parents []string
}

// Parse reads a comma-separated list of project ids, folders/N and organizations/N.
func Parse(list string) (Roots, error) {
	var roots Roots
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimPrefix(strings.TrimSpace(item), "projects/")
		switch {
		case item == "":
		case audit.IsProjectID(item):
			roots.Projects = append(roots.Projects, item)
		case isParent(item):
			roots.Parents = append(roots.Parents, item)
		default:
			return Roots{}, fmt.Errorf("%q is not a project id, folders/NUMBER or organizations/NUMBER", item)
		}
	}
	if roots.Projects == nil && roots.Parents == nil {
		return Roots{}, errors.New("name what to audit: project ids, folders/NUMBER or organizations/NUMBER, separated by commas")
	}
	return roots, nil
}

func isParent(name string) bool {
	kind, number, _ := strings.Cut(name, "/")
	return (kind == "folders" || kind == "organizations") && audit.IsProjectNumber(number)
}

// A Scope is a set of roots and every project below them.
type Scope struct {
	Roots
	*Directory
}

// ErrHidden means that Resource Manager refuses to say where a project is. As
// the auditor's role is granted on the scope, such a project is normally outside it.
var ErrHidden = errors.New("the project cannot be looked up")

// Find returns the id of a project, given by id or number, if it is in scope, and nothing if it is not.
func (s *Scope) Find(ctx context.Context, project string) (string, error) {
	if slices.Contains(s.Projects, project) {
		return project, nil
	}
	if s.Parents == nil && !audit.IsProjectNumber(project) {
		return "", nil
	}
	return s.admit(ctx, project, s.lookUp)
}

// Left reports whether Resource Manager, asked afresh, says that the project has been deleted or is now outside the scope.
func (s *Scope) Left(ctx context.Context, project string) (bool, error) {
	if s.Parents == nil && !slices.Contains(s.Projects, project) {
		return true, nil
	}
	id, err := s.admit(ctx, project, s.fetch)
	return id == "" && err == nil, err
}

// admit climbs from a project towards the roots, and gives Find's answer.
func (s *Scope) admit(ctx context.Context, asked string, lookUp func(context.Context, string) (Project, error)) (string, error) {
	p, err := lookUp(ctx, "projects/"+asked)
	id := p.ID
	for err == nil {
		switch {
		case p.Deleted:
			return "", nil
		case slices.Contains(s.Projects, id) || slices.Contains(s.Parents, p.Parent):
			return id, nil
		case s.Parents == nil || !strings.HasPrefix(p.Parent, "folders/"):
			return "", nil
		}
		p, err = lookUp(ctx, p.Parent)
	}
	if class := gcp.Classify(err); class == gcp.Refused || class == gcp.NotFound {
		return "", fmt.Errorf("project %s: %w: %s", asked, ErrHidden, gcp.Cause(err))
	}
	return "", fmt.Errorf("looking up project %s: %w", asked, err)
}

// List returns the projects in scope, sorted. One that was named directly has only its ID.
// With an error it still returns those that it found. The error is transient if a retry could find more.
func (s *Scope) List(ctx context.Context) ([]Project, error) {
	found := map[string]Project{}
	for _, id := range s.Projects {
		found[id] = Project{ID: id}
	}
	var mu sync.Mutex
	var passing, lasting []error
	for level := s.Parents; len(level) > 0; {
		var below []string
		var group errgroup.Group
		group.SetLimit(8)
		for _, parent := range level {
			group.Go(func() error {
				projects, folders, err := s.children(ctx, parent)
				mu.Lock()
				defer mu.Unlock()
				if gcp.IsTransient(err) {
					passing = append(passing, fmt.Errorf("listing %s: %w", parent, err))
				} else if err != nil {
					lasting = append(lasting, fmt.Errorf("listing %s (needs resourcemanager.projects.list and resourcemanager.folders.list): %w", parent, err))
				}
				for _, p := range projects {
					found[p.ID] = p
				}
				below = append(below, folders...)
				return nil
			})
		}
		_ = group.Wait() // Failures are collected above, so that one folder stops no other.
		// A root that lies below another has been listed already.
		level = slices.DeleteFunc(below, func(folder string) bool { return slices.Contains(s.Parents, folder) })
	}
	failures := lasting
	if len(passing) > 0 {
		failures = passing
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Project) int { return strings.Compare(a.ID, b.ID) }), errors.Join(failures...)
}
