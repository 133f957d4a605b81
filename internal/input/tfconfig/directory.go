package tfconfig

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/panics"
)

// A directory is the files that Terraform would read together.
type directory struct {
	path string
	// files are all of them. Of those with variables, automatic are loaded by Terraform, in this order, and environments with -var-file.
	files, automatic, environments []*Source
	*configuration
	// err is set if evaluating the configuration panicked.
	err error
}

func directoriesOf(sources []*Source) (all []*directory) {
	byPath := map[string]*directory{}
	for _, s := range sources {
		path := filepath.Dir(s.Name)
		if s.Name == input.Stdin || s.blocks != nil && !isConfiguration(s.Name) {
			path = s.Name
		}
		if byPath[path] == nil {
			byPath[path] = &directory{path: path}
			all = append(all, byPath[path])
		}
		byPath[path].files = append(byPath[path].files, s)
	}
	for _, d := range all {
		d.configuration = configurationOf(nil)
		d.err = panics.Catch(func() error { d.arrange(); return nil })
	}
	for _, d := range all {
		if !slices.ContainsFunc(d.files, func(s *Source) bool { return s.blocks != nil }) {
			d.environments = slices.DeleteFunc(d.environments, func(s *Source) bool { return handOver(s, all) })
		}
	}
	return all
}

func (d *directory) arrange() {
	var plain, overrides []*Source
	for _, s := range d.files {
		switch {
		case s.blocks != nil && isOverride(s):
			overrides = append(overrides, s)
		case s.blocks != nil:
			plain = append(plain, s)
		case s.err != nil, isConfiguration(s.Name) && !s.telling:
		case autoRank(s.Name) > 0:
			d.automatic = append(d.automatic, s)
		default:
			d.environments = append(d.environments, s)
		}
	}
	slices.SortFunc(overrides, func(a, b *Source) int { return cmp.Compare(a.Name, b.Name) })
	// A file that the user named comes after those beside it, as with -var-file.
	late := map[bool]int{false: 1}
	slices.SortFunc(d.automatic, func(a, b *Source) int {
		return cmp.Or(late[a.Beside]-late[b.Beside], autoRank(a.Name)-autoRank(b.Name), cmp.Compare(filepath.Base(a.Name), filepath.Base(b.Name)))
	})
	d.configuration = configurationOf(append(plain, overrides...))
}

// handOver gives a file such as envs/prod.tfvars to the configurations that take it: those above it, and named ones if it was named too.
func handOver(s *Source, all []*directory) (adopted bool) {
	for _, d := range all {
		below, err := filepath.Rel(d.path, s.Name)
		near := err == nil && filepath.IsLocal(below) || s.Named && slices.ContainsFunc(d.blocks, func(b *moduleBlock) bool { return b.from.Named })
		if near && d.takes(s) {
			d.environments, adopted = append(d.environments, s), true
		}
	}
	return adopted
}
