package survey

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pooldrift/pooldrift/internal/source/scope"
)

type countedScope struct {
	Scope
	size, listings int
}

func (s *countedScope) List(context.Context) ([]scope.Project, error) {
	s.listings++
	return make([]scope.Project, s.size), nil
}

func TestAScopeTooLargeToSearchIsSeldomListed(t *testing.T) {
	for size, want := range map[int]int{searchLimit: 3, searchLimit + 1: 2} {
		synctest.Test(t, func(t *testing.T) {
			counted := &countedScope{size: size}
			s := CacheLarge(counted)
			for range 3 {
				if all, err := s.List(t.Context()); len(all) != size || err != nil {
					t.Errorf("List = %d projects, %v; want %d", len(all), err, size)
				}
				time.Sleep(keepListing / 2)
			}
			if counted.listings != want {
				t.Errorf("%d projects were listed %d times, want %d", size, counted.listings, want)
			}
		})
	}
}
