package doctor

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/internal/cli/report"
	"github.com/pooldrift/pooldrift/internal/text"
)

// Text returns the results as styled text, a line each.
func Text(results []Result) string {
	marks := map[Health]string{Fine: report.Good("ok  "), Noted: report.Faint("note"), Broken: report.Bad("FAIL")}
	var b strings.Builder
	for _, r := range results {
		fmt.Fprintf(&b, "%s  %s: %s\n", marks[r.Health], text.Line(r.Subject), text.Line(r.Detail))
		if r.Fix != "" {
			fmt.Fprintf(&b, "      Fix: %s\n", text.Line(r.Fix))
		}
	}
	return b.String()
}
