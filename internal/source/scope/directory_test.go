package scope

import (
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestADirectoryForgetsWhatIsTooOldToUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := NewDirectory(nil)
		for _, p := range []Project{{ID: "oldest", Number: "1"}, {ID: "recent", Number: "2"}, {ID: "newest", Number: "3"}} {
			p.Parent = "folders/7"
			d.Learn(p, time.Now())
			time.Sleep(keepAnswer / 2)
		}
		want := []string{"projects/2", "projects/3", "projects/newest", "projects/recent"}
		if got := slices.Sorted(maps.Keys(d.known)); !slices.Equal(got, want) {
			t.Errorf("known = %q, want %q", got, want)
		}
	})
}
