package report

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/cli/doctor"
	"github.com/pooldrift/pooldrift/internal/text"
)

// Diagnosis returns the doctor's results as styled text, a line each.
func Diagnosis(results []doctor.Result) string {
	marks := map[doctor.Health]string{doctor.Fine: good.Render("ok  "), doctor.Noted: faint.Render("note"), doctor.Broken: severityStyles[audit.Error].Render("FAIL")}
	var b strings.Builder
	for _, r := range results {
		fmt.Fprintf(&b, "%s  %s: %s\n", marks[r.Health], text.Line(r.Subject), text.Line(r.Detail))
		if r.Fix != "" {
			fmt.Fprintf(&b, "      Fix: %s\n", text.Line(r.Fix))
		}
	}
	return b.String()
}
