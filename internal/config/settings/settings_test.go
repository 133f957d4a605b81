package settings

import (
	"strings"
	"testing"
)

func TestABadSettingIsNamed(t *testing.T) {
	for _, c := range []struct{ variable, value string }{
		{"POOLDRIFT_SCOPE", ""},
		{"POOLDRIFT_SCOPE", "ml-prod,folder/12"},
		{"POOLDRIFT_SCOPE", "organizations/example.com"},
		{"POOLDRIFT_STATE", "s3://bucket"},
		{"POOLDRIFT_STATE", "gs://"},
		{"POOLDRIFT_TOPIC", "findings"},
		{"POOLDRIFT_TABLE", "drift.findings"},
		{"POOLDRIFT_WORK_TOPIC", "projects/ops/subscriptions/work"},
		{"POOLDRIFT_API_ENDPOINT", "http://192.0.2.1:8080"},
	} {
		t.Run(c.variable+"="+c.value, func(t *testing.T) {
			t.Setenv("POOLDRIFT_SCOPE", "ml-prod")
			t.Setenv(c.variable, c.value)
			if err := FromEnvironment().Check(); err == nil || !strings.HasPrefix(err.Error(), c.variable) {
				t.Errorf("Check() = %v, want an error that names the variable", err)
			}
		})
	}
}

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	s := Settings{Scope: "ml-prod, folders/12,projects/ml-dev,example.com:legacy,", State: "gs://state/", Table: "ops:drift.findings"}
	if err := s.Check(); err != nil {
		t.Error(err)
	}
}

func TestCloudRunNeedsAStateBucket(t *testing.T) {
	t.Setenv("K_SERVICE", "pooldrift-audit")
	if err := (Settings{Scope: "ml-prod"}).Check(); err == nil || !strings.Contains(err.Error(), "POOLDRIFT_STATE") {
		t.Errorf("Check() = %v, want an error that names POOLDRIFT_STATE", err)
	}
}
