package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestImageType(t *testing.T) {
	at := func(image, version string) func(fixture) {
		return func(s fixture) { s.pool.ImageType, s.cluster.Version = image, version }
	}
	runCases(t, imageType, []ruleCase{
		{name: "cos in 1.35", edit: at("cos", "1.35.0-gke.1"), want: []string{"tills config.imageType cos"}, says: "--image-type cos_cgv2"},
		{name: "cos in 1.34", edit: at("cos", "1.34.900-gke.1")},
		{name: "windows in 1.33", edit: at("windows", "1.33.0-gke.1"), want: []string{"tills config.imageType windows"}, says: "recreate"},
		{name: "windows in 1.32", edit: at("windows", "1.32.0-gke.1")},
		{name: "ubuntu", edit: at("ubuntu", "1.16.0-gke.1"), want: []string{"tills config.imageType ubuntu"}, says: "removed in 1.13, and runs 1.16"},
		{name: "the pool's own version counts", edit: func(s fixture) { at("cos", "1.35.0-gke.1")(s); s.pool.Version = "1.34.0-gke.1" }},
		{name: "no such type, without a cluster", edit: func(s fixture) { s.pool.ImageType, s.OnPremClusters = "rhel", nil }, want: []string{"tills config.imageType rhel"}},
		{name: "version malformed", edit: at("cos", "next"), skipped: []string{"tills"}},
		{name: "version does not matter", edit: at("ubuntu_cgv2", "")},
		{name: "unknown", edit: func(s fixture) { s.pool.Unknown = audit.OnPremImage }, skipped: []string{"tills"}},
		{name: "hostile name is quoted", edit: func(s fixture) { s.pool.ImageType, s.pool.Resource = "x", s.pool.Resource+";id" },
			want: []string{"tills;id config.imageType x"}, says: "update 'tills;id' --cluster"},
	})
}
