package training

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A deployment is one under judgement by one rule.
type deployment struct {
	*audit.TrainingDeployment
	pass *audit.Pass
}

// each makes a rule's check from one that judges a deployment.
func each(check func(deployment)) func(*audit.Pass) {
	return func(p *audit.Pass) {
		for _, d := range p.Inventory.Training.Deployments {
			check(deployment{d, p})
		}
	}
}

// eachLive is [each] for a rule that needs live state, and so has nothing to say about files.
func eachLive(check func(deployment)) func(*audit.Pass) {
	return each(func(d deployment) {
		if d.Live != nil {
			check(d)
		}
	})
}

// report files a finding under the infra project, wherever its resource is.
// The project is part of the id, since deployments in several may share a pool or a level.
func (d deployment) report(f audit.Finding) {
	f.Project = audit.Unnamed
	if audit.IsProjectID(d.InfraProject) {
		f.Project = d.InfraProject
	}
	f.Key = f.Project + " " + f.Key
	advice.Report(d.pass, f)
}

// read returns a source's part, or nil if that does not exist. It reports false if the source is not known.
func (d deployment) read(s audit.Source) (*audit.TrainingPart, bool) {
	if !d.pass.Need(s, "") {
		return nil, false
	}
	parts := d.pass.Inventory.Training.Parts
	if i := slices.IndexFunc(parts, func(p *audit.TrainingPart) bool { return p.Source == s }); i >= 0 {
		return parts[i], true
	}
	return nil, true
}

// part reads the deployment's part of a kind. It reports false if there is none to judge, and skips one that is not known.
func (d deployment) part(kind audit.Kind) (resource string, part *audit.TrainingPart, ok bool) {
	s, ok := d.Source(kind)
	if !ok {
		return "", nil, false
	}
	if part, ok = d.read(s); !ok {
		d.pass.Skip(s.Name, "")
	}
	return s.Name, part, ok
}

// number returns a project's number, or nothing if that is not known.
func (d deployment) number(project string) string {
	if d.pass.Need(audit.Source{Kind: audit.Projects, Project: project}, "") {
		for _, p := range d.pass.Inventory.Projects {
			if p.ID == project {
				return p.Number
			}
		}
	}
	return ""
}

// holds reports whether a policy gives a service account one of the roles, or a custom role, which may do as well.
func holds(policy *audit.TrainingPart, account string, roles []string) bool {
	held := slices.Concat(policy.Grants["serviceAccount:"+account], policy.Grants["allUsers"], policy.Grants["allAuthenticatedUsers"])
	return slices.ContainsFunc(held, func(role string) bool {
		name, predefined := strings.CutPrefix(role, "roles/")
		return !predefined || slices.Contains(roles, name)
	})
}

// grant returns the remedies that add an IAM binding. Without --condition, gcloud prompts or fails on a policy that has conditions.
func grant(account, role string, command ...string) []audit.Remedy {
	return advice.Run("", append(command, "--member", "serviceAccount:"+account, "--role", role, "--condition=None")...)
}
