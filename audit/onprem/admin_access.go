package onprem

import (
	"fmt"
	"net/mail"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var adminAccess = &audit.Rule{
	ID:       "onprem.admin-access",
	Severity: audit.Warning,
	Doc:      "A user cluster's administrators and Connect Gateway users are e-mail addresses.",
	Reason: "These users sign in with their Google identity, which is a bare e-mail address, so any other name lets nobody in. " +
		"A list of administrators that is there but empty leaves the kubeconfig file as the only way in. A cluster without the list is not reported.",
	Example: "An administrator is written as in an IAM policy, user:dana@example.com.",
	Fix:     "Update the cluster with the address of each administrator. The update replaces the whole list.",
	Source:  "https://docs.cloud.google.com/sdk/gcloud/reference/container/vmware/clusters/update",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			switch {
			case c.Admin:
			case c.Unknown.Has(audit.OnPremUsers):
				p.Skip(c.Resource, "")
			default:
				checkUsers(p, c)
			}
		}
	},
}

func checkUsers(p *audit.Pass, c *cluster) {
	field := "authorization.adminUsers"
	if c.Platform == audit.BareMetal {
		field = "securityConfig." + field
	}
	if c.AdminUsers != nil && len(c.AdminUsers) == 0 {
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Field:    field,
			Expected: "at least one user",
			Actual:   "none",
			Message:  fmt.Sprintf("Cluster %s has an empty list of administrators. It grants nobody access through the console or Connect Gateway.", c.id()),
			Remedies: advice.Update(c.Resource, advice.Append(field+".username", someEmail)),
		})
	}
	report := func(field, role, user string, remedies []audit.Remedy) {
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Field:    field,
			Key:      user,
			Expected: "an e-mail address",
			Actual:   user,
			Message:  fmt.Sprintf("Cluster %s lists %q as %s, but that is not an e-mail address. Nobody can sign in under that name.", c.id(), user, role),
			Remedies: remedies,
		})
	}
	strangers := slices.DeleteFunc(slices.Sorted(slices.Values(c.AdminUsers)), isEmail)
	var edits []audit.Edit
	for _, user := range strangers {
		edits = append(edits, advice.Replace(field+".username", user, likelyEmail(user)))
	}
	remedies := advice.Update(c.Resource, edits...)
	for _, user := range strangers {
		report(field+".username", "an administrator", user, remedies)
	}
	for _, user := range c.GatewayUsers {
		if !isEmail(user) {
			report("connect_gateway_users", "a Connect Gateway user", user, advice.Update(c.Resource, advice.Replace("connect_gateway_users", user, likelyEmail(user))))
		}
	}
}

var someEmail = audit.Choice{Placeholder: "EMAIL", Meaning: "the user's e-mail address"}

func isEmail(s string) bool {
	parsed, err := mail.ParseAddress(s)
	return err == nil && parsed.Address == s && strings.Contains(s[strings.LastIndexByte(s, '@'):], ".")
}

// likelyEmail returns the address in a name that has an IAM prefix or stray spaces, or else a choice.
func likelyEmail(user string) audit.Value {
	if bare := strings.TrimSpace(user[strings.IndexByte(user, ':')+1:]); isEmail(bare) {
		return audit.Text(bare)
	}
	return someEmail
}
