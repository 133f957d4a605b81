package advice_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A sample holds one gcloud command of each shape that the rules print.
type sample struct {
	commands []string
	shapes   map[string]bool
}

func sampleCommands(t *testing.T) []string {
	t.Helper()
	s, dir := &sample{shapes: map[string]bool{}}, t.TempDir()
	for _, name := range []string{"gke", "vmware", "bare metal"} {
		for seed := range families[name].seeds * uint64(*scale) {
			for _, f := range families[name].generate(seed).judge(t, dir) {
				s.addFix(f.Fix)
			}
		}
	}
	for _, f := range audit.Evaluate(brokenTraining(), rules.All()).Findings {
		s.addFix(f.Fix)
	}
	for _, k := range resource.Kinds {
		of := audit.Source{Kind: k.Name, Project: "retail", Name: "//" + audit.OnPremService + "/" + site + "vmwareClusters/store"}
		if s.addFix(source.Disabled(k, of, of.Project).Fix); k.Export.Command != nil {
			s.add("gcloud " + strings.Join(k.Export.Command(of), " ") + " --format json")
		}
	}
	for _, rule := range rules.All() {
		for _, quoted := range inManual.FindAllStringSubmatch(rule.Reason+rule.Fix, -1) {
			s.add(quoted[1])
			s.add(strings.Replace(quoted[1], " vmware ", " bare-metal ", 1))
		}
	}
	return s.commands
}

var (
	inManual = regexp.MustCompile("`(gcloud [^`]+)`")
	// inProse matches the flags that a fix gives without a command, and lone the flags of which it gives only the name.
	inProse = regexp.MustCompile(`Recreate (?:the pool|pool \S+) with (--.*?)(?:, and keep|,? (?:and )?with)`)
	lone    = regexp.MustCompile(`(?:without|or|as) (--[a-z-]+)`)
)

func (s *sample) addFix(fix string) {
	prose, commands := text.SplitFix(fix)
	for command := range strings.SplitSeq(commands, " && ") {
		s.add(command)
	}
	const create = "gcloud container node-pools create trainer --cluster lab --location europe-west4 --project vision "
	for _, flags := range inProse.FindAllStringSubmatch(prose, -1) {
		s.addPairs(create, flags[1])
	}
	for _, flag := range lone.FindAllStringSubmatch(prose, -1) {
		s.addPairs(create, flag[1]+" "+anyValue[flag[1]])
	}
}

// anyValue holds a value for each flag that a fix may name without one.
var anyValue = map[string]string{
	"--accelerator": "type=nvidia-l4,count=1", "--data-cache-count": "1", "--ephemeral-storage-local-ssd": "count=1", "--local-nvme-ssd-block": "count=1",
	"--local-ssd-count": "1", "--machine-type": "ct6e-standard-4t", "--min-cpu-platform": "icelake", "--placement-policy": "near",
	"--placement-type": "COMPACT", "--reservation": "bank", "--tpu-topology": "4x4",
}

// significant matches what gcloud's parser tells apart: flags, the keys in their values, and the values that it checks against a list.
var significant = regexp.MustCompile(`--(?:reservation-affinity|placement-type|image-type|share-setting) \S+|--[a-z-]+|(?:driver-version|strategy|interface)=[a-z-]+|[a-z-]{2,}=|:\w*No\w+|\b[A-Z]{4,}\b`)

func (s *sample) add(command string) {
	if command == "" {
		return
	}
	words := strings.Fields(command)
	verb := words[:slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, "--") })]
	if len(verb) > 3 && !slices.Contains([]string{"list", "query-version-config"}, verb[len(verb)-1]) {
		verb = verb[:len(verb)-1] // The resource's name.
	}
	parts := significant.FindAllString(command, -1)
	slices.Sort(parts)
	if shape := strings.Join(slices.Concat(verb, slices.Compact(parts)), " "); !s.shapes[shape] {
		s.shapes[shape], s.commands = true, append(s.commands, command)
	}
}

// addPairs is for flags that come in too many combinations to try each. It keeps a command for every two that meet.
func (s *sample) addPairs(command, flags string) {
	parts, known := significant.FindAllString(flags, -1), len(s.shapes)
	for _, a := range parts {
		for _, b := range parts {
			s.shapes[a+" beside "+b] = true
		}
	}
	if len(s.shapes) > known {
		s.commands = append(s.commands, command+flags)
	}
}

// brokenTraining is a deployment with every fault that a command mends.
func brokenTraining() *audit.Inventory {
	d := &audit.TrainingDeployment{
		Resource: audit.TrainingName("vision-infra", "vision-production"), InfraProject: "vision-infra", ClusterProject: "vision-gke", Region: "europe-west4", Env: "production", Team: "vision",
		ClusterServiceAccounts: map[string]string{"nodes": "nodes@vision-gke.iam.gserviceaccount.com"}, WorkerPoolID: "projects/builds/locations/europe-west2/workerPools/private",
		Live: &audit.TrainingSite{FleetProject: "vision-gke", TriggerProject: "vision-infra"},
	}
	inv := &audit.Inventory{Complete: true, Projects: []audit.Project{{ID: "vision-infra", Number: "11"}}}
	inv.Training.Deployments = []*audit.TrainingDeployment{d}
	for kind, part := range map[audit.Kind]*audit.TrainingPart{
		audit.WorkerPools: {State: "RUNNING"}, audit.Repositories: {}, audit.ServiceAccounts: {Disabled: true}, audit.ProjectGrants: {}, audit.RepositoryGrants: {},
	} {
		part.Source, _ = d.Source(kind)
		inv.Training.Parts = append(inv.Training.Parts, part)
	}
	return inv
}

// TestTheSampleHasEveryCommand keeps a command or a flag that is added to a rule from escaping [TestGcloudParsesEveryCommand].
func TestTheSampleHasEveryCommand(t *testing.T) {
	t.Parallel()
	commands := sampleCommands(t)
	for _, root := range []string{"../../audit", ".", "../resource"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				return err
			}
			for node := range ast.Preorder(file) {
				words := commandWords(node)
				if words != nil && !slices.ContainsFunc(commands, func(command string) bool { return hasAll(command, words) }) {
					t.Errorf("%s: no sampled command has %q; add a fault that prints it", path, words)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func hasAll(command string, words []string) bool {
	command = strings.ReplaceAll(command, "'", "")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(command+" ", " "+word+" ") })
}

// commandWords returns what a piece of source puts into one command: a flag, or the constant words of a list or a call that has a flag or a verb.
func commandWords(node ast.Node) (words []string) {
	var items []ast.Expr
	var builds bool
	switch n := node.(type) {
	case *ast.BasicLit:
		items = []ast.Expr{n}
	case *ast.CompositeLit:
		items = n.Elts
	case *ast.CallExpr:
		f, _ := n.Fun.(*ast.SelectorExpr)
		items, builds = n.Args, f != nil && (f.Sel.Name == "Run" || strings.HasSuffix(f.Sel.Name, "Command"))
	}
	for _, item := range items {
		if literal, ok := item.(*ast.BasicLit); ok {
			// Advice ends in a full stop.
			if word, err := strconv.Unquote(literal.Value); err == nil && word != "" && !strings.HasSuffix(word, ".") {
				words, builds = append(words, word), builds || strings.HasPrefix(word, "--")
			}
		}
	}
	if !builds {
		return nil
	}
	return words
}
