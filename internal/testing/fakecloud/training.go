package fakecloud

import (
	"fmt"
	"net/http"
	"strings"

	"google.golang.org/api/accesscontextmanager/v1"
	"google.golang.org/api/artifactregistry/v1"
	"google.golang.org/api/cloudbuild/v1"
	"google.golang.org/api/cloudresourcemanager/v3"
	"google.golang.org/api/gkehub/v1"
	"google.golang.org/api/iam/v1"
	"google.golang.org/api/storage/v1"

	"github.com/pooldrift/pooldrift/audit"
)

// Training is what one training deployment depends on. A part that is nil does not exist.
type Training struct {
	Pool             *cloudbuild.WorkerPool
	PoolProject      *cloudresourcemanager.Policy
	Scope            *gkehub.Scope
	Level            *accesscontextmanager.AccessLevel
	Bucket           *storage.Bucket
	Repository       *artifactregistry.Repository
	RepositoryPolicy *artifactregistry.Policy
	Builder          *iam.ServiceAccount

	// These are the parts' relative names, as a [LogEntry] takes them.
	PoolName, ScopeName, LevelName, BucketName, RepositoryName, BuilderName string
}

// TrainingFor returns healthy parts for a deployment of the config, whose trigger project has the number. It does not include the projects.
func TrainingFor(d *audit.TrainingDeployment, triggerNumber string) *Training {
	t := &Training{
		PoolName:       d.WorkerPoolID,
		ScopeName:      fmt.Sprintf("projects/%s/locations/global/scopes/%s-%s", d.Live.FleetProject, d.Team, d.Env),
		LevelName:      d.AccessLevelName,
		BucketName:     "projects/_/buckets/" + d.Live.Bucket,
		RepositoryName: fmt.Sprintf("projects/%s/locations/%s/repositories/private-images", d.InfraProject, d.Region),
		BuilderName:    fmt.Sprintf("projects/%s/serviceAccounts/%s", d.InfraProject, d.Builder()),
	}
	users := &cloudresourcemanager.Binding{Role: "roles/cloudbuild.workerPoolUser", Members: []string{
		"serviceAccount:service-" + triggerNumber + "@gcp-sa-cloudbuild.iam.gserviceaccount.com", "serviceAccount:" + triggerNumber + "@cloudbuild.gserviceaccount.com",
	}}
	for _, email := range d.Live.BuildIdentities {
		users.Members = append(users.Members, "serviceAccount:"+email)
	}
	readers := &artifactregistry.Binding{Role: "roles/artifactregistry.reader"}
	for _, email := range d.ClusterServiceAccounts {
		readers.Members = append(readers.Members, "serviceAccount:"+email)
	}
	t.Pool = &cloudbuild.WorkerPool{Name: t.PoolName, State: "RUNNING"}
	t.PoolProject = &cloudresourcemanager.Policy{Version: 1, Bindings: []*cloudresourcemanager.Binding{users}}
	t.Scope = &gkehub.Scope{Name: t.ScopeName, State: &gkehub.ScopeLifecycleState{Code: "READY"}}
	t.Level = &accesscontextmanager.AccessLevel{Name: t.LevelName, Basic: &accesscontextmanager.BasicLevel{
		CombiningFunction: "OR",
		Conditions:        []*accesscontextmanager.Condition{{Members: []string{"user:platform@example.com"}}, {Members: []string{"serviceAccount:" + d.Builder()}}},
	}}
	t.Bucket = &storage.Bucket{Name: d.Live.Bucket, Location: strings.ToUpper(d.Region), LocationType: "region"}
	t.Repository = &artifactregistry.Repository{Name: t.RepositoryName, Format: "DOCKER"}
	t.RepositoryPolicy = &artifactregistry.Policy{Version: 1, Bindings: []*artifactregistry.Binding{readers}}
	t.Builder = &iam.ServiceAccount{Name: t.BuilderName, Email: d.Builder(), ProjectId: d.InfraProject}
	return t
}

// PutTraining serves the parts. It takes a copy, so a later edit needs another call.
func (c *Cloud) PutTraining(t *Training) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if t.PoolName != "" {
		c.answer("GET /cloudbuild.googleapis.com/v1/"+t.PoolName, t.Pool)
		c.answer("POST /cloudresourcemanager.googleapis.com/v3/projects/"+audit.ParseName(t.PoolName).Project+":getIamPolicy", t.PoolProject)
	}
	if t.LevelName != "" {
		c.answer("GET /accesscontextmanager.googleapis.com/v1/"+t.LevelName, t.Level)
	}
	c.answer("GET /gkehub.googleapis.com/v1/"+t.ScopeName, t.Scope)
	c.answer("GET /storage.googleapis.com/storage/v1/b/"+audit.ParseName(t.BucketName).Last(), t.Bucket)
	c.answer("GET /artifactregistry.googleapis.com/v1/"+t.RepositoryName, t.Repository)
	c.answer("GET /artifactregistry.googleapis.com/v1/"+t.RepositoryName+":getIamPolicy", t.RepositoryPolicy)
	c.answer("GET /iam.googleapis.com/v1/"+t.BuilderName, t.Builder)
}

// answer sets the reply to one call: a resource or, for a nil pointer, 404.
func (c *Cloud) answer(call string, resource any) {
	at := collectionKey{collection: call}
	if c.collections[at] == nil {
		c.route(call, func(r *http.Request) any { return c.get(call, "", NotFound(r.URL.Path)) })
	}
	c.collections[at] = map[string]record{}
	if body := encode(resource); string(body) != "null" {
		c.collections[at][""] = record{json: body}
	}
}
