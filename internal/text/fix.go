package text

import "strings"

// commandStart is how a command follows prose in a fix. Findings that are stored or published keep the fix only as text, so the text must tell.
const commandStart = ": gcloud "

// SplitFix takes a finding's fix apart. The prose comes first and ends in its colon, and either part may be empty.
func SplitFix(fix string) (prose, command string) {
	if strings.HasPrefix(fix, "gcloud ") {
		return "", fix
	}
	if i := strings.Index(fix, commandStart); i >= 0 {
		return fix[:i+1], fix[i+2:]
	}
	return fix, ""
}

// NoCommand keeps what prose quotes of a resource from being taken for a command.
func NoCommand(prose string) string { return strings.ReplaceAll(prose, commandStart, `: "gcloud" `) }

// WholeFix returns a fix unless it has more than limit bytes. Part of a command can do harm: one that lists a cluster's addresses would drop the rest.
func WholeFix(fix string, limit int) string {
	if len(fix) > limit {
		return "The fix is too long to show whole. Run pooldrift scan to see it."
	}
	return fix
}
