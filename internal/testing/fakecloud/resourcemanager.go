package fakecloud

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/cloudresourcemanager/v3"
)

// Resource Manager answers 403 for what does not exist, so as not to reveal which names are taken.
func (c *Cloud) routeResourceManager() {
	const api = "/cloudresourcemanager.googleapis.com/v3/"
	for _, collection := range []string{"projects", "folders"} {
		c.route("GET "+api+collection, func(r *http.Request) any {
			return c.paged(r, collection, c.list(r, collection, r.URL.Query().Get("parent")))
		})
	}
	c.route("GET "+api+"projects/{project}", func(r *http.Request) any { return c.get("projects", c.projectID(r), Denied()) })
	c.route("GET "+api+"folders/{folder}", func(r *http.Request) any { return c.get("folders", r.PathValue("folder"), Denied()) })
	c.route("POST "+api+"projects/{call}", c.testPermissions)
}

func (c *Cloud) testPermissions(r *http.Request) any {
	project, ok := strings.CutSuffix(r.PathValue("call"), ":testIamPermissions")
	if !ok {
		return unimplemented(r)
	}
	if _, ok := c.projects[project]; !ok {
		return Denied()
	}
	var request cloudresourcemanager.TestIamPermissionsRequest
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		return invalid(err)
	}
	held := slices.DeleteFunc(request.Permissions, func(p string) bool { return slices.Contains(c.withheld, p) })
	return cloudresourcemanager.TestIamPermissionsResponse{Permissions: held}
}

// Withhold leaves permissions out of what testIamPermissions grants, until [Cloud.Heal]. It fails no other call.
func (c *Cloud) Withhold(permissions ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.withheld = append(c.withheld, permissions...)
}

// Project returns an active project under a parent such as "folders/7" or "organizations/1".
func Project(id, number, parent string) *cloudresourcemanager.Project {
	return &cloudresourcemanager.Project{Name: "projects/" + number, ProjectId: id, Parent: parent, State: "ACTIVE"}
}

// Folder returns an active folder.
func Folder(number, parent string) *cloudresourcemanager.Folder {
	return &cloudresourcemanager.Folder{Name: "folders/" + number, Parent: parent, State: "ACTIVE"}
}
