package state

import (
	"context"
	"slices"
	"strings"
	"sync"
)

type memory struct {
	mu      sync.Mutex
	latest  Generation
	objects map[string]version
}

type version struct {
	data       []byte
	generation Generation
}

// NewMemory returns a store that lasts as long as the process.
func NewMemory() Store { return &memory{objects: map[string]version{}} }

func (m *memory) Load(_ context.Context, name string) ([]byte, Generation, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := m.objects[name]
	return slices.Clone(stored.data), stored.generation, checkName(name)
}

func (m *memory) Save(_ context.Context, name string, data []byte, loaded Generation) (Generation, error) {
	if err := checkName(name); err != nil {
		return 0, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.objects[name].generation != loaded {
		return 0, ErrConflict
	}
	m.latest++
	m.objects[name] = version{append([]byte{}, data...), m.latest}
	return m.latest, nil
}

func (m *memory) List(_ context.Context, folder string) ([]string, error) {
	if err := checkName(folder); err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var names []string
	for name := range m.objects {
		if strings.HasPrefix(name, folder+"/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (m *memory) Locate(name string) string { return "memory:" + name }
