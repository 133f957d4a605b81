package load_test

import (
	"fmt"
	"log"
	"path/filepath"

	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/load"
)

func ExampleFiles() {
	sets, err := load.Files("testdata/fleet")
	if err != nil {
		log.Fatal(err)
	}
	for _, set := range sets {
		findings, _ := set.Evaluate(rules.All())
		for _, f := range findings {
			fmt.Printf("%s:%d: %s: %s\n", filepath.ToSlash(f.File), f.Line, f.Severity, f.Message)
		}
	}
	// Output:
	// testdata/fleet/pool.tfvars:3: error: The pool runs n2-standard-16, but reservation batch in us-central1-b holds n2-standard-32. New nodes in that zone will fail to start.
}

// The inventory is plain data, for a program's own questions and rules.
func ExampleSet() {
	sets, err := load.Files("testdata/fleet/reservations.json")
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range sets[0].Inventory.Reservations {
		fmt.Printf("%s has %d of %d machines free\n", r.Name, r.Count-r.InUse, r.Count)
	}
	// Output: batch has 2 of 8 machines free
}
