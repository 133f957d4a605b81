package pooldrift

import (
	"os/exec"
	"regexp"
	"testing"
)

func TestEachEntryPointLinksOnlyWhatItNeeds(t *testing.T) {
	const standIns = `/internal/testing/|/pstest$|^testing$`
	for entry, unwanted := range map[string]string{
		".":             standIns + `|pooldrift/internal/cli/|lipgloss|cobra|/mpb`,
		"./sinks":       standIns + `|pooldrift/internal/(function|config)`,
		"./load":        standIns + `|pooldrift/internal/(function|cli|gcp|source)|google\.golang\.org/api`,
		"./audit/rules": standIns + `|^net/http$|google`,
	} {
		linked, err := exec.CommandContext(t.Context(), "go", "list", "-deps", entry).Output()
		if err != nil {
			t.Fatal(err)
		}
		if found := regexp.MustCompile(`(?m)^.*(`+unwanted+`).*$`).FindAllString(string(linked), -1); found != nil {
			t.Errorf("%s links %q", entry, found)
		}
	}
}
