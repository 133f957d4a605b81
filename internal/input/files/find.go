package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/text"
)

// The limits. Ten thousand pools with as many reservations are about 35 MB of indented JSON.
const (
	maxSize = 1 << 30
	// maxYAMLSize is lower because a parsed document takes some thirty times its size.
	maxYAMLSize = 64 << 20
)

// A file is an input that has yet to be read.
type file struct {
	name string
	// named is set for one that the user gave, rather than a directory around it.
	named bool
	// piped is the text of one that can be read only once.
	piped []byte
}

// find lists the inputs once each: in the order given and, within a directory, by name.
func find(paths []string) ([]file, error) {
	var found []file
	index := map[string]int{}
	add := func(name string, named bool) {
		if i, seen := index[filepath.Clean(name)]; seen {
			found[i].named = found[i].named || named
			return
		}
		index[filepath.Clean(name)] = len(found)
		found = append(found, file{name: name, named: named})
	}
	for _, path := range paths {
		if path == "-" {
			add(input.Stdin, true)
			continue
		}
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			add(path, true)
			continue
		}
		root := path + string(filepath.Separator) // So that a link to a directory is followed.
		err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return cannotRead(name, err)
			case !entry.IsDir():
				add(name, false)
			case name != root && strings.HasPrefix(entry.Name(), "."):
				return filepath.SkipDir
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (f *file) read(stdin io.Reader) (*part, error) {
	if f.piped != nil {
		return recognise(input.File{Name: f.name, Data: f.piped}, f.named)
	}
	source, size, regular := stdin, int64(0), false
	if f.name != input.Stdin {
		info, err := os.Stat(f.name)
		// Terraform keeps the state before the last beside the current one.
		if !f.named && (err != nil || !info.Mode().IsRegular() || strings.HasSuffix(f.name, ".backup")) {
			return nil, input.UnrelatedError{Cause: errors.New("not a current, regular file")}
		}
		if err != nil {
			return nil, cannotRead(f.name, err)
		}
		opened, err := os.Open(f.name)
		if err != nil {
			return nil, cannotRead(f.name, err)
		}
		defer opened.Close()
		source, size, regular = opened, info.Size(), info.Mode().IsRegular()
	}
	data, err := readText(f.name, source, size)
	if err != nil {
		return nil, err
	}
	if !regular {
		f.piped = data
	}
	return recognise(input.File{Name: f.name, Data: data}, f.named)
}

// readText returns a file as UTF-8. It looks at the start first, so that a large binary costs nothing.
func readText(name string, source io.Reader, size int64) ([]byte, error) {
	at := input.Place{File: name}
	var raw bytes.Buffer
	if _, err := raw.ReadFrom(io.LimitReader(source, 4096)); err != nil {
		return nil, cannotRead(name, err)
	}
	start, _ := text.Decode(raw.Bytes()) // Cut anywhere, so only a hint.
	plain := bytes.Equal(start, raw.Bytes())
	switch {
	case bytes.HasPrefix(start, []byte("PK\x03\x04")):
		return nil, input.UnrelatedError{Cause: at.Errorf("this is a zip archive, as a binary Terraform plan is; convert a plan with: terraform show -json %s > plan.json", planArgument(name))}
	case bytes.IndexByte(start, 0) >= 0:
		return nil, input.UnrelatedError{Cause: at.Errorf("this is not text; unpack it if it is compressed, or save it as UTF-8, or as UTF-16 with a byte order mark")}
	}
	if size <= maxSize {
		raw.Grow(int(size) + bytes.MinRead)
		if _, err := raw.ReadFrom(io.LimitReader(source, maxSize)); err != nil {
			return nil, cannotRead(name, err)
		}
	}
	if size > maxSize || raw.Len() > maxSize {
		return nil, refuse(start, at.Errorf("larger than the limit of %d GiB a file; split it, for example by project", maxSize>>30))
	}
	if plain { // Decoding would only copy it.
		return raw.Bytes(), nil
	}
	data, err := text.Decode(raw.Bytes())
	if err != nil {
		return nil, cannotRead(name, err)
	}
	return data, nil
}

func planArgument(name string) string {
	if name == input.Stdin {
		return "PLAN"
	}
	return shellescape.Quote(name)
}

func cannotRead(name string, err error) error {
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		err = path.Err
	}
	return fmt.Errorf("%s: cannot be read: %w", name, err)
}
