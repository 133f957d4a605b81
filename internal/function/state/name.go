package state

import (
	"fmt"
	"io/fs"
	"strings"
)

// checkName refuses the name of an object or folder that could leave the
// store's root. Parts that start with a dot are kept for a directory's own files.
func checkName(name string) error {
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.Contains(name, `\`) {
		return fmt.Errorf("%q cannot name state: use a relative path with forward slashes, and start no part with a dot", name)
	}
	return nil
}
