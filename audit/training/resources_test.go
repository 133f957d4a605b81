package training

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestResources(t *testing.T) {
	runCases(t, resources, []ruleCase{
		{name: "no bucket", edit: without(audit.Buckets), want: []string{"name missing"}, says: "Bucket logs"},
		{name: "no repository", edit: without(audit.Repositories), want: []string{"name missing"}, says: "private-images"},
		{name: "no builder", edit: without(audit.ServiceAccounts), want: []string{"name missing"}, says: "ai-builder@"},
		{name: "disabled", edit: func(s fixture) { s.parts[audit.ServiceAccounts].Disabled = true }, want: []string{"disabled true"}},
		{name: "multi-region", edit: func(s fixture) { s.parts[audit.Buckets].Location = "EU" }, want: []string{"location eu"}},
		{name: "unknown", edit: denied(audit.Buckets), skipped: true},
	})
}
