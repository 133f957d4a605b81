package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAdminAccess(t *testing.T) {
	admins := func(users ...string) func(fixture) {
		return func(s fixture) { s.cluster.AdminUsers = append([]string{}, users...) }
	}
	const field = "store authorization.adminUsers"
	runCases(t, adminAccess, []ruleCase{
		{name: "empty", edit: admins(), want: []string{field + " none"}, says: "--admin-users EMAIL"},
		{name: "absent", edit: func(fixture) {}},
		{name: "addresses", edit: admins("o'neil+ops@example.com", "ci@retail.iam.gserviceaccount.com")},
		{name: "IAM prefix", edit: admins("user:ops@example.com", "o'neil@example.com"), want: []string{field + ".username user:ops@example.com"},
			says: `--admin-users ops@example.com --admin-users 'o'"'"'neil@example.com'`},
		{name: "each bad name", edit: admins("root", "ops@example", "Ops <ops@example.com>"),
			want: []string{field + ".username root", field + ".username ops@example", field + ".username Ops <ops@example.com>"}},
		{name: "gateway user", edit: func(s fixture) { s.cluster.GatewayUsers = []string{"ops", "ops@example.com"} }, want: []string{"store connect_gateway_users ops"}},
		{name: "bare metal", bareMetal: true, edit: admins(), want: []string{"store securityConfig.authorization.adminUsers none"}, says: "bare-metal clusters update"},
		{name: "admin cluster", bareMetal: true, edit: func(s fixture) { admins()(s); s.cluster.Admin = true }},
		{name: "unknown", edit: func(s fixture) { admins()(s); s.cluster.Unknown = audit.OnPremUsers }, skipped: []string{"store"}},
	})
}
