package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// Formats are the formats that [Write] writes.
var Formats = []string{"text", "json", "markdown", "sarif", "html"}

// Write writes the report in one of [Formats]. Text is coloured only if w itself is a terminal.
func Write(w io.Writer, format string, r *Report) error {
	// A buffer keeps its first error for Flush, so the formats need not check each write.
	b := bufio.NewWriter(w)
	var err error
	switch format {
	case "text":
		writeText(&colorprofile.Writer{Forward: b, Profile: profile(w)}, r)
	case "json":
		err = writeJSON(b, struct {
			Findings []Finding `json:"findings"`
		}{append([]Finding{}, r.Findings...)})
	case "markdown":
		writeMarkdown(b, r)
	case "sarif":
		err = writeJSON(b, sarifOf(r))
	case "html":
		err = writeHTML(b, r)
	default:
		return fmt.Errorf("cannot write a report as %q: use one of %s", format, strings.Join(Formats, ", "))
	}
	if err != nil {
		return err
	}
	return b.Flush()
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
