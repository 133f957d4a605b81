package state

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newDirectory(t *testing.T) Store {
	s, err := NewDirectory(filepath.Join(t.TempDir(), "new", "state"))
	must(t, err)
	return s
}

func TestDamagedStampKeepsTheObject(t *testing.T) {
	for name, damage := range map[string]func(string) error{
		"missing": os.Remove,
		"empty":   func(path string) error { return os.Truncate(path, 0) },
		"garbled": func(path string) error { return os.WriteFile(path, []byte("\x00?"), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newDirectory(t)
			save(t, s, "a", "kept", 0)
			must(t, damage(beside(s.Locate("a"), "stamp")))
			wantConflict(t, s, "a", 0)
			save(t, s, "a", "next", load(t, s, "a", "kept"))
		})
	}
}

func TestChangesByHand(t *testing.T) {
	s := newDirectory(t)
	stale := save(t, s, "a", "same", 0)
	must(t, os.Remove(s.Locate("a")))
	wantAbsent(t, s, "a")
	wantConflict(t, s, "a", stale)
	fresh := save(t, s, "a", "same", 0)
	wantConflict(t, s, "a", stale)

	must(t, os.WriteFile(s.Locate("a"), []byte("edited"), 0o600))
	wantConflict(t, s, "a", fresh)
	load(t, s, "a", "edited")
}

func TestProcessesLoseNoWrite(t *testing.T) {
	const processes, writes = 3, 20
	if root := os.Getenv("STATE_TEST_ROOT"); root != "" {
		s := directory{root}
		for done := 0; done < writes; {
			data, loaded, err := s.Load(t.Context(), "tally")
			must(t, err)
			if _, err = s.Save(t.Context(), "tally", append(data, '|'), loaded); !errors.Is(err, ErrConflict) {
				must(t, err)
				done++
			}
		}
		return
	}
	root := t.TempDir()
	var children []*exec.Cmd
	for range processes {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "STATE_TEST_ROOT="+root)
		must(t, child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		must(t, child.Wait())
	}
	load(t, directory{root}, "tally", strings.Repeat("|", processes*writes))
}
