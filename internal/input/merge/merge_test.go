package merge

import (
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

func TestMerge(t *testing.T) {
	const cluster = "//container.googleapis.com/projects/shop/locations/l/clusters/c"
	const name = cluster + "/nodePools/p"
	copyIn := func(file string) *input.Contents {
		p := &input.Contents{}
		switch file {
		case "deletes pool":
			p.Deleted = []string{name}
			return p
		case "deletes cluster":
			p.Deleted = []string{cluster}
			return p
		case "planned", "state":
			p.Declare(name, input.Place{}, input.Origin{})
			p.Applied = file == "state"
		case "unchanged":
			p.Declare(name, input.Place{}, input.Origin{})
			p.Unchanged = map[string]bool{name: true}
		}
		p.Pools = []*audit.Pool{{Resource: name, Status: file}}
		p.Locate(name, "", input.Place{File: file})
		return p
	}
	for _, tc := range []struct{ a, b, want string }{
		{"observed", "planned", "planned"},
		{"state", "planned", "planned"},
		{"state", "deletes pool", ""},
		{"observed", "unchanged", "observed"},
		{"unchanged", "planned", "planned"},
		{"observed", "deletes pool", ""},
		{"unchanged", "deletes cluster", ""},
		{"planned", "deletes pool", "planned"}, // It moves from one state to another.
	} {
		for _, order := range [][2]string{{tc.a, tc.b}, {tc.b, tc.a}} {
			c := Contents(copyIn(order[0]), copyIn(order[1]))
			var winners []string
			for _, pool := range c.Pools {
				winners = append(winners, pool.Status)
			}
			got := strings.Join(winners, ",")
			if at := c.Places[input.Spot{Resource: name}]; got != tc.want || at.File != tc.want || c.Planned[name] != (got == "planned") || c.Unchanged[name] || (len(c.Deleted) > 0) != (got == "") {
				t.Errorf("%q: got %q at %q, want %q; planned %v, deleted %v", order, got, at, tc.want, c.Planned, c.Deleted)
			}
		}
	}
}
