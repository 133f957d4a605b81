package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAutoscaling(t *testing.T) {
	limits := func(low, high int64) func(fixture) {
		return func(s fixture) { s.pool.Autoscaling = &audit.Autoscaling{Min: low, Max: high} }
	}
	windows := func(version string) func(fixture) {
		return func(s fixture) { limits(3, 5)(s); s.pool.ImageType, s.pool.Version = "windows", version }
	}
	runCases(t, autoscalingRule, []ruleCase{
		{name: "minimum of 0", edit: limits(0, 5), want: []string{"tills nodePoolAutoscaling.minReplicas 0"}, says: "--min-replicas 3 --max-replicas 5"},
		{name: "crossed limits are one finding", edit: limits(6, 4), want: []string{"tills nodePoolAutoscaling.maxReplicas 4"}, says: "--replicas 6 --min-replicas 6 --max-replicas 6"},
		{name: "size above", edit: limits(1, 2), want: []string{"tills config.replicas 3"}, says: "--min-replicas 3 --max-replicas 3"},
		{name: "size below", edit: limits(4, 8), want: []string{"tills config.replicas 3"}, says: "--replicas 4"},
		{name: "size at both limits", edit: limits(3, 3)},
		{name: "no size", edit: func(s fixture) { limits(4, 8)(s); s.pool.Replicas = nil }},
		{name: "Windows", edit: windows(""), want: []string{"tills nodePoolAutoscaling 3 to 5"}},
		{name: "Windows where it is gone", edit: windows("1.33.0-gke.1")},
		{name: "Windows of fixed size", edit: func(s fixture) { s.pool.ImageType = "windows" }},
		{name: "limits unknown", edit: func(s fixture) { limits(0, 5)(s); s.pool.Unknown = audit.OnPremAutoscaling }, skipped: []string{"tills"}},
		{name: "size unknown", edit: func(s fixture) { limits(4, 8)(s); s.pool.Unknown = audit.OnPremReplicas }, skipped: []string{"tills"}},
	})
}
