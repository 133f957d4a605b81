package function

import (
	"context"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// An addition is something that is audited only if the config names it. The zero value adds nothing.
type addition struct {
	// projects have a target of the family.
	family   audit.Family
	projects []string
	// read reads the sources of these kinds.
	kinds []audit.Kind
	read  func(context.Context, audit.Source) survey.Reading
	// route, if it is set, turns an event of the family into work for the targets that it concerns, which may be in other projects.
	route func(trigger.Work) []trigger.Work
}

// read reads a source with the addition that knows its kind, or else from the core APIs.
func (e *estate) read(ctx context.Context, s audit.Source) survey.Reading {
	for _, a := range e.additions {
		if slices.Contains(a.kinds, s.Kind) {
			return a.read(ctx, s)
		}
	}
	return e.core.Read(ctx, s)
}

// families returns the families that a project has targets in.
func (e *estate) families(project string) []audit.Family {
	families := []audit.Family{audit.GKE, audit.OnPrem}
	for _, a := range e.additions {
		if slices.Contains(a.projects, project) {
			families = append(families, a.family)
		}
	}
	return families
}

// route returns the work that an event comes to.
func (e *estate) route(work trigger.Work) []trigger.Work {
	for _, a := range e.additions {
		if a.route != nil && a.family == work.Family && !work.Logged.IsZero() {
			return a.route(work)
		}
	}
	return []trigger.Work{work}
}
