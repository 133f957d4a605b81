package state

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

func save(t *testing.T, s Store, name, data string, loaded Generation) Generation {
	t.Helper()
	saved, err := s.Save(t.Context(), name, []byte(data), loaded)
	if err != nil || saved == 0 || saved == loaded {
		t.Fatalf("Save(%s) at %d = %d, %v; want a new generation", name, loaded, saved, err)
	}
	return saved
}

func load(t *testing.T, s Store, name, want string) Generation {
	t.Helper()
	data, generation, err := s.Load(t.Context(), name)
	if err != nil || data == nil || string(data) != want || generation == 0 {
		t.Fatalf("Load(%s) = %#v, %d, %v; want %q", name, data, generation, err, want)
	}
	return generation
}

func wantAbsent(t *testing.T, s Store, name string) {
	t.Helper()
	if data, generation, err := s.Load(t.Context(), name); data != nil || generation != 0 || err != nil {
		t.Fatalf("Load(%s) = %q, %d, %v; want nothing", name, data, generation, err)
	}
}

func wantConflict(t *testing.T, s Store, name string, loaded Generation) {
	t.Helper()
	if _, err := s.Save(t.Context(), name, []byte("stale"), loaded); !errors.Is(err, ErrConflict) {
		t.Fatalf("Save(%s) at %d: %v; want a conflict", name, loaded, err)
	}
}

var contract = map[string]func(*testing.T, Store){
	"absent": func(t *testing.T, s Store) {
		wantAbsent(t, s, "targets/a")
		wantConflict(t, s, "targets/a", 7)
		wantAbsent(t, s, "targets/a")
	},
	"empty is not absent": func(t *testing.T, s Store) {
		save(t, s, "a", "", 0)
		load(t, s, "a", "")
	},
	"the same bytes make a new generation": func(t *testing.T, s Store) {
		first := save(t, s, "targets/a", "one", 0)
		second := save(t, s, "targets/a", "one", first)
		wantConflict(t, s, "targets/a", first)
		wantConflict(t, s, "targets/a", 0)
		if got := load(t, s, "targets/a", "one"); got != second {
			t.Errorf("loaded generation %d, saved %d", got, second)
		}
	},
	"one of many writers wins": func(t *testing.T, s Store) {
		var wins atomic.Int32
		var writers sync.WaitGroup
		for range 8 {
			writers.Go(func() {
				if _, err := s.Save(t.Context(), "a", []byte("mine"), 0); err == nil {
					wins.Add(1)
				} else if !errors.Is(err, ErrConflict) {
					t.Error(err)
				}
			})
		}
		writers.Wait()
		if wins.Load() != 1 {
			t.Errorf("%d writers won", wins.Load())
		}
	},
	"list": func(t *testing.T, s Store) {
		for _, name := range []string{"targets/b/gke.json", "targets/a.lock", "targets-old/c", "routes/d"} {
			save(t, s, name, "{}", 0)
		}
		for folder, want := range map[string][]string{"targets": {"targets/a.lock", "targets/b/gke.json"}, "none": nil, "routes/d": nil} {
			if got, err := s.List(t.Context(), folder); err != nil || !slices.Equal(got, want) {
				t.Errorf("List(%s) = %q, %v; want %q", folder, got, err, want)
			}
		}
	},
	"bad names": func(t *testing.T, s Store) {
		for _, name := range []string{"", ".", "../a", "a/../../b", "/a", `..\a`, "a/.b.lock"} {
			_, _, loadErr := s.Load(t.Context(), name)
			_, saveErr := s.Save(t.Context(), name, nil, 0)
			_, listErr := s.List(t.Context(), name)
			if loadErr == nil || saveErr == nil || listErr == nil {
				t.Errorf("%q: Load %v, Save %v, List %v; want three refusals", name, loadErr, saveErr, listErr)
			}
		}
	},
}

func TestContract(t *testing.T) {
	for kind, open := range map[string]func(*testing.T) Store{
		"memory":    func(*testing.T) Store { return NewMemory() },
		"directory": newDirectory,
		"bucket":    func(t *testing.T) Store { return NewBucket(startStorage(t).client, "state", "/prod/") },
	} {
		for name, check := range contract {
			t.Run(kind+"/"+name, func(t *testing.T) { check(t, open(t)) })
		}
	}
}
