package function

import (
	"context"
	"fmt"
	"slices"

	"google.golang.org/api/secretmanager/v1"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/source/ocean"
)

// openOcean adds the config's Ocean clusters. No event tells of a change to them, so sweeps find it.
func (s site) openOcean(ctx context.Context, e *estate) (addition, error) {
	oceans := s.config.Ocean
	if len(oceans) == 0 {
		return addition{}, nil
	}
	var projects []string
	for i, o := range oceans {
		if e.scope.Projects != nil && e.scope.Parents == nil && !slices.Contains(e.scope.Projects, o.Project) {
			return addition{}, fmt.Errorf("%s: ocean[%d]: project %s is not in the scope, so %s would never be audited; add it to POOLDRIFT_SCOPE (--scope)", s.settings.Config, i, o.Project, o.ID)
		}
		if slices.ContainsFunc(oceans[:i], func(earlier config.Ocean) bool { return earlier.ID == o.ID }) {
			return addition{}, fmt.Errorf("%s: ocean[%d]: %s is named twice; keep one entry", s.settings.Config, i, o.ID)
		}
		projects = append(projects, o.Project)
	}
	secrets, err := gcp.Client(ctx, s.conn, secretmanager.NewService)
	if err != nil {
		return addition{}, err
	}
	reader := &ocean.Reader{Client: ocean.NewClient(s.settings.Endpoint), Secrets: secrets, Oceans: oceans}
	return addition{family: audit.Ocean, projects: projects, kinds: []audit.Kind{audit.OceanGroups}, read: reader.Read}, nil
}
