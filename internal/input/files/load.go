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
)

// Load reads files, directories and "-", and merges what they hold.
// Files of a directory that are none of the known formats are skipped, and counted.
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
	parts, errs := make([]*part, len(found)), make([]error, len(found))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i := range found {
		f := &found[i]
		readers.Go(func() error {
			parts[i], errs[i] = f.read(stdin)
			if input.IsUnrelated(errs[i]) && !f.named {
				errs[i] = nil
			}
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return nil, 0, 0, cmp.Or(errs...) // The first in order, not in time.
	}
	parts = slices.DeleteFunc(parts, func(p *part) bool { return p == nil })
	skipped = len(found) - len(parts)
	contents, variants, unrelated, err := readModules(parts, variant)
	if err != nil {
		return nil, 0, 0, err
	}
	if skipped += unrelated; skipped == len(found) {
		return nil, 0, skipped, fmt.Errorf("%s: nothing to check (files skipped: %d); %s", strings.Join(paths, ", "), skipped, expected)
	}
	c = merge.Contents(contents...)
	if err := c.Settle(); err != nil {
		return nil, 0, skipped, err
	}
	return c, variants, skipped, nil
}
