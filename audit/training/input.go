package training

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var input = &audit.Rule{
	ID:       "training.input",
	Severity: audit.Error,
	Doc:      "The training module has its required variables, and each name among them is well formed.",
	Reason: "The module validates nothing, so a malformed project id, project number, region, worker pool id, access level or service account " +
		"fails only part-way through an apply, or is granted roles that nobody can use.",
	Example: `workerpool_id = "builds/private", without the project and location words.`,
	Fix:     "Set the variable, in the form that the finding gives.",
	Source:  moduleSource,
	Check: each(func(d deployment) {
		for _, name := range d.Missing {
			d.report(audit.Finding{
				Resource: d.Resource, Field: name, Expected: "a value", Actual: "none",
				Message:  fmt.Sprintf("The training module requires %s, which has no value.", name),
				Remedies: advice.Update(d.Resource, advice.Set(name, advice.Choose("a value"))),
			})
		}
		for _, fault := range Faults(d.TrainingDeployment) {
			d.report(audit.Finding{
				Resource: d.Resource, Field: fault.Variable, Expected: fault.Form, Actual: fault.Value,
				Message:  fmt.Sprintf("%s is %q, which is not %s.", fault.Variable, fault.Value, fault.Form),
				Remedies: advice.Update(d.Resource, advice.Set(fault.Variable, advice.Choose(fault.Form))),
			})
		}
	}),
}

// A Fault is a value that lacks the form of its variable.
type Fault struct{ Variable, Value, Form string }

const regionPattern = `[a-z]+-[a-z]+[0-9]+`

var (
	region    = regexp.MustCompile(`^` + regionPattern + `$`)
	poolID    = regexp.MustCompile(`^projects/([^/]+)/locations/` + regionPattern + `/workerPools/\w[\w-]*$`)
	levelName = regexp.MustCompile(`^accessPolicies/[0-9]+/accessLevels/[A-Za-z]\w*$`)
	account   = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*@[a-z0-9][a-z0-9.-]*\.gserviceaccount\.com$`)
)

const accountForm = "a service account's e-mail address, such as NAME@PROJECT.iam.gserviceaccount.com"

// Faults returns the deployment's malformed values. Those that it passes are safe in a URL.
func Faults(d *audit.TrainingDeployment) (faults []Fault) {
	check := func(variable, value, form string, valid func(string) bool) {
		if value != "" && !valid(value) {
			faults = append(faults, Fault{variable, value, form})
		}
	}
	check("infra_project", d.InfraProject, "a project id", audit.IsProjectID)
	check("cluster_project", d.ClusterProject, "a project id", audit.IsProjectID)
	check("cluster_project_number", d.ClusterProjectNumber, "a project number", audit.IsProjectNumber)
	check("region", d.Region, "a region, such as europe-west4", region.MatchString)
	check("workerpool_id", d.WorkerPoolID, "a name of the form projects/PROJECT/locations/REGION/workerPools/POOL", isPoolID)
	check("access_level_name", d.AccessLevelName, "a name of the form accessPolicies/NUMBER/accessLevels/LEVEL", levelName.MatchString)
	for _, key := range slices.Sorted(maps.Keys(d.ClusterServiceAccounts)) {
		if email := d.ClusterServiceAccounts[key]; !account.MatchString(email) {
			faults = append(faults, Fault{"cluster_service_accounts." + key, email, accountForm})
		}
	}
	if d.Live != nil {
		check("fleet_project", d.Live.FleetProject, "a project id", audit.IsProjectID)
		check("trigger_project", d.Live.TriggerProject, "a project id", audit.IsProjectID)
		for _, email := range d.Live.BuildIdentities {
			check("build_identities", email, accountForm, account.MatchString)
		}
	}
	return faults
}

func isPoolID(s string) bool {
	m := poolID.FindStringSubmatch(s)
	return m != nil && (audit.IsProjectID(m[1]) || audit.IsProjectNumber(m[1]))
}
