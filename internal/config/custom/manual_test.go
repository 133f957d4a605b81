package custom

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
)

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/custom-rules.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestManualListsEveryField(t *testing.T) {
	documented, defined := map[string]string{}, map[string]string{}
	row := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `(.+?)` \\| .+ \\|$")
	for _, section := range strings.Split(manual(t), "\n### ")[1:] {
		kind, table, _ := strings.Cut(section, "\n")
		for _, m := range row.FindAllStringSubmatch(table, -1) {
			documented[kind+"."+m[1]] = strings.Replace(m[2], "timestamp", "google.protobuf.Timestamp", 1)
		}
	}
	for _, name := range kindNames() {
		k, err := kindNamed(name)
		if err != nil {
			t.Fatal(err)
		}
		var s subject
		audit.Evaluate(inventory(t), []*audit.Rule{{Check: func(p *audit.Pass) { s = k.subjects(p)[0] }}})
		for name, f := range k.fields {
			defined[k.name+"."+name] = f.celType.String()
			if got := f.read(s).Type().TypeName(); got != f.celType.TypeName() && got != "unknown" {
				t.Errorf("%s.%s is a %s", k.name, name, got)
			}
		}
	}
	if diff := cmp.Diff(defined, documented); diff != "" {
		t.Errorf("-code +manual:\n%s", diff)
	}
}

func TestManualStatesTheLimits(t *testing.T) {
	for _, want := range []string{fmt.Sprintf("more than %d characters", maxLength), fmt.Sprintf("a cost above %d ", maxCost)} {
		if !strings.Contains(manual(t), want) {
			t.Errorf("the manual lacks %q", want)
		}
	}
}

func TestManualExamplesFire(t *testing.T) {
	page, ran := manual(t), 0
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(page, -1) {
		var file struct{ Custom []Definition }
		if err := yaml.Unmarshal([]byte(block[1]), &file); err != nil {
			t.Fatal(err)
		}
		for _, d := range file.Custom {
			rule, err := Compile(d)
			if err != nil {
				t.Fatalf("%s: %v", d.Name, err)
			}
			found := audit.Evaluate(inventory(t), []*audit.Rule{rule}).Findings
			if len(found) != 1 || found[0].Rule != "custom."+d.Name || found[0].Message != rule.Doc || found[0].Fix == "" {
				t.Errorf("%s found %+v", d.Name, found)
			}
			ran++
		}
	}
	if want := strings.Count(page, "- name: "); ran != want || ran == 0 {
		t.Errorf("ran %d examples of %d", ran, want)
	}
}
