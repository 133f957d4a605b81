package trigger

import (
	"fmt"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

// trainingWork names only the change, and no project: the config says which deployments it concerns.
func (e *logEntry) trainingWork(logged time.Time) (Work, error) {
	call := &e.ProtoPayload
	resource := call.ResourceName
	if email := e.Resource.Labels.EmailID; email != "" {
		// IAM names an account by its numeric id, or only by its project when it is created.
		resource = "projects/-/serviceAccounts/" + email
	} else if named := audit.ParseName(resource).Project; audit.IsProjectNumber(named) {
		resource = strings.Replace(resource, named, e.project(named), 1)
	}
	change, ok := e.change("//" + call.ServiceName + "/" + resource)
	if !ok || resource == "" {
		return Work{}, fmt.Errorf("%.100q changed nothing in %.200q", call.MethodName, resource)
	}
	if logged.IsZero() {
		// Work without a time is taken for a command, which is not routed.
		logged = time.Now()
	}
	return Work{Command: Audit, Family: audit.Training, Changes: []Change{change}, Logged: logged}, nil
}
