package tfmodule

import (
	"regexp"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
)

var trainingModule = &Module{
	Name:   "AI training infrastructure",
	Source: regexp.MustCompile(`ai-training-infra\b`),
	Marks:  []string{"infra_project", "cluster_project_number", "cluster_service_accounts"},
	Quorum: 4,
	Variables: `
		infra_project            = string
		cluster_project          = string
		cluster_project_number   = string
		region                   = string
		env                      = string
		team                     = string
		cluster_service_accounts = map(any)
		bucket_force_destroy     = optional(bool, false)
		workerpool_id            = optional(string, "")
		access_level_name        = optional(string)

		# Later versions of the module have these.
		bucket_kms_key = optional(string)
		bucket_prefix  = optional(string)
		logging_bucket = optional(string)`,
	Complete: true,
	Add:      addTraining,
}

func addTraining(call *Call, c *input.Contents) (string, error) {
	d := &audit.TrainingDeployment{Missing: slices.Clone(call.Missing), ClusterServiceAccounts: map[string]string{}}
	var fields []hcleval.Value
	variable := func(name string) hcleval.Value {
		fields = append(fields, call.Var(name))
		return call.Var(name)
	}
	required := func(name string) string {
		v := variable(name)
		if v.Known() && v.Text() == "" {
			d.Missing = append(d.Missing, name)
		}
		return v.Text()
	}
	d.InfraProject, d.ClusterProject, d.ClusterProjectNumber = required("infra_project"), required("cluster_project"), required("cluster_project_number")
	d.Region, d.Env, d.Team = required("region"), required("env"), required("team")
	d.WorkerPoolID, d.AccessLevelName = variable("workerpool_id").Text(), variable("access_level_name").Text()
	d.BucketForceDestroy = variable("bucket_force_destroy").Bool()

	// The module takes any type of value, and then puts it in a string.
	accounts, err := variable("cluster_service_accounts").As(cty.Map(cty.String))
	if err != nil {
		return "", err
	}
	if accounts.Null() {
		d.Missing = append(d.Missing, accounts.Path())
	}
	for key, email := range accounts.Entries() {
		if email.Known() {
			d.ClusterServiceAccounts[key], fields = email.Text(), append(fields, email)
		}
	}

	project, name := d.InfraProject, d.ScopeID()
	if !audit.IsProjectID(project) {
		project = audit.Unnamed
	}
	if project == audit.Unnamed || d.Team == "" || d.Env == "" {
		name = call.Label
	}
	d.Resource = audit.TrainingName(project, name)
	c.Training.Deployments = append(c.Training.Deployments, d)
	c.Declare(d.Resource, call.Place, input.Origin{Dialect: advice.Variables(nil)})
	for _, v := range fields {
		c.Locate(d.Resource, v.Path(), v.Place())
	}
	return d.Resource, nil
}
