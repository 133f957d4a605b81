// Package console links resources to their pages in the Google Cloud console.
package console

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// segment is what a name may put into a link's path. It leaves out [audit.Unnamed].
var segment = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,62}$`)

// Link returns the address of the nearest page for a full resource name: its
// own, a list that holds it, or its project's. It is empty if the name gives
// no Google Cloud project. The address needs no escaping in HTML or Markdown.
func Link(resource string) string {
	name := audit.ParseName(resource)
	if !audit.IsProjectID(name.Project) && !audit.IsProjectNumber(name.Project) {
		return ""
	}
	service, _, _ := strings.Cut(strings.TrimPrefix(resource, "//"), "/")
	return "https://console.cloud.google.com/" + page(service, name) + "?project=" + url.QueryEscape(name.Project)
}

func page(service string, name audit.Name) string {
	path := strings.Split(name.Path, "/")
	// has reports whether the path holds a collection at an index, with a usable name after it.
	has := func(i int, collection string) bool {
		return len(path) > i+1 && path[i] == collection && segment.MatchString(path[i+1]) && segment.MatchString(name.Location)
	}
	switch service {
	case "container.googleapis.com":
		switch {
		case has(0, "clusters") && has(2, "nodePools"):
			return "kubernetes/nodepool/" + name.Location + "/" + path[1] + "/" + path[3]
		case has(0, "clusters"):
			return "kubernetes/clusters/details/" + name.Location + "/" + path[1] + "/details"
		}
		return "kubernetes/list/overview"
	case "gkeonprem.googleapis.com":
		// On-prem clusters are listed with GKE's, and Google documents no address for a single one.
		return "kubernetes/list/overview"
	case "compute.googleapis.com":
		switch {
		case has(0, "reservations"):
			return "compute/reservations/detail/" + name.Location + "/" + path[1]
		case path[0] == "reservations", path[0] == "futureReservations":
			return "compute/reservations"
		}
	}
	return "home/dashboard"
}
