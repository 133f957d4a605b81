package report

import (
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/reservation"
)

// A Report is the outcome of a check or a scan.
type Report struct {
	// Findings are in the order of [audit.Compare].
	Findings []Finding
	// Compared is set if files were laid over live state. Fixed are then the live findings that they would end.
	Compared bool
	Fixed    []audit.Finding

	// Checked counts what was judged, such as 12 of "node pool". It leaves out what there was none of.
	Checked []Count
	// Skipped counts the unrelated files in directories.
	Skipped int
	// Notes say what was not judged, and why.
	Notes []string
	// Usages describes the reservations. It is a function, since only one format shows them.
	Usages func() []reservation.Usage

	Rules   []*audit.Rule
	Version string
	Time    time.Time
}

// A Finding is an [audit.Finding] with what only the command line knows of it.
type Finding struct {
	audit.Finding
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Existing marks a finding that live state has without the files. It does not fail the run.
	Existing bool `json:"existing,omitempty"`
}

// A Count is a number of things, whose noun is singular.
type Count struct {
	N    int
	Noun string
}
