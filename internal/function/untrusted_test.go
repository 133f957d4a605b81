package function_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/container/apiv1/containerpb"

	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

func (r *rig) command(work trigger.Work) {
	r.Helper()
	work.Command = trigger.Audit
	data, err := json.Marshal(work)
	if err != nil {
		r.Fatal(err)
	}
	r.deliver(fakecloud.Push(data))
}

func TestClusterCredentialsGoNowhere(t *testing.T) {
	r := parallelRig(t)
	const secret = "c2VjcmV0"
	cluster := fleet("n2-standard-8")
	cluster.MasterAuth = &containerpb.MasterAuth{ClientKey: secret, ClientCertificate: secret, ClusterCaCertificate: secret}
	r.Put(held(), cluster)
	entry := strings.Replace(string(poolEdited("").JSON()), `"methodName"`, `"request":{"cluster":{"masterAuth":{"password":"`+secret+`"}}},"methodName"`, 1)
	r.deliver(fakecloud.Push([]byte(entry)))
	r.wantSent(1, 1)
	if all := fmt.Sprintf("%s %s %s %s", r.state(), r.log.String(), r.published(), r.Rows(findingsTable)); strings.Contains(all, secret) {
		t.Errorf("the credential is in the state, the log or a sink:\n%s", all)
	}
}

var malformedNames = []string{"..", "../odd", "odd?x=1", "odd#x", "odd%2Fx", `odd\x`, "odd\n", "odd x", strings.Repeat("odd", 100)}

func TestAMalformedProjectReachesNoURLOrPath(t *testing.T) {
	r := parallelRig(t, scoped("organizations/1"))
	for _, name := range malformedNames {
		entry := poolEdited("")
		entry.ResourceName = "projects/" + name + "/locations/europe-west4/clusters/main"
		r.deliver(entry.Push())
		r.command(trigger.Work{Project: name})
		r.command(trigger.Work{Project: project, Claimant: name})
	}
	r.wantCalls("", 0)
	if files, err := os.ReadDir(r.settings.State); err != nil || len(files) > 0 {
		t.Errorf("state = %v (%v), want none", files, err)
	}
}

func TestAMalformedParentOrOwnerReachesNoURL(t *testing.T) {
	r := parallelRig(t, scoped("organizations/1"))
	for _, name := range malformedNames {
		r.Put(fakecloud.Cluster(project, "europe-west4", "main", fakecloud.Pool("batch", "e2-small", "projects/"+name+"/reservations/held", zone)))
		r.command(trigger.Work{Project: project, Number: projectNumber, Parent: "folders/" + name})
		r.command(trigger.Work{Project: project, Number: name, Parent: "organizations/1", Family: "../odd"})
	}
	r.wantCalls("odd", 0)
	r.wantCalls("..", 0)
}

func TestRememberedCallersAreBounded(t *testing.T) {
	r := parallelRig(t)
	r.Put(held(), fleet("n2-standard-16"))
	changes := make([]trigger.Change, 1000)
	for i := range changes {
		changes[i] = trigger.Change{Resource: "r", Actor: "ana@example.com", Method: "m", Operation: fmt.Sprint("operation-", i), Begins: true}
	}
	changes[998].Actor = strings.Repeat("a", 1<<20)
	for some := range slices.Chunk(changes, 150) {
		r.command(trigger.Work{Project: project, Changes: some})
	}
	state := r.state()
	r.wantIn("the state", state, "operation-999")
	if n := strings.Count(state, "operation-"); n > 200 || len(state) > 64<<10 {
		t.Errorf("the state has %d callers in %d bytes", n, len(state))
	}
}
