// Package training reads what training deployments depend on from Google's APIs.
package training

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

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
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source"
)

type reader struct {
	deployments []*audit.TrainingDeployment

	build    *cloudbuild.Service
	projects *cloudresourcemanager.Service
	hub      *gkehub.Service
	access   *accesscontextmanager.Service
	storage  *storage.Service
	registry *artifactregistry.Service
	iam      *iam.Service
}

// Calls makes the clients, and returns their calls by the names that the table of kinds gives them.
func Calls(ctx context.Context, conn *gcp.Connection, deployments []*audit.TrainingDeployment) (map[string]source.Call, error) {
	r := &reader{deployments: deployments}
	var errs [7]error
	r.build, errs[0] = gcp.Client(ctx, conn, cloudbuild.NewService)
	r.projects, errs[1] = gcp.Client(ctx, conn, cloudresourcemanager.NewService)
	r.hub, errs[2] = gcp.Client(ctx, conn, gkehub.NewService)
	r.access, errs[3] = gcp.Client(ctx, conn, accesscontextmanager.NewService)
	r.storage, errs[4] = gcp.Client(ctx, conn, storage.NewService)
	r.registry, errs[5] = gcp.Client(ctx, conn, artifactregistry.NewService)
	r.iam, errs[6] = gcp.Client(ctx, conn, iam.NewService)
	return map[string]source.Call{
		"config.training":                            r.configured,
		"cloudbuild.workerPools.get":                 part(r.workerPool),
		"cloudresourcemanager.projects.getIamPolicy": part(r.projectGrants),
		"gkehub.scopes.get":                          part(r.fleetScope),
		"accesscontextmanager.accessLevels.get":      part(r.accessLevel),
		"storage.buckets.get":                        part(r.bucket),
		"artifactregistry.repositories.get":          part(r.repository),
		"artifactregistry.repositories.getIamPolicy": part(r.repositoryGrants),
		"iam.serviceAccounts.get":                    part(r.serviceAccount),
	}, cmp.Or(errs[:]...)
}

func (r *reader) configured(_ context.Context, _ *resource.Kind, s audit.Source) (reading source.Reading) {
	found := slices.DeleteFunc(slices.Clone(r.deployments), func(d *audit.TrainingDeployment) bool { return d.InfraProject != s.Project })
	reading.Found.Training.Deployments, reading.Count = found, len(found)
	return reading
}

// fullName also keeps out of URLs what stored state might hold, since that names sources too.
var fullName = regexp.MustCompile(`^//[a-z]+\.googleapis\.com/(\w+(?:/\w[\w.:@-]*)+)$`)

// part returns the call that reads one resource with get, which takes a relative resource name.
func part(get func(ctx context.Context, name string) (audit.TrainingPart, error)) source.Call {
	return func(ctx context.Context, k *resource.Kind, s audit.Source) (reading source.Reading) {
		name := fullName.FindStringSubmatch(s.Name)
		if name == nil {
			return source.Reading{Gaps: []audit.Gap{{Source: s, Cause: "the name is malformed", Fix: "Correct it under training in the config file."}}}
		}
		found, err := gcp.Call(ctx, func(ctx context.Context) (audit.TrainingPart, error) { return get(ctx, name[1]) })
		switch {
		case err == nil:
			found.Source = s
			reading.Found.Training.Parts, reading.Count = []*audit.TrainingPart{&found}, 1
		case !absent(s, err):
			reading.Gaps = []audit.Gap{gap(k, s, err)}
		}
		return reading
	}
}

// absent reports whether an error proves that the source's resource does not exist. A 404 without
// the API's own message comes from something in front of it, and one for a policy says nothing of who is in it.
func absent(s audit.Source, err error) bool {
	reply, ok := errors.AsType[*googleapi.Error](err)
	return ok && gcp.Classify(err) == gcp.NotFound && reply.Message != "" && s.Kind != audit.ProjectGrants && s.Kind != audit.RepositoryGrants
}

// gap never takes an API that is off for an empty one, since the deployment depends on it.
func gap(k *resource.Kind, s audit.Source, err error) audit.Gap {
	switch {
	case s.Kind == audit.RepositoryGrants && gcp.Classify(err) == gcp.NotFound:
		// A repository that vanishes between its own read and that of its policy is missing from the next.
		return source.Passing(k, s, err)
	case s.Kind == audit.AccessLevels:
		policy, _, _ := strings.Cut(audit.ShortName(s.Name), "/")
		return source.Failure(k, s, err, "access policy "+policy+", or on its organisation")
	}
	return source.Failure(k, s, err, "project "+s.Project)
}
