package text

import "testing"

func TestSplitFix(t *testing.T) {
	for fix, want := range map[string][2]string{
		"gcloud a && gcloud b":                      {"", "gcloud a && gcloud b"},
		"It is billed. Run: gcloud a 'x: gcloud y'": {"It is billed. Run:", "gcloud a 'x: gcloud y'"},
		"Export the list with gcloud first.":        {"Export the list with gcloud first.", ""},
		NoCommand("Label a: gcloud b is wrong."):    {`Label a: "gcloud" b is wrong.`, ""},
	} {
		if prose, command := SplitFix(fix); [2]string{prose, command} != want {
			t.Errorf("SplitFix(%q) = %q, %q", fix, prose, command)
		}
	}
}

func TestAFixIsWholeOrLeftOut(t *testing.T) {
	const fix = "gcloud update --admin-users a@example.com --admin-users b@example.com"
	if got := WholeFix(fix, len(fix)); got != fix {
		t.Errorf("at the limit: %q", got)
	}
	if _, command := SplitFix(WholeFix(fix, len(fix)-1)); command != "" {
		t.Errorf("past the limit: %q", command)
	}
}
