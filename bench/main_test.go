// Package bench measures pooldrift as a whole, at the size of a large fleet. Run it with `make bench`.
package bench

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

// built holds the paths of the programs that this run has built.
var built = map[string]bool{}

// binary builds a main package, such as "../cmd/pooldrift", once in a run, and returns the program's path.
func binary(b *testing.B, pkg string) string {
	b.Helper()
	path, err := filepath.Abs(filepath.Join("..", "bin", "bench", filepath.Base(pkg)))
	if err != nil {
		b.Fatal(err)
	}
	if !built[path] {
		if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", path, pkg).CombinedOutput(); err != nil {
			b.Fatalf("building %s: %v\n%s", pkg, err, out)
		}
		built[path] = true
	}
	return path
}
