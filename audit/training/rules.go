// Package training holds the rules for AI training infrastructure.
package training

import "github.com/pooldrift/pooldrift/audit"

const googleDocs = "https://docs.cloud.google.com/"

// Rules returns the package's rules, in the order of the manual.
func Rules() []*audit.Rule {
	return []*audit.Rule{input, forceDestroy, projectNumber, workerPool, workerPoolGrant, imageAccess, fleetScope, accessLevel, resources}
}

const moduleSource = "https://github.com/GoogleCloudPlatform/terraform-google-enterprise-application/tree/main/modules/hpc-ai-training-infra"
