package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"maps"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/gcp/console"
	"github.com/pooldrift/pooldrift/internal/text"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string
)

// A page is what page.html shows.
type page struct {
	summary
	Worst             audit.Severity
	Entries           []entry
	Pictures          []picture
	Severities        []audit.Severity
	RuleIDs, Projects []string

	Style  template.CSS
	Script template.JS
	// ScriptHash lets the page's policy allow its own script and no other.
	ScriptHash string
}

// An entry is a finding on the page. Label is empty if it is open.
type entry struct {
	Finding
	Label, Link string
	// Advice and Command are the two parts of the fix.
	Advice, Command string
}

func writeHTML(w io.Writer, r *Report) error {
	t, err := template.New("page").Funcs(template.FuncMap{"line": text.Line, "short": audit.ShortName}).Parse(pageHTML)
	if err != nil {
		return err
	}
	s, hash := summarize(r), sha256.Sum256([]byte(pageJS))
	p := page{
		summary: s, Worst: s.worst(), Pictures: pictures(r), Severities: severities,
		Style: template.CSS(pageCSS), Script: template.JS(pageJS), ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	}
	rules, projects := map[string]bool{}, map[string]bool{}
	for _, a := range append([]section{{findings: s.open}}, s.sections()...) {
		for _, f := range a.findings {
			e := entry{Finding: f, Label: a.label, Link: console.Link(f.Resource)}
			e.Advice, e.Command = text.SplitFix(f.Fix)
			p.Entries = append(p.Entries, e)
			rules[f.Rule], projects[cmp.Or(f.Project, audit.Unnamed)] = true, true
		}
	}
	for _, picture := range p.Pictures {
		projects[cmp.Or(picture.Project, audit.Unnamed)] = true
	}
	p.RuleIDs, p.Projects = slices.Sorted(maps.Keys(rules)), slices.Sorted(maps.Keys(projects))
	return t.Execute(w, p)
}
