package audit

import "strings"

// The kinds of training infrastructure. But for the first, a source is one resource, which its Name gives in full.
const (
	// TrainingDeployments are the deployments that the config names in a project.
	TrainingDeployments Kind = "trainingDeployments"
	WorkerPools         Kind = "workerPools"
	FleetScopes         Kind = "scopes"
	AccessLevels        Kind = "accessLevels"
	Buckets             Kind = "buckets"
	Repositories        Kind = "repositories"
	ServiceAccounts     Kind = "serviceAccounts"
	// ProjectGrants and RepositoryGrants are the IAM policy of the named resource.
	ProjectGrants    Kind = "projectGrants"
	RepositoryGrants Kind = "repositoryGrants"
)

// TrainingInventory holds training deployments, and what was read to judge them.
type TrainingInventory struct {
	Deployments []*TrainingDeployment
	// Parts has nothing for a source whose resource does not exist.
	Parts []*TrainingPart
}

// A TrainingDeployment is one use of the AI training infrastructure module. A value that is not known, or not given, is zero.
type TrainingDeployment struct {
	// Resource is the name under which findings about the deployment as a whole are reported.
	Resource string
	// Missing are the required variables that are known to have no value.
	Missing []string

	InfraProject, ClusterProject, ClusterProjectNumber string
	Region, Env, Team                                  string
	// ClusterServiceAccounts holds e-mail addresses, each under a key of the user's choice.
	ClusterServiceAccounts map[string]string
	// WorkerPoolID and AccessLevelName are relative resource names.
	WorkerPoolID, AccessLevelName string
	BucketForceDestroy            bool

	// Live is nil unless the deployment comes from the config, where its values are all known and well formed.
	// Only then is it compared with live resources.
	Live *TrainingSite
}

// A TrainingSite is what the module's variables leave unsaid about a deployment.
type TrainingSite struct {
	FleetProject, TriggerProject, Bucket string
	// BuildIdentities are the service accounts that use the worker pool. Nil means the trigger project's two of Cloud Build.
	BuildIdentities []string
}

// A TrainingPart is a live resource that a deployment depends on. Only the fields of its kind are set.
type TrainingPart struct {
	Source Source
	// State is a worker pool's, Location a bucket's, and Disabled a service account's.
	State, Location string
	Disabled        bool
	// Grants holds the roles of each member of an IAM policy, with or without a condition.
	Grants map[string][]string
	// Level is nil for an access level that is a custom expression, or that combines its conditions in a way that Google has added since.
	Level *BasicLevel
}

// A BasicLevel is an access level that is made of conditions.
type BasicLevel struct {
	// Any is set if one condition is enough. Otherwise all must hold.
	Any        bool
	Conditions []LevelCondition
}

// A LevelCondition holds if all its parts do or, negated, if one does not.
type LevelCondition struct {
	// Members admits anyone if it is empty.
	Members []string
	// Required are the relative names of other levels.
	Required []string
	// Circumstantial is set if the condition also asks about a request's address, network, country or device.
	Circumstantial bool
	Negate         bool
}

// TrainingName returns the name of a deployment, which is no resource of Google's.
func TrainingName(infraProject, name string) string {
	return "//pooldrift/infraProjects/" + infraProject + "/trainingDeployments/" + name
}

// ScopeID returns the name that the team's fleet scope and namespace share.
func (d *TrainingDeployment) ScopeID() string { return d.Team + "-" + d.Env }

// Builder returns the address of the service account that builds the image.
func (d *TrainingDeployment) Builder() string {
	host := d.InfraProject
	// The accounts of project example.com:ml are at ml.example.com.
	if domain, project, scoped := strings.Cut(host, ":"); scoped {
		host = project + "." + domain
	}
	return "ai-builder@" + host + ".iam.gserviceaccount.com"
}

// Source returns the source for a part of a live deployment, and false if the deployment has no such part.
func (d *TrainingDeployment) Source(kind Kind) (Source, bool) {
	infra, pool := "/projects/"+d.InfraProject, ParseName(d.WorkerPoolID).Project
	switch kind {
	case WorkerPools:
		return Source{kind, pool, "//cloudbuild.googleapis.com/" + d.WorkerPoolID}, pool != ""
	case ProjectGrants:
		return Source{kind, pool, ProjectName(pool)}, pool != "" && pool != d.Live.TriggerProject
	case FleetScopes:
		return Source{kind, d.Live.FleetProject, "//gkehub.googleapis.com/projects/" + d.Live.FleetProject + "/locations/global/scopes/" + d.ScopeID()}, true
	case AccessLevels:
		return d.LevelSource(d.AccessLevelName), d.AccessLevelName != ""
	case Buckets:
		return Source{kind, d.InfraProject, "//storage.googleapis.com" + infra + "/buckets/" + d.Live.Bucket}, true
	case Repositories, RepositoryGrants:
		return Source{kind, d.InfraProject, "//artifactregistry.googleapis.com" + infra + "/locations/" + d.Region + "/repositories/private-images"}, true
	case ServiceAccounts:
		return Source{kind, d.InfraProject, "//iam.googleapis.com" + infra + "/serviceAccounts/" + d.Builder()}, true
	default:
		return Source{}, false
	}
}

// LevelSource returns the source for an access level, given its relative name. A level has no project, so it takes the deployment's.
func (d *TrainingDeployment) LevelSource(name string) Source {
	return Source{AccessLevels, d.InfraProject, "//accesscontextmanager.googleapis.com/" + name}
}

func (t *TrainingInventory) add(other *TrainingInventory) {
	t.Deployments = append(t.Deployments, other.Deployments...)
	t.Parts = append(t.Parts, other.Parts...)
}
