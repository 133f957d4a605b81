package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

var catalogued = []*audit.Rule{
	{ID: "pool.big", Severity: audit.Error, Doc: "A | B.", Reason: strings.Repeat("Long reason. ", 8) + "End.", Example: "One.", Fix: "Shrink it.", Source: "https://example.com/big"},
	{ID: "tide.low", Severity: audit.Info, Doc: "Water."},
	{ID: "capacity.full", Severity: audit.Warning, Doc: "Room."},
}

func TestCatalogue(t *testing.T) {
	for format, want := range map[string]string{
		"text":     "Node pools and reservations\n  pool.big       error    A | B.\n  capacity.full  warning  Room.\n\nTide\n  tide.low       info     Water.\n",
		"markdown": "| `pool.big` | error | A \\| B. |\n| `capacity.full` | warning | Room. |\n\n## Tide\n",
		"json":     "{\n  \"rules\": [\n    {\n      \"id\": \"pool.big\",\n      \"severity\": \"error\",\n      \"doc\": \"A | B.\",\n",
	} {
		var out strings.Builder
		if err := Catalogue(&out, format, catalogued); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: error %v, or the output lacks %q:\n%s", format, err, want, &out)
		}
	}
	var out strings.Builder
	if err := Catalogue(&out, "sarif", catalogued); err == nil || !strings.Contains(err.Error(), "text, json, markdown") || out.Len() > 0 {
		t.Errorf("an unknown format gave %v and %q", err, &out)
	}
}

func TestExplanation(t *testing.T) {
	var out strings.Builder
	fmt.Fprint(Terminal(&out), Explanation(catalogued[0]))
	want := "error  pool.big\n  A | B.\n\nReason\n " + strings.Repeat(" Long reason.", 6) + "\n  Long reason. Long reason. End.\n\n" +
		"Example\n  One.\n\nFix\n  Shrink it.\n\nSource\n  https://example.com/big\n"
	if out.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &out, want)
	}
}

func TestManualLinksEachRuleToItsEntry(t *testing.T) {
	page := Manual(catalogued)
	for _, want := range []string{"[`pool.big`](#poolbig)", "\n### pool.big\n", "**Fix:** Shrink it.", "<https://example.com/big>", "\n## Tide\n"} {
		if strings.Count(page, want) != 1 {
			t.Errorf("the page should hold %q once:\n%s", want, page)
		}
	}
}
