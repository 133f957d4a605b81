package state

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A directory keeps each object as a plain file, with hidden files beside it
// for its lock, its next content and a random stamp that each write renews.
type directory struct{ root string }

// NewDirectory returns a store in a directory, which it creates. Several processes may share it.
func NewDirectory(path string) (Store, error) {
	if err := os.MkdirAll(path, 0o750); err != nil {
		return nil, fmt.Errorf("creating the state directory: %w", err)
	}
	return directory{path}, nil
}

func (d directory) Locate(name string) string {
	return filepath.Join(d.root, filepath.FromSlash(name))
}

func (d directory) Load(ctx context.Context, name string) ([]byte, Generation, error) {
	if err := checkName(name); err != nil {
		return nil, 0, err
	}
	path := d.Locate(name)
	// Asking for what is not there leaves no lock file behind.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	held, err := lock(ctx, path)
	if err != nil {
		return nil, 0, err
	}
	defer held.Close()
	return read(path)
}

func (d directory) Save(ctx context.Context, name string, data []byte, loaded Generation) (Generation, error) {
	if err := checkName(name); err != nil {
		return 0, err
	}
	path := d.Locate(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return 0, fmt.Errorf("saving state: %w", err)
	}
	held, err := lock(ctx, path)
	if err != nil {
		return 0, err
	}
	defer held.Close()
	_, current, err := read(path)
	if err != nil {
		return 0, err
	}
	if current != loaded {
		return 0, ErrConflict
	}
	// The stamp goes first, so that a crash in between costs only a conflict.
	if err := os.WriteFile(beside(path, "stamp"), []byte(rand.Text()), 0o600); err != nil {
		return 0, fmt.Errorf("saving state: %w", err)
	}
	if err := replace(path, data); err != nil {
		return 0, fmt.Errorf("saving state: %w", err)
	}
	return generationOf(path, data)
}

func (d directory) List(_ context.Context, folder string) ([]string, error) {
	if err := checkName(folder); err != nil {
		return nil, err
	}
	var names []string
	err := fs.WalkDir(os.DirFS(d.root), folder, func(name string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err == nil && !entry.IsDir() && strings.HasPrefix(name, folder+"/") && checkName(name) == nil {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("listing %s: %w", d.Locate(folder), err)
	}
	slices.Sort(names)
	return names, nil
}

func beside(path, kind string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+"."+kind)
}

// lock opens the lock file anew for each caller, so that it also keeps goroutines apart.
func lock(ctx context.Context, path string) (*flock.Flock, error) {
	held := flock.New(beside(path, "lock"))
	if _, err := held.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return held, nil
}

func read(path string) ([]byte, Generation, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, fmt.Errorf("loading state: %w", err)
	}
	generation, err := generationOf(path, data)
	return data, generation, err
}

// generationOf hashes an object with its stamp and its time. Nothing is parsed,
// so a lost or damaged stamp, like an edit by hand, is just another generation.
func generationOf(path string, data []byte) (Generation, error) {
	stamp, err := os.ReadFile(beside(path, "stamp"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("loading state: %w", err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return 0, fmt.Errorf("loading state: %w", err)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %s", stamp, info.ModTime().UnixNano(), data))
	return Generation(binary.BigEndian.Uint64(sum[:])>>1 | 1), nil
}

// replace leaves the old content or the new, whenever the machine stops. The caller holds the lock.
func replace(path string, data []byte) error {
	next, err := os.OpenFile(beside(path, "next"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o640)
	if err != nil {
		return err
	}
	_, err = next.Write(data)
	if err := errors.Join(err, next.Sync(), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}
