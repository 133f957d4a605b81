package manifest_test

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/manifest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// fixture returns a file of testdata, with pairs of old and new text replaced.
func fixture(t *testing.T, name string, edits ...string) string {
	t.Helper()
	s := string(must(os.ReadFile(filepath.Join("testdata", name))))
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(s, edit[0]) {
			t.Fatalf("%s lacks %q", name, edit[0])
		}
		s = strings.Replace(s, edit[0], edit[1], 1)
	}
	return s
}

func parse(text string) (docs []*yaml.Node) {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		doc := new(yaml.Node)
		err := decoder.Decode(doc)
		if errors.Is(err, io.EOF) {
			return docs
		}
		docs = append(docs, must(doc, err))
	}
}

// load saves the files, reads those whose name does not end in "?", and adds them to the inventory.
func load(t *testing.T, inv audit.Inventory, files map[string]string) (*input.Contents, error) {
	t.Helper()
	dir, all := t.TempDir(), &input.Contents{Inventory: inv, Places: map[input.Spot]input.Place{}, Origins: map[string]input.Origin{}}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		name, unnamed := strings.CutSuffix(filepath.Join(dir, key), "?")
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(files[key]), 0o600)); err != nil {
			t.Fatal(err)
		}
		if unnamed {
			continue
		}
		c, err := manifest.Read(input.File{Name: name}, parse(files[key]))
		if err != nil {
			return nil, err
		}
		all.Add(&c.Inventory)
		maps.Copy(all.Places, c.Places)
		all.Finish = append(all.Finish, c.Finish...)
	}
	if err := all.Settle(); err != nil {
		return nil, err
	}
	return all, nil
}

// expect compares the findings above info, each as its rule, file and line, and returns them.
func expect(t *testing.T, all *input.Contents, want ...string) (findings []audit.Finding) {
	t.Helper()
	var got []string
	for _, f := range audit.Evaluate(&all.Inventory, rules.All()).Findings {
		if at := all.PlaceOf(f); f.Severity != audit.Info {
			got, findings = append(got, fmt.Sprintf("%s %s:%d", f.Rule, filepath.Base(at.File), at.Line)), append(findings, f)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("findings (-want +got):\n%s\n%+v", diff, findings)
	}
	return findings
}

func TestRecognise(t *testing.T) {
	for text, want := range map[string]bool{
		fixture(t, "class.yaml"):    true,
		fixture(t, "shop.yaml"):     true,
		fixture(t, "shop-ips.yaml"): true,
		"{kind: List, items: [{kind: Pod}, {apiVersion: cloud.google.com/v1, kind: ComputeClass}]}": true,
		"{kind: List, items: [{kind: Pod}]}":            false,
		"{apiVersion: karpenter.sh/v1, kind: NodePool}": false,
		"blocks: [{type: section}]":                     false,
		"[1, 2]":                                        false,
	} {
		if got := manifest.Recognise(parse(text)[0]); got != want {
			t.Errorf("Recognise(%q) = %t", text, got)
		}
	}
}

func TestErrorsGiveThePlaceAndNoValue(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"c:13: the ComputeClass has text where true or false is expected":     {"c": fixture(t, "class.yaml", "spot: true", "spot: secret")},
		"c:36: the user cluster file has a list where a whole number is":      {"c": fixture(t, "shop.yaml", "replicas: 4", "replicas: [4]")},
		"c:35: the bare metal Cluster has text where a mapping is expected":   {"c": fixture(t, "depot.yaml", "proxy:\n    url: http://", "proxy: secret@")},
		`c:36: a second node pool is named "tills"`:                           {"c": fixture(t, "shop.yaml", "nodePools:", "nodePools:\n  - name: tills")},
		`c:12: network.ipMode.type is "fixed"`:                                {"c": fixture(t, "shop.yaml", "static", "fixed")},
		"c:4: in the user cluster file, mapping key \"name\" already defined": {"c": fixture(t, "shop.yaml", "name: shop", "name: a\nname: b")},
		"shop-ips.yaml: expected a list of blocks":                            {"c": fixture(t, "shop.yaml"), "shop-ips.yaml?": "secret"},
	} {
		if _, err := load(t, audit.Inventory{}, files); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
