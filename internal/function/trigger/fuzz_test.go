package trigger

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

// checkSafe fails if work names a project that would change the meaning of a URL or a path.
func checkSafe(t *testing.T, work Work) {
	t.Helper()
	for _, project := range []string{work.Project, work.Claimant} {
		if project != "" && (url.PathEscape(project) != project || path.Join("a", project, "b") != "a/"+project+"/b") {
			t.Fatalf("unsafe project %q", project)
		}
	}
	if work.Command != Sweep && (work.Command != Audit || work.Project == "" && work.Family != "training") {
		t.Fatalf("work with no meaning: %+v", work)
	}
}

var seedMessages = []string{
	`{"pooldrift":"sweep"}`,
	`{"pooldrift":"audit","project":"example.com:lab","claimant":"vision-prod","changes":[{"resource":"r"}]}`,
	entry("compute", "v1.compute.reservations.insert", "projects/42/zones/z/reservations/r", `,"status":{"code":7}`),
	entry("container", "google.container.v1.ClusterManager.UpdateCluster", "projects/vision-prod/zones/z/clusters/c", `,"request":{"update":{"desiredNodePoolId":"p"}}`),
}

func FuzzEnvelope(f *testing.F) {
	for _, data := range seedMessages {
		push := fmt.Sprintf(`{"message":{"data":%q,"publishTime":"2026-01-02T03:04:05Z"}}`, base64.StdEncoding.EncodeToString([]byte(data)))
		f.Add(push, "application/json", "")
		f.Add(push, "application/json", "google.cloud.pubsub.topic.v1.messagePublished")
		f.Add(data, "application/json", "google.cloud.audit.log.v1.written")
		f.Add(`{"specversion":"1.0","id":"1","source":"s","type":"google.cloud.audit.log.v1.written","data":`+data+`}`, "application/cloudevents+json", "")
	}
	f.Fuzz(func(t *testing.T, body, contentType, eventType string) {
		header := []string{"Content-Type", contentType}
		if eventType != "" {
			header = append(header, "Ce-Specversion", "1.0", "Ce-Id", "1", "Ce-Source", "s", "Ce-Type", eventType)
		}
		if message, err := Open(request(body, header...)); err == nil {
			if work, err := Parse(message); err == nil {
				checkSafe(t, work)
			}
		}
	})
}

func FuzzResourceName(f *testing.F) {
	f.Add("projects/vision-prod/zones/us-east1-b/clusters/c/nodePools/n")
	f.Add("https://www.googleapis.com/compute/v1/projects/42/regions/us-east1/commitments/c")
	f.Add("//gkeonprem.googleapis.com/projects/../locations//vmwareClusters")
	f.Fuzz(func(t *testing.T, s string) {
		name := audit.ParseName(s)
		if again := audit.ParseName(name.Full("compute.googleapis.com")); again != name {
			t.Fatalf("%q is %+v, but its full name is %+v", s, name, again)
		}
		if audit.ShortName(s) == "" && name.Project != "" && name.Path != "" && name.Location != "" {
			t.Fatalf("%q has no short name", s)
		}
		if work, err := Parse(Message{Data: []byte(entry("compute", "v1.compute.reservations.delete", s, ""))}); err == nil {
			checkSafe(t, work)
		}
	})
}
