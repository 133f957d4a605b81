package trigger

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A Service is an API whose changes trigger an audit.
type Service struct {
	Name   string
	Family audit.Family
	// Methods are how the watched method names end. What comes before is the API version, and any is taken.
	Methods []string
}

// Services lists what triggers an audit. The log sink's filter admits exactly these, and those of training only if there is a deployment.
var Services = []Service{
	{"container.googleapis.com", audit.GKE, []string{
		"CreateNodePool", "DeleteNodePool", "UpdateNodePool", "SetNodePoolSize", "SetNodePoolAutoscaling", "SetNodePoolManagement",
		"RollbackNodePoolUpgrade", "CompleteNodePoolUpgrade", "RepairNodePool",
		"CreateCluster", "DeleteCluster", "UpdateCluster", "UpdateClusterInternal", "PatchCluster", "SetLocations", "CancelOperation",
	}},
	{"compute.googleapis.com", audit.GKE, []string{
		"reservations.insert", "reservations.delete", "reservations.resize", "reservations.update", "reservations.setIamPolicy",
		"reservations.performMaintenance", "reservationBlocks.performMaintenance",
		"reservationSubBlocks.performMaintenance", "reservationSubBlocks.reportFaulty",
		"reservations.block.startGroupMaintenance", "reservations.block.completedGroupMaintenance",
		"futureReservations.insert", "futureReservations.update", "futureReservations.cancel", "futureReservations.delete",
		"regionCommitments.insert", "regionCommitments.update", "regionCommitments.updateReservations",
	}},
	{"gkeonprem.googleapis.com", audit.OnPrem, onPremMethods()},
	{"cloudbuild.googleapis.com", audit.Training, []string{"CreateWorkerPool", "UpdateWorkerPool", "DeleteWorkerPool"}},
	{"cloudresourcemanager.googleapis.com", audit.Training, []string{"SetIamPolicy"}},
	{"gkehub.googleapis.com", audit.Training, []string{"CreateScope", "DeleteScope"}},
	{"accesscontextmanager.googleapis.com", audit.Training, []string{"CreateAccessLevel", "UpdateAccessLevel", "DeleteAccessLevel", "ReplaceAccessLevels"}},
	{"artifactregistry.googleapis.com", audit.Training, []string{"CreateRepository", "DeleteRepository", "SetIamPolicy"}},
	{"storage.googleapis.com", audit.Training, []string{"buckets.create", "buckets.delete"}},
	{"iam.googleapis.com", audit.Training, []string{
		"CreateServiceAccount", "DeleteServiceAccount", "UndeleteServiceAccount", "DisableServiceAccount", "EnableServiceAccount",
	}},
}

func onPremMethods() (methods []string) {
	for _, noun := range []string{"VmwareCluster", "VmwareNodePool", "VmwareAdminCluster", "BareMetalCluster", "BareMetalNodePool", "BareMetalAdminCluster"} {
		for _, verb := range []string{"Create", "Update", "Delete", "Enroll", "Unenroll"} {
			// Admin clusters are unenrolled, never deleted.
			if verb != "Delete" || !strings.Contains(noun, "Admin") {
				methods = append(methods, verb+noun)
			}
		}
	}
	return methods
}

// watching finds the service of a watched method. Case is ignored, since gkeonprem's varies.
func watching(service, method string) (Service, bool) {
	i := slices.IndexFunc(Services, func(s Service) bool { return s.Name == service })
	if i < 0 {
		return Service{}, false
	}
	// Resource Manager's oldest API logs a method with nothing before it.
	method = "." + strings.ToLower(method)
	return Services[i], slices.ContainsFunc(Services[i].Methods, func(m string) bool { return strings.HasSuffix(method, "."+strings.ToLower(m)) })
}
