package scope

import (
	"context"
	"errors"

	"github.com/pooldrift/pooldrift/audit"
)

// Everywhere is a scope that holds any project, and so cannot be listed.
type Everywhere struct{ Directory *Directory }

// Find returns the id of a project given by id or number.
func (e Everywhere) Find(ctx context.Context, project string) (string, error) {
	if !audit.IsProjectNumber(project) {
		return project, nil
	}
	p, err := e.Directory.Project(ctx, project)
	return p.ID, err
}

// List fails.
func (Everywhere) List(context.Context) ([]Project, error) {
	return nil, errors.New("a reservation is shared with the whole organisation, and no --scope says where to look for its users")
}
