package training

import (
	"context"
	"path"
	"slices"

	"google.golang.org/api/cloudresourcemanager/v3"

	"github.com/pooldrift/pooldrift/audit"
)

// policyVersion is the one in which a binding with a condition keeps its role's name.
const policyVersion = 3

func (r *reader) workerPool(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	pool, err := r.build.Projects.Locations.WorkerPools.Get(name).Context(ctx).Do()
	if err == nil {
		part.State = pool.State
	}
	return part, err
}

func (r *reader) fleetScope(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	_, err = r.hub.Projects.Locations.Scopes.Get(name).Context(ctx).Do()
	return part, err
}

func (r *reader) repository(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	_, err = r.registry.Projects.Locations.Repositories.Get(name).Context(ctx).Do()
	return part, err
}

func (r *reader) bucket(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	bucket, err := r.storage.Buckets.Get(path.Base(name)).Context(ctx).Do()
	if err == nil {
		part.Location = bucket.Location
	}
	return part, err
}

// serviceAccount needs the project in the name: with "-" for it, IAM answers 403 for an account that does not exist.
func (r *reader) serviceAccount(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	account, err := r.iam.Projects.ServiceAccounts.Get(name).Context(ctx).Do()
	if err == nil {
		part.Disabled = account.Disabled
	}
	return part, err
}

func (r *reader) projectGrants(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	request := &cloudresourcemanager.GetIamPolicyRequest{Options: &cloudresourcemanager.GetPolicyOptions{RequestedPolicyVersion: policyVersion}}
	policy, err := r.projects.Projects.GetIamPolicy(name, request).Context(ctx).Do()
	if err != nil {
		return part, err
	}
	for _, binding := range policy.Bindings {
		grant(&part, binding.Role, binding.Members)
	}
	return part, nil
}

func (r *reader) repositoryGrants(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	policy, err := r.registry.Projects.Locations.Repositories.GetIamPolicy(name).OptionsRequestedPolicyVersion(policyVersion).Context(ctx).Do()
	if err != nil {
		return part, err
	}
	for _, binding := range policy.Bindings {
		grant(&part, binding.Role, binding.Members)
	}
	return part, nil
}

func grant(policy *audit.TrainingPart, role string, members []string) {
	if policy.Grants == nil {
		policy.Grants = map[string][]string{}
	}
	for _, member := range members {
		policy.Grants[member] = append(policy.Grants[member], role)
	}
}

func (r *reader) accessLevel(ctx context.Context, name string) (part audit.TrainingPart, err error) {
	level, err := r.access.AccessPolicies.AccessLevels.Get(name).Context(ctx).Do()
	if err != nil || level.Basic == nil || !slices.Contains([]string{"", "AND", "OR"}, level.Basic.CombiningFunction) {
		return part, err
	}
	part.Level = &audit.BasicLevel{Any: level.Basic.CombiningFunction == "OR"}
	for _, c := range level.Basic.Conditions {
		part.Level.Conditions = append(part.Level.Conditions, audit.LevelCondition{
			Members: c.Members, Required: c.RequiredAccessLevels, Negate: c.Negate,
			Circumstantial: c.DevicePolicy != nil || len(c.IpSubnetworks)+len(c.Regions)+len(c.VpcNetworkSources) > 0,
		})
	}
	return part, nil
}
