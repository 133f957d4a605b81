package audit

import (
	"regexp"
	"strings"
)

// Unnamed stands for a part of a resource name that the input does not give.
const Unnamed = "-"

// A Name is a resource name taken apart.
type Name struct {
	// Project is an id or a number, as it was written.
	Project string
	// Location is a zone or a region.
	Location string
	// Path is the rest, such as "clusters/train/nodePools/gpu".
	Path string
}

// ParseName takes apart a full resource name, a relative one or a self link. Parts that it lacks are empty.
func ParseName(s string) Name {
	rest, ok := strings.CutPrefix(s, "projects/")
	if !ok {
		if _, rest, ok = strings.Cut(s, "/projects/"); !ok {
			return Name{}
		}
	}
	var n Name
	n.Project, n.Path, _ = strings.Cut(rest, "/")
	if word, rest, _ := strings.Cut(n.Path, "/"); word == "zones" || word == "locations" || word == "regions" {
		n.Location, n.Path, _ = strings.Cut(rest, "/")
	}
	return n
}

// Last returns the resource's own name, the last segment of the path.
func (n Name) Last() string { return n.Path[strings.LastIndexByte(n.Path, '/')+1:] }

// Full returns the name as findings spell it, in a service such as "container.googleapis.com".
func (n Name) Full(service string) string {
	word := "/locations/"
	if service == "compute.googleapis.com" {
		word = "/regions/"
		if strings.Count(n.Location, "-") != 1 || n.Location == Unnamed {
			word = "/zones/"
		}
	}
	return "//" + service + "/projects/" + n.Project + word + n.Location + "/" + n.Path
}

// ProjectName returns the full resource name of a project.
func ProjectName(project string) string {
	return "//cloudresourcemanager.googleapis.com/projects/" + project
}

// ShortName drops the service and the collection words from a full resource
// name, which leaves, for example, "ml-prod/us-central1/train/gpu". A ComputeClass goes by its name.
func ShortName(resource string) string {
	if class := ClassOf(resource); class != "" {
		return "ComputeClass " + class
	}
	segments := strings.Split(strings.TrimPrefix(resource, "//"), "/")
	var ids []string
	for i := 2; i < len(segments); i += 2 {
		ids = append(ids, segments[i])
	}
	if ids == nil {
		return resource
	}
	return strings.Join(ids, "/")
}

// New ids have at most 30 characters. The length is left to Google, since only the alphabet makes an id safe.
var projectID = regexp.MustCompile(`^([a-z0-9][a-z0-9.-]{0,62}:)?[a-z][a-z0-9-]{0,61}[a-z0-9]$`)

// IsProjectID reports whether s has the form of a project id, which makes it safe in a URL or a path.
func IsProjectID(s string) bool { return projectID.MatchString(s) }

// IsProjectNumber reports whether s has the form of a project number.
func IsProjectNumber(s string) bool {
	return s != "" && len(s) < 20 && strings.Trim(s, "0123456789") == ""
}
