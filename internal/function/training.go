package function

import (
	"context"
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/source/training"
)

// openTraining makes clients only if the config names a deployment. Its route is needed either way, to drop the events that concern none.
func (s site) openTraining(ctx context.Context, e *estate) (addition, error) {
	deployments := s.config.Training
	a := addition{family: audit.Training, route: func(work trigger.Work) []trigger.Work { return training.Route(deployments, work) }}
	if len(deployments) == 0 {
		return a, nil
	}
	for i, d := range deployments {
		if roots := e.scope.Roots; roots.Projects != nil && roots.Parents == nil && !slices.Contains(roots.Projects, d.InfraProject) {
			return a, fmt.Errorf("%s: training[%d].infra_project: %s is not in scope, so it would never be audited; add it to POOLDRIFT_SCOPE (--scope)", s.settings.Config, i, d.InfraProject)
		}
		a.projects = append(a.projects, d.InfraProject)
	}
	reader, err := training.NewReader(ctx, s.conn, deployments)
	a.kinds, a.read = training.Kinds(), reader.Read
	return a, err
}
