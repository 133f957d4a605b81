package report

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// GitHub's limits on a run's results and on a rule's descriptions.
const (
	maxResults     = 25_000
	maxDescription = 1024
)

// The part of SARIF 2.1.0 that GitHub reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version,omitempty"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations [1]struct {
			Successful    bool                `json:"executionSuccessful"`
			Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
		} `json:"invocations"`
		Results []sarifResult `json:"results"`
	}
	sarifNotification struct {
		Message sarifText `json:"message"`
	}
	sarifRule struct {
		ID      string    `json:"id"`
		Short   sarifText `json:"shortDescription"`
		Full    sarifText `json:"fullDescription"`
		Help    sarifText `json:"help"`
		HelpURI string    `json:"helpUri,omitempty"`
		Default struct {
			Level string `json:"level,omitempty"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID       string           `json:"ruleId"`
		Level        string           `json:"level"`
		Message      sarifText        `json:"message"`
		Locations    [1]sarifLocation `json:"locations"`
		Fingerprints struct {
			// GitHub tells alerts apart by this key alone. A finding's id outlasts any move within a file.
			ID string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
		BaselineState string             `json:"baselineState,omitempty"`
		Suppressions  []sarifSuppression `json:"suppressions,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
		Logical [1]struct {
			Name string `json:"fullyQualifiedName"`
		} `json:"logicalLocations"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
	sarifSuppression struct {
		Kind string `json:"kind"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

var sarifLevels = map[audit.Severity]string{audit.Error: "error", audit.Warning: "warning", audit.Info: "note"}

// In a message, braces would be a placeholder and "](" part of a link.
var sarifEscaper = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

func sarifMessage(lines ...string) sarifText {
	return sarifText{sarifEscaper.Replace(strings.Join(mapped(lines, text.Line), "\n"))}
}

func sarifOf(r *Report) sarifLog {
	s := summarize(r)
	findings, notes := slices.Concat(s.open, s.existing, s.muted), slices.Clone(r.Notes)
	if len(findings) > maxResults {
		notes = append(notes, fmt.Sprintf("Left out %s: GitHub takes %d results.", Count{len(findings) - maxResults, "finding"}, maxResults))
		findings = findings[:maxResults]
	}

	run := sarifRun{Results: make([]sarifResult, len(findings))}
	driver, invocation := &run.Tool.Driver, &run.Invocations[0]
	driver.Name, driver.Version, driver.Rules = "pooldrift", r.Version, []sarifRule{}
	invocation.Successful = true
	for _, note := range notes {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{sarifMessage(note)})
	}
	described := map[string]bool{}
	describe := func(rule *audit.Rule) {
		if !described[rule.ID] {
			described[rule.ID] = true
			driver.Rules = append(driver.Rules, sarifRuleOf(rule))
		}
	}
	for _, rule := range r.Rules {
		describe(rule)
	}
	repository := findRepository()
	for i, f := range findings {
		describe(&audit.Rule{ID: f.Rule, Severity: f.Severity})
		run.Results[i] = sarifResultOf(f, r.Compared, repository)
	}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}

func sarifRuleOf(r *audit.Rule) sarifRule {
	doc := cmp.Or(r.Doc, r.ID)
	rule := sarifRule{
		ID:      r.ID,
		Short:   sarifText{text.Clip(doc, maxDescription)},
		Full:    sarifText{text.Clip(cmp.Or(r.Reason, doc), maxDescription)},
		Help:    sarifText{cmp.Or(strings.TrimSpace(r.Reason+"\n\n"+r.Fix), doc)},
		HelpURI: r.Source,
	}
	rule.Default.Level = sarifLevels[r.Severity]
	return rule
}

func sarifResultOf(f Finding, compared bool, in repository) sarifResult {
	lines := []string{f.Subject() + ": " + f.Message}
	if f.Fix != "" {
		lines = append(lines, "Fix: "+f.Fix)
	}
	result := sarifResult{RuleID: f.Rule, Level: sarifLevels[f.Severity], Message: sarifMessage(lines...)}
	result.Fingerprints.ID = f.ID
	location, line := &result.Locations[0], max(f.Line, 1)
	location.Physical.Artifact.URI = (&url.URL{Path: in.path(f)}).String()
	location.Physical.Region = sarifRegion{line, 1, line, 2}
	location.Logical[0].Name = f.Resource
	if f.Existing {
		result.BaselineState = "unchanged"
	} else if compared {
		result.BaselineState = "new"
	}
	if f.Muted {
		result.Suppressions = []sarifSuppression{{"external"}}
	}
	return result
}

// A repository is the checkout around the working directory, or else that directory itself.
type repository struct{ root, workDir string }

func findRepository() repository {
	// Without a working directory, relative paths stay as they are.
	workDir, _ := os.Getwd()
	for dir := workDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return repository{dir, workDir}
		}
	}
	return repository{workDir, workDir}
}

// path is where a finding's alert stands. GitHub drops a result that has no relative path, so
// a file elsewhere goes by its name, and a finding without a file by its resource's.
func (r repository) path(f Finding) string {
	if f.File == "" || f.File == "-" {
		return cmp.Or(path.Clean("/" + f.Resource)[1:], "pooldrift")
	}
	file := f.File
	if !filepath.IsAbs(file) {
		file = filepath.Join(r.workDir, file)
	}
	if relative, err := filepath.Rel(r.root, file); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(file)
}
