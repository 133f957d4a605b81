package files

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/saved"
)

// withFormat adds a format, which is a JSON object with the key "buggy", for one test.
func withFormat(t *testing.T, read func(input.File) (*input.Contents, error)) {
	before := objectFormats
	t.Cleanup(func() { objectFormats = before })
	objectFormats = append(slices.Clone(before), before[0])
	added := &objectFormats[len(before)]
	added.recognise, added.read = func(keys []string) bool { return slices.Contains(keys, "buggy") }, read
}

func TestAReaderThatPanicsNamesItsFileAndStopsNoOther(t *testing.T) {
	for name, read := range map[string]func(input.File) (*input.Contents, error){
		"at once": func(input.File) (*input.Contents, error) { panic("a bug") },
		"in a later step": func(f input.File) (*input.Contents, error) {
			c, err := saved.Read(f)
			c.Later(f.Name, func(*input.Contents) error { panic("a bug") })
			return c, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			withFormat(t, read)
			dir := write(t, map[string]string{"bad": `{"buggy": true}`, "good": cluster})
			bad := filepath.Join(dir, "bad")
			for _, paths := range [][]string{{dir}, {bad, filepath.Join(dir, "good")}} {
				c, _, err := Load(paths, nil)
				if err != nil {
					t.Fatal(err)
				}
				found := audit.Evaluate(&c.Inventory, nil).Findings
				if len(c.Pools) != 1 || len(found) != 1 || !strings.Contains(found[0].Message, bad+": internal error: a bug") || c.PlaceOf(found[0]).File != bad {
					t.Errorf("%q: %d pools, and findings %+v", paths, len(c.Pools), found)
				}
			}
		})
	}
}
