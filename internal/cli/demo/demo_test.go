package demo

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func TestMain(m *testing.M) { offline.Main(m) }

func TestTheStory(t *testing.T) {
	const golden = "../../../testdata/demo.txt"
	t.Setenv("NO_COLOR", "1")
	var got strings.Builder
	if err := Run(t.Context(), &got); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("output differs; if that is meant, run with -update (-want +got):\n%s", diff)
	}
}
