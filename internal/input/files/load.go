// Package files finds, recognises, reads and merges the inputs of a check.
package files

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/merge"
	"github.com/pooldrift/pooldrift/internal/panics"
)

// Load reads files, directories and "-", and merges what they hold.
// Files of a directory that are none of the known formats are skipped, and counted. Those that are broken in
// themselves are recorded as unreadable, as is any file whose reader panics. It fails if a named file is broken, if nothing
// could be read, or on a fault in files that are read together: a module's inputs, a blueprint, an IP block file.
func Load(paths []string, stdin io.Reader) (c *input.Contents, skipped int, err error) {
	found, err := find(paths)
	if err != nil {
		return nil, 0, err
	}
	c, variants, skipped, err := loadVariant(paths, found, stdin, 0)
	// Merging uses the parts up, so each variant reads the files again.
	for variant := 1; variant < variants; variant++ {
		other, _, _, err := loadVariant(paths, found, stdin, variant)
		if err != nil {
			return nil, 0, err
		}
		c.Variants = append(c.Variants, other)
	}
	return c, skipped, err
}

func loadVariant(paths []string, found []file, stdin io.Reader, variant int) (c *input.Contents, variants, skipped int, err error) {
	parts, errs := readAll(found, stdin)
	lost := new(input.Contents)
	var firstErr error
	for i, err := range errs {
		switch f := found[i]; {
		case err == nil:
		case f.named && !panics.Caused(err):
			return nil, 0, 0, err
		case input.IsUnrelated(err):
			skipped++
		default:
			lost.Unreadable(f.name, err)
			firstErr = cmp.Or(firstErr, input.InFile(f.name, err))
		}
	}
	contents, variants, unrelated, err := readModules(parts, variant)
	if err != nil {
		return nil, 0, 0, err
	}
	if skipped += unrelated; unrelated == len(parts) {
		return nil, 0, skipped, cmp.Or(firstErr, fmt.Errorf("%s: nothing to check (files skipped: %d); %s", strings.Join(paths, ", "), skipped, expected))
	}
	c = merge.Contents(append(contents, lost)...)
	if err := c.Settle(); err != nil {
		return nil, 0, skipped, err
	}
	return c, variants, skipped, nil
}

// readAll reads files side by side. It returns what could be read, in order, and each file's error.
func readAll(found []file, stdin io.Reader) ([]*part, []error) {
	parts, errs := make([]*part, len(found)), make([]error, len(found))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range found {
		readers.Go(func() error {
			errs[i] = panics.Catch(func() error {
				p, err := found[i].read(stdin)
				if err == nil {
					parts[i] = p
				}
				return err
			})
			return nil
		})
	}
	_ = readers.Wait() // Each file has its own error.
	return slices.DeleteFunc(parts, func(p *part) bool { return p == nil }), errs
}
