package tfconfig_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input/files"
)

// seededStore changes one of the values that the module validates, so that no other fault can stand in for it.
func seededStore(r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	address := func() string { return fmt.Sprintf("10.20.%d.%d", 1+r.IntN(4)/3, r.IntN(270)) }
	switch r.IntN(10) {
	case 0:
		return store + "platform = " + pick(`"linux"`, `"darwin"`, `"Linux"`, `"windows"`, `""`, `"linux\n"`, `" darwin"`, "null", "[]", "1")
	case 1:
		return store + "gke_onprem_version = " + pick(`"1.31.100-gke.136"`, `"1.31.100"`, `"v1.31.0-gke.1"`, `"1.31.0-gke."`, `"1.31.0-GKE.1"`, `"1.31.0-gke.1 "`, `""`, "null", "1.31")
	case 2:
		return storeWith("cpus", "image_type = "+pick(`"cos"`, `"ubuntu"`, `"ubuntu_cgv2"`, `"windows"`, `"COS"`, `"cos_containerd"`, `""`, "null", "{}")+", cpus")
	case 3:
		lines := strings.Split(store, "\n")
		i := []int{0, 1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12, 13, 16, 17, 18}[r.IntN(16)]
		name, _, _ := strings.Cut(lines[i], "=")
		lines[i] = pick("", name+"= null", name+"= {}", name+"= [[]]")
		return strings.Join(lines, "\n")
	case 4, 5:
		a, b := address(), address()
		return storeWith(storeRange, storeRange+", "+pick(`"`+a+`"`, `"`+a+`/28"`, `"`+a+" - "+b+`"`, `"`+a+"-"+a+`"`, `"`+a+"-"+b+"-"+b+`"`, `"`+a+`-40"`,
			`"10.20.2.01-10.20.2.09"`, `"10.20.2.1 -10.20.2.9"`, `" 10.20.2.1-10.20.2.9"`, `"fd00::1-fd00::9"`, `""`, "null"))
	}
	return storeWith(storeRange, `"`+address()+"-"+address()+`"`)
}

func TestWhatOpenTofuRefusesIsAnError(t *testing.T) {
	const count, variable = 300, "POOLDRIFT_ONPREM_VARIABLES"
	if _, err := exec.LookPath("tofu"); err != nil || os.Getenv(variable) == "" {
		t.Skipf("needs tofu, and the path of the module's variables.tf in %s", variable)
	}
	declarations, err := os.ReadFile(os.Getenv(variable))
	if err != nil {
		t.Fatal(err)
	}
	dir, r, cases := t.TempDir(), rand.New(rand.NewPCG(1, 2)), map[string]string{}
	for seen := map[string]bool{}; len(cases) < count; {
		tfvars, name := seededStore(r), fmt.Sprintf("case%d", len(cases))
		if seen[tfvars] {
			continue
		}
		seen[tfvars], cases[name] = true, tfvars
		// Each has its own copy of the module, so that the file of a diagnostic tells the case.
		if err := cmp.Or(
			os.Mkdir(filepath.Join(dir, name), 0o755),
			os.WriteFile(filepath.Join(dir, name, "variables.tf"), declarations, 0o644),
			os.WriteFile(filepath.Join(dir, name+".tf"), fmt.Appendf(nil, "module %q {\nsource = \"./%[1]s\"\n%s\n}\n", name, tfvars), 0o644),
		); err != nil {
			t.Fatal(err)
		}
	}
	refused, stricter := refusedByTofu(t, dir), 0
	for name, tfvars := range cases {
		c, _, err := files.Load([]string{"-"}, strings.NewReader(tfvars))
		if err != nil && !strings.Contains(err.Error(), "wrong type") {
			t.Fatalf("%v\n%s", err, tfvars)
		}
		reported := err != nil || slices.ContainsFunc(judgeOnPrem(c), func(f audit.Finding) bool { return f.Severity == audit.Error })
		if refused[name] && !reported {
			t.Errorf("OpenTofu refuses these inputs, and there is no error:\n%s", tfvars)
		} else if reported && !refused[name] {
			stricter++
		}
	}
	clean := count - len(refused) - stricter
	t.Logf("%d inputs: %d refused by OpenTofu, %d more with an error, %d accepted by both", count, len(refused), stricter, clean)
	if len(refused) < count/4 || clean < count/10 {
		t.Error("the inputs are too one-sided to show anything")
	}
}

// refusedByTofu takes out the calls that a plan fails on until it succeeds, since one kind of error can hide another.
func refusedByTofu(t *testing.T, dir string) map[string]bool {
	refused, caseName := map[string]bool{}, regexp.MustCompile(`^case\d+`)
	for _, command := range []string{"get", "plan"} {
		for {
			tofu := exec.CommandContext(t.Context(), "tofu", "-chdir="+dir, command, "-json")
			output, err := tofu.Output()
			if err == nil {
				break
			}
			before := len(refused)
			for line := range bytes.Lines(output) {
				var message struct {
					Diagnostic struct {
						Severity string
						Range    struct{ Filename string }
					}
				}
				if json.Unmarshal(line, &message) != nil || message.Diagnostic.Severity != "error" {
					continue
				}
				if name := caseName.FindString(message.Diagnostic.Range.Filename); name != "" && !refused[name] {
					if refused[name] = true; os.Remove(filepath.Join(dir, name+".tf")) != nil {
						t.Fatal("cannot take out", name)
					}
				}
			}
			if len(refused) == before {
				t.Fatalf("tofu %s: %v\n%s", command, err, output)
			}
		}
	}
	return refused
}
