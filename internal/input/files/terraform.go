package files

import (
	"os"
	"path/filepath"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/tfconfig"
)

// readModules replaces the Terraform files among the parts by the calls that they hold, and counts those that have no part in any.
func readModules(parts []*part, variant int) (read []*input.Contents, variants, skipped int, err error) {
	var sources []*tfconfig.Source
	for _, p := range parts {
		if p.source == nil {
			read = append(read, p.Contents)
		} else {
			sources = append(sources, p.source)
		}
	}
	beside, err := siblings(sources)
	if err != nil {
		return nil, 0, 0, err
	}
	calls, variants, skipped, err := tfconfig.Read(append(sources, beside...), variant)
	return append(read, calls...), variants, skipped, err
}

// siblings returns the files that Terraform would load with the named ones.
func siblings(sources []*tfconfig.Source) (beside []*tfconfig.Source, err error) {
	seen := map[string]bool{}
	for _, s := range sources {
		seen[filepath.Clean(s.Name)] = true
	}
	for _, s := range sources {
		dir := filepath.Dir(s.Name)
		if !s.Named || s.Name == input.Stdin || seen[dir] {
			continue
		}
		seen[dir] = true
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, cannotRead(dir, err)
		}
		for _, entry := range entries {
			name := filepath.Join(dir, entry.Name())
			if !tfconfig.Loaded(name) || seen[name] {
				continue
			}
			parts, errs := readAll([]file{{name: name}}, nil)
			if err := errs[0]; err != nil && !input.IsUnrelated(err) {
				// The named file cannot be evaluated without it.
				return nil, input.InFile(name, err)
			}
			if len(parts) > 0 && parts[0].source != nil {
				parts[0].source.Beside = true
				beside = append(beside, parts[0].source)
			}
		}
	}
	return beside, nil
}
