// Package training reads what training deployments depend on from Google's APIs, and finds those that a change concerns.
package training

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"google.golang.org/api/accesscontextmanager/v1"
	"google.golang.org/api/artifactregistry/v1"
	"google.golang.org/api/cloudbuild/v1"
	"google.golang.org/api/cloudresourcemanager/v3"
	"google.golang.org/api/gkehub/v1"
	"google.golang.org/api/googleapi"
	"google.golang.org/api/iam/v1"
	"google.golang.org/api/storage/v1"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// A Reader reads the sources of [Kinds]. It is safe for concurrent use.
type Reader struct {
	deployments []*audit.TrainingDeployment

	build    *cloudbuild.Service
	projects *cloudresourcemanager.Service
	hub      *gkehub.Service
	access   *accesscontextmanager.Service
	storage  *storage.Service
	registry *artifactregistry.Service
	iam      *iam.Service
}

// NewReader makes the clients. It calls no API.
func NewReader(ctx context.Context, conn *gcp.Connection, deployments []*audit.TrainingDeployment) (*Reader, error) {
	r := &Reader{deployments: deployments}
	var errs [7]error
	r.build, errs[0] = gcp.Client(ctx, conn, cloudbuild.NewService)
	r.projects, errs[1] = gcp.Client(ctx, conn, cloudresourcemanager.NewService)
	r.hub, errs[2] = gcp.Client(ctx, conn, gkehub.NewService)
	r.access, errs[3] = gcp.Client(ctx, conn, accesscontextmanager.NewService)
	r.storage, errs[4] = gcp.Client(ctx, conn, storage.NewService)
	r.registry, errs[5] = gcp.Client(ctx, conn, artifactregistry.NewService)
	r.iam, errs[6] = gcp.Client(ctx, conn, iam.NewService)
	return r, errors.Join(errs[:]...)
}

// An api says how to read one kind of source.
type api struct {
	permission string
	// get takes a relative resource name.
	get func(r *Reader, ctx context.Context, name string) (audit.TrainingPart, error)
}

var apis = map[audit.Kind]api{
	audit.WorkerPools:      {"cloudbuild.workerpools.get", (*Reader).workerPool},
	audit.ProjectGrants:    {"resourcemanager.projects.getIamPolicy", (*Reader).projectGrants},
	audit.FleetScopes:      {"gkehub.scopes.get", (*Reader).fleetScope},
	audit.AccessLevels:     {"accesscontextmanager.accessLevels.get", (*Reader).accessLevel},
	audit.Buckets:          {"storage.buckets.get", (*Reader).bucket},
	audit.Repositories:     {"artifactregistry.repositories.get", (*Reader).repository},
	audit.RepositoryGrants: {"artifactregistry.repositories.getIamPolicy", (*Reader).repositoryGrants},
	audit.ServiceAccounts:  {"iam.serviceAccounts.get", (*Reader).serviceAccount},
}

// Kinds returns the kinds that a [Reader] reads.
func Kinds() []audit.Kind { return append(slices.Sorted(maps.Keys(apis)), audit.TrainingDeployments) }

// Permissions returns, sorted, the permissions that reading needs on a deployment's projects. An access level is in none.
func Permissions() []string {
	permissions := []string{"resourcemanager.projects.get"}
	for kind, a := range apis {
		if kind != audit.AccessLevels {
			permissions = append(permissions, a.permission)
		}
	}
	slices.Sort(permissions)
	return permissions
}

// fullName also keeps out of URLs what stored state might hold, since that names sources too.
var fullName = regexp.MustCompile(`^//([a-z]+\.googleapis\.com)/(\w+(?:/\w[\w.:@-]*)+)$`)

// Read reads a source.
func (r *Reader) Read(ctx context.Context, s audit.Source) (reading survey.Reading) {
	found := &reading.Found.Training
	if s.Kind == audit.TrainingDeployments {
		found.Deployments = slices.DeleteFunc(slices.Clone(r.deployments), func(d *audit.TrainingDeployment) bool { return d.InfraProject != s.Project })
		reading.Count = len(found.Deployments)
		return reading
	}
	name := fullName.FindStringSubmatch(s.Name)
	if name == nil {
		return survey.Reading{Gaps: []audit.Gap{{Source: s, Cause: "the name is malformed", Fix: "Correct it under training in the config file."}}}
	}
	part, err := gcp.Call(ctx, func(ctx context.Context) (audit.TrainingPart, error) { return apis[s.Kind].get(r, ctx, name[2]) })
	switch {
	case err == nil:
		part.Source = s
		found.Parts, reading.Count = []*audit.TrainingPart{&part}, 1
	case !absent(s, err):
		reading.Gaps = []audit.Gap{gap(s, name[1], err)}
	}
	return reading
}

// absent reports whether an error proves that the source's resource does not exist. A 404 without
// the API's own message comes from something in front of it, and one for a policy says nothing of who is in it.
func absent(s audit.Source, err error) bool {
	reply, ok := errors.AsType[*googleapi.Error](err)
	return ok && gcp.Classify(err) == gcp.NotFound && reply.Message != "" && s.Kind != audit.ProjectGrants && s.Kind != audit.RepositoryGrants
}

func gap(s audit.Source, service string, err error) audit.Gap {
	permission, where := apis[s.Kind].permission, "project "+s.Project
	if s.Kind == audit.AccessLevels {
		policy, _, _ := strings.Cut(audit.ShortName(s.Name), "/")
		where = "access policy " + policy + ", or on its organisation"
	}
	g := audit.Gap{Source: s, Cause: gcp.Cause(err), Fix: fmt.Sprintf("Grant %s on %s.", permission, where)}
	switch class := gcp.Classify(err); {
	// A repository that vanishes between its own read and that of its policy is missing from the next.
	case class == gcp.Transient, class == gcp.NotFound && s.Kind == audit.RepositoryGrants:
		g.Transient, g.Fix = true, "Check the service's status and the quota for "+permission+"."
	case class == gcp.Disabled:
		// The deployment depends on the API, so that it is off does not mean that there is nothing to read.
		project := gcp.DisabledIn(err)
		if project == "" {
			project = s.Project
		}
		g.Cause = fmt.Sprintf("%s is disabled in project %s", service, project)
		g.Fix = fmt.Sprintf("gcloud services enable %s --project %s", service, shellescape.Quote(project))
	}
	return g
}
