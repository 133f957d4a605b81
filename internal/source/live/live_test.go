package live

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

func open(t *testing.T) *Cloud {
	t.Helper()
	standIn := fakecloud.Start()
	t.Cleanup(standIn.Close)
	setup, err := settings.Settings{Endpoint: standIn.URL}.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	c, err := Open(t.Context(), setup, nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestTheReadersMakeExactlyTheCallsInTheTable(t *testing.T) {
	var want []string
	for _, k := range resource.Kinds {
		if k.Call != "" {
			want = append(want, k.Call)
		}
	}
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(open(t).calls)); !slices.Equal(got, want) {
		t.Errorf("the readers make\n%q, and the table names\n%q", got, want)
	}
}

func TestAKindThatCannotBeReadIsNeverAnEmptyList(t *testing.T) {
	c := open(t)
	for _, kind := range []audit.Kind{"noSuchKind", resource.NodePools} {
		gaps := c.Read(t.Context(), audit.Source{Kind: kind, Project: "ml-prod"}).Gaps
		if len(gaps) != 1 || gaps[0].Transient || !strings.Contains(gaps[0].Cause, string(kind)) {
			t.Errorf("%s gives the gaps %+v", kind, gaps)
		}
	}
}

func TestAPanicInAPageIsALastingGap(t *testing.T) {
	c := open(t)
	c.calls["container.clusters.list"] = c.paged(func(context.Context, *source.Listing, string) (string, error) { panic("a bug") })
	gaps := c.Read(t.Context(), audit.Source{Kind: audit.Clusters, Project: "ml-prod"}).Gaps
	if len(gaps) != 1 || gaps[0].Transient || gaps[0].Fix != panics.Advice {
		t.Errorf("gaps = %+v", gaps)
	}
}
