package training

import "testing"

func TestForceDestroy(t *testing.T) {
	in := func(env string) func(fixture) { return func(s fixture) { s.Env, s.BucketForceDestroy = env, true } }
	runCases(t, forceDestroy, []ruleCase{
		{name: "production", edit: in("production"), want: []string{"bucket_force_destroy true"}},
		{name: "nonproduction", edit: in("nonproduction")},
		{name: "unknown", edit: in(""), skipped: true},
	})
}
