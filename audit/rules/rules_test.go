package rules_test

import (
	"flag"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/cli/report"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

func TestRulesAreDocumentedAndUnique(t *testing.T) {
	id := regexp.MustCompile(`^[a-z]+\.[a-z]+(-[a-z]+)*$`)
	seen := map[string]bool{}
	for _, rule := range rules.All() {
		for field, value := range reflect.ValueOf(*rule).Fields() {
			if value.IsZero() {
				t.Errorf("%s has no %s", rule.ID, field.Name)
			}
		}
		if !id.MatchString(rule.ID) || seen[rule.ID] {
			t.Errorf("the id %q is malformed or used twice", rule.ID)
		}
		seen[rule.ID] = true
		if rule.Severity.Rank() == 0 || !strings.HasPrefix(rule.Source, "https://") {
			t.Errorf("%s has severity %q and source %q", rule.ID, rule.Severity, rule.Source)
		}
	}
}

func TestManualIsCurrent(t *testing.T) {
	const path = "../../docs/rules.md"
	want := report.Manual(rules.All())
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(got), want); diff != "" {
		t.Errorf("docs/rules.md is stale; run make docs:\n%s", diff)
	}
}
