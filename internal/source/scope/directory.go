package scope

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	"google.golang.org/api/cloudresourcemanager/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

// A Project is a project's place in the resource hierarchy.
type Project struct {
	ID, Number string
	// Parent is "folders/N" or "organizations/N".
	Parent  string
	Deleted bool
}

// How long an answer is kept. Resource Manager allows few reads, and a refusal is kept so that a storm of events cannot spend them.
const (
	keepAnswer  = 10 * time.Minute
	keepRefusal = time.Minute
)

// A Directory looks up projects and folders in Resource Manager, and remembers them for a while.
type Directory struct {
	api *cloudresourcemanager.Service

	lookups singleflight.Group
	mu      sync.Mutex
	// known is keyed by "projects/ID", "projects/NUMBER" and "folders/N". A folder has only a Parent.
	known map[string]answer
	// pruned is when known last lost the answers that are too old to use.
	pruned time.Time
}

type answer struct {
	project Project
	err     error
	seen    time.Time
}

func (a answer) fresh() bool {
	if a.err != nil {
		return time.Since(a.seen) < keepRefusal
	}
	return time.Since(a.seen) < keepAnswer
}

// NewDirectory returns a directory that knows nothing yet.
func NewDirectory(api *cloudresourcemanager.Service) *Directory {
	return &Directory{api: api, known: map[string]answer{}}
}

// Project looks up a project by id or number.
func (d *Directory) Project(ctx context.Context, project string) (Project, error) {
	return d.lookUp(ctx, "projects/"+project)
}

// Learn saves the lookup of a project that was seen at the given time. It takes
// a message's word, so it ignores what is malformed: the parent would go into a URL.
func (d *Directory) Learn(p Project, seen time.Time) {
	if audit.IsProjectID(p.ID) && audit.IsProjectNumber(p.Number) && isParent(p.Parent) {
		d.rememberProject(p, slices.MinFunc([]time.Time{seen, time.Now()}, time.Time.Compare))
	}
}

func (d *Directory) rememberProject(p Project, seen time.Time) {
	d.remember(answer{project: p, seen: seen}, "projects/"+p.ID, "projects/"+p.Number)
}

// remember keeps the newer answer, so that a message which comes late cannot bring back a project that has left.
func (d *Directory) remember(a answer, names ...string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.pruned) >= keepAnswer {
		// A refusal stays as long as an answer, so that it still outranks a late message.
		maps.DeleteFunc(d.known, func(_ string, a answer) bool { return time.Since(a.seen) >= keepAnswer })
		d.pruned = time.Now()
	}
	for _, name := range names {
		if !a.seen.Before(d.known[name].seen) {
			d.known[name] = a
		}
	}
}

func (d *Directory) lookUp(ctx context.Context, name string) (Project, error) {
	d.mu.Lock()
	a := d.known[name]
	d.mu.Unlock()
	if a.fresh() {
		return a.project, a.err
	}
	return d.fetch(ctx, name)
}

// fetch asks Resource Manager, once for all who want the name at the same time.
func (d *Directory) fetch(ctx context.Context, name string) (Project, error) {
	shared := d.lookups.DoChan(name, func() (any, error) {
		p, err := gcp.Call(context.WithoutCancel(ctx), func(ctx context.Context) (Project, error) { return d.get(ctx, name) })
		switch {
		case err == nil && p.ID != "":
			d.rememberProject(p, time.Now())
		case err == nil:
			d.remember(answer{project: p, seen: time.Now()}, name)
		case !gcp.IsTransient(err):
			d.remember(answer{err: err, seen: time.Now()}, name)
		}
		return p, err
	})
	select {
	case result := <-shared:
		return result.Val.(Project), result.Err
	case <-ctx.Done():
		return Project{}, ctx.Err()
	}
}

func (d *Directory) get(ctx context.Context, name string) (Project, error) {
	if strings.HasPrefix(name, "folders/") {
		folder, err := d.api.Folders.Get(name).Context(ctx).Do()
		if err != nil {
			return Project{}, err
		}
		return Project{Parent: folder.Parent}, nil
	}
	project, err := d.api.Projects.Get(name).Context(ctx).Do()
	if err != nil {
		return Project{}, err
	}
	return fromAPI(project), nil
}

// children lists the active projects and the folders directly under a parent.
func (d *Directory) children(ctx context.Context, parent string) (projects []Project, folders []string, err error) {
	now := time.Now()
	err = gcp.Pages(ctx, func(ctx context.Context, token string) (string, error) {
		page, err := d.api.Projects.List().Parent(parent).PageToken(token).Context(ctx).Do()
		if err != nil {
			return "", err
		}
		for _, found := range page.Projects {
			if p := fromAPI(found); !p.Deleted {
				d.rememberProject(p, now)
				projects = append(projects, p)
			}
		}
		return page.NextPageToken, nil
	})
	if err != nil {
		return nil, nil, err
	}
	err = gcp.Pages(ctx, func(ctx context.Context, token string) (string, error) {
		page, err := d.api.Folders.List().Parent(parent).PageToken(token).Context(ctx).Do()
		if err != nil {
			return "", err
		}
		for _, f := range page.Folders {
			d.remember(answer{project: Project{Parent: parent}, seen: now}, f.Name)
			folders = append(folders, f.Name)
		}
		return page.NextPageToken, nil
	})
	return projects, folders, err
}

func fromAPI(p *cloudresourcemanager.Project) Project {
	return Project{ID: p.ProjectId, Number: strings.TrimPrefix(p.Name, "projects/"), Parent: p.Parent, Deleted: p.State == "DELETE_REQUESTED"}
}
