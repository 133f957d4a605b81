package tfconfig_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

type fileTree = map[string]string

// storeJSON is on one line.
func storeJSON(t *testing.T, more string) string {
	object, _ := hclsyntax.ParseExpression([]byte("{\n"+store+more+"\n}"), "", hcl.InitialPos)
	value, _ := object.Value(nil)
	data, err := ctyjson.Marshal(value, value.Type())
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVariableFiles(t *testing.T) {
	const bad, good = `platform = "bsd"`, `platform = "linux"`
	unnamed := storeWith(`cluster_name             = "store"`, "")
	for _, tc := range []treeCase{
		{name: "JSON under any name", tree: fileTree{"x.txt": storeJSON(t, bad)}, want: []string{"x.txt:1 onprem.module-input bsd"}},
		{name: "broken JSON", tree: fileTree{"x.json": strings.TrimSuffix(storeJSON(t, ""), "}")}, err: "x.json:1: syntax error"},
		{name: "standard input", tree: fileTree{"-": "/* a\n*/" + store + bad}, paths: "-", want: []string{"(standard input):27 onprem.module-input bsd"}},
		{name: "Windows", tree: fileTree{"x": "\ufeff" + strings.ReplaceAll(store+bad, "\n", "\r\n")}, want: []string{"x:26 onprem.module-input bsd"}},
		{
			name: "order of precedence",
			tree: fileTree{"terraform.tfvars": store + good, "terraform.tfvars.json": `{"platform": "j", "timeout_create": "j"}`, "a.auto.tfvars.json": `{"platform": "a"}`, "b.auto.tfvars": bad},
			want: []string{"b.auto.tfvars:1 onprem.module-input bsd", "terraform.tfvars.json:1 onprem.module-input j"},
		},
		{
			name: "a variable is replaced whole",
			tree: fileTree{"terraform.tfvars": store + "control_plane_node = { cpus = 1 }", "a.auto.tfvars": "control_plane_node = { memory = 8192 }"},
		},
		{
			name: "environments",
			tree: fileTree{
				"terraform.tfvars": strings.Replace(unnamed, "admin_cluster_membership", "#", 1), "backend.tfvars": `bucket = "state"`,
				"dev.tfvars":  "cluster_name = \"dev\"\nadmin_cluster_membership = \"projects/a/locations/global/memberships/a\"\n" + bad,
				"prod.tfvars": "cluster_name = \"Prod\"\nadmin_cluster_membership = \"projects/a/locations/global/memberships/b\"",
			},
			want: []string{"dev.tfvars:3 onprem.module-input bsd", "prod.tfvars:1 onprem.name Prod"}, skipped: 1,
		},
		{name: "a named file is laid over", tree: fileTree{"terraform.tfvars": unnamed + bad, "a.tfvars": "cluster_name = \"a\"\n" + good}, paths: "a.tfvars"},
		{
			name: "two files for one cluster", tree: fileTree{"a.tfvars": store + good, "b.tfvars": store + bad},
			want: []string{"b.tfvars:26 onprem.module-input bsd"},
		},
		{
			name:    "other Terraform",
			tree:    fileTree{"a/terraform.tfvars": store, "a/terraform.tfvars.example": store + bad, "b/main.tf": "resource {", "b/x.tfvars": "a = [", "c/x.tfvars": `region = "r"`},
			skipped: 4,
		},
		{name: "a broken file that Terraform would load", tree: fileTree{"terraform.tfvars": store, "x.auto.tfvars": "platform = "}, err: "x.auto.tfvars:1: syntax error in or after platform"},
		{name: "nothing but other Terraform", tree: fileTree{"main.tf": `module "vpc" { source = "acme/vpc/aws" }`}, err: "nothing to check (files skipped: 1)"},
	} {
		t.Run(tc.name, tc.run)
	}
}

// storeBlock has what is added on line 28.
func storeBlock(arguments string) string {
	return "module \"store\" {\nsource = \"github.com/telia-oss/terraform-google-gkeonprem-module?ref=v1\"\n" + arguments + "\n}\n"
}

func TestModuleBlocks(t *testing.T) {
	byVariable := storeBlock(store + "platform = var.os")
	doubling, chain := "locals {\nl0 = [1]\n", "locals {\nl0 = 1\n"
	for i := range 200 {
		doubling += fmt.Sprintf("l%d = [local.l%d, local.l%[2]d]\n", i+1, i)
		chain += fmt.Sprintf("l%d = local.l%d\n", i+1, i)
	}
	for _, tc := range []treeCase{
		{name: "literals", tree: fileTree{"main.tf": storeBlock(store + "platform = \"bsd\"\ndepends_on = [a.b]")}, want: []string{"main.tf:28 onprem.module-input bsd"}},
		{
			name: "a local copy", tree: fileTree{"main.tf": "module \"a\" {\nsource = \"./cluster\"\n" + store + "plattform = 1\n}"},
			want: []string{"main.tf:28 input.unknown plattform"},
		},
		{
			name: "a default beside a named file", paths: "main.tf", tree: fileTree{"main.tf": byVariable, "variables.tf": "variable \"os\" {\ndefault = \"bsd\"\n}"},
			want: []string{"variables.tf:2 onprem.module-input bsd"},
		},
		{
			name: "tfvars win", tree: fileTree{"main.tf": byVariable + `variable "os" { default = "linux" }`, "terraform.tfvars": `os = "bsd"`},
			want: []string{"terraform.tfvars:1 onprem.module-input bsd"},
		},
		{
			name: "an environment below", tree: fileTree{"main.tf": byVariable + `variable "os" {}`, "envs/prod.tfvars": `os = "bsd"`},
			want: []string{"envs/prod.tfvars:1 onprem.module-input bsd"},
		},
		{
			name: "a named environment", paths: "prod.tfvars", tree: fileTree{"main.tf": byVariable + `variable "os" {}`, "prod.tfvars": `os = "bsd"`},
			want: []string{"prod.tfvars:1 onprem.module-input bsd"},
		},
		{
			name: "an override", tree: fileTree{"main.tf": storeBlock(store + `platform = "linux"`), "a_override.tf": `module "store" { platform = "bsd" }`},
			want: []string{"a_override.tf:1 onprem.module-input bsd"},
		},
		{
			name: "locals and functions",
			tree: fileTree{"main.tf": storeBlock(store + "platform = local.a.os"), "locals.tf": `locals {
				a = merge({ os = "linux" }, { os = join("", [for s in local.b : lower(s)]) })
				b = [coalesce("", "B"), replace("xx", "/x+/", "S"), "D${length({ a = 1 })}"]
			}`},
			want: []string{"locals.tf:2 onprem.module-input bsd1"},
		},
		{
			name: "sensitive", tree: fileTree{"main.tf": byVariable + `variable "os" { sensitive = true }`, "terraform.tfvars": `os = "bsd"`},
			notes: []string{"main.tf:28: platform cannot be evaluated"},
		},
		{
			name: "what is known beside what is not",
			tree: fileTree{"main.tf": storeBlock(storeWith(storeRange, "data.ipam.a.range", "= 40", "= 20", `"10.1.0.2"`, `try(file("dns"), "x")`))},
			want: []string{"main.tf:25 onprem.node-size 20"}, notes: []string{"main.tf:13: network_config.dns_servers[0] cannot", "main.tf:16: network_config.worker_node_ip_ranges[0] cannot"},
		},
		{
			name: "a cycle", tree: fileTree{"main.tf": storeBlock(store[:strings.Index(store, "node_pools_config")]+"node_pools_config = local.a") + "locals {\na = local.b\nb = local.a\n}"},
			notes: []string{"node_pools_config cannot be evaluated"},
		},
		{
			name: "for_each", tree: fileTree{"main.tf": storeBlock(storeWith(`"store"`, "each.key", "/hq", "/${each.value}") + `for_each = toset(["a", "B"])`)},
			want: []string{"main.tf:5 onprem.name B"},
		},
		{name: "a count of none", tree: fileTree{"main.tf": storeBlock(store + "platform = \"bsd\"\ncount = 0")}},
		{name: "a variable of the wrong type", tree: fileTree{"main.tf": byVariable + `variable "os" { type = string }`, "terraform.tfvars": "os = []"}, err: "terraform.tfvars:1: os: wrong type"},
		{name: "a broken sibling", paths: "main.tf", tree: fileTree{"main.tf": byVariable, "other.tf": "locals {"}, err: "other.tf:1: syntax error"},
		{name: "locals that double", tree: fileTree{"main.tf": storeBlock(store+"platform = local.l60") + doubling + "}"}, err: "past the limit of 200000 items"},
		{name: "a chain of locals", tree: fileTree{"main.tf": storeBlock(store+"platform = local.l200") + chain + "}"}, err: "past the limit of 100 locals"},
		{
			name:  "endless loops",
			tree:  fileTree{"main.tf": storeBlock(store+"timeout_create = join(\"\", flatten([for a in local.n : [for b in local.n : [for c in local.n : c if false]]]))") + "locals { n = range(1000) }"},
			notes: []string{"timeout_create cannot be evaluated"},
		},
	} {
		t.Run(tc.name, tc.run)
	}
}
