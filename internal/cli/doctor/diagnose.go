package function

import (
	"context"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/cli/doctor"
	"github.com/pooldrift/pooldrift/internal/source/live"
)

// Doctor tries what the functions need, on the named projects and a sample of the others.
func (a *App) Doctor(ctx context.Context, sample int, testAlerts bool) []doctor.Result {
	scope, projects := doctor.Scope(ctx, a.scope, sample)
	var probes []doctor.Probe
	for _, project := range projects {
		sources := []audit.Source{{Kind: audit.Projects, Project: project}, {Kind: audit.Commitments, Project: project}, {Kind: audit.InstanceGroups, Project: project}}
		for _, family := range []audit.Family{audit.GKE, audit.OnPrem} {
			sources = append(sources, audit.Target{Project: project, Family: family}.Sources()...)
		}
		for _, s := range sources {
			probes = append(probes, doctor.Read(a.surveyor.Read, s))
		}
		probes = append(probes, doctor.Permissions(a.resourceManager, project, live.Permissions()))
	}
	probes = slices.Concat(probes, []doctor.Probe{doctor.Store(a.store)}, a.outlets)
	for _, added := range a.additions {
		for _, project := range added.projects {
			probes = append(probes, doctor.Target(a.surveyor, audit.Target{Project: project, Family: added.family}))
		}
	}
	if len(a.baselines) > 0 {
		probes = append(probes, doctor.Read(a.baselines.Read, audit.Source{Kind: audit.Baselines}))
	}
	for _, route := range a.config.Routes {
		probes = append(probes, doctor.Route(route, testAlerts))
	}
	results := []doctor.Result{scope}
	if a.settings.Config != "" {
		results = append(results, doctor.Result{Subject: "config", Detail: a.settings.Config + " is valid"})
	}
	return append(results, doctor.Run(ctx, probes)...)
}
