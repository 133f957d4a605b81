package state

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// A Format is the first field of every stored object.
type Format struct {
	Version int `json:"version"`
}

func (f *Format) format() *Format { return f }

// Open loads an object into a struct that embeds [Format]. One that does not exist starts at the current version.
// One that is damaged or newer is refused: taking it for empty would repeat what was announced and lose what was not.
func Open(ctx context.Context, store Store, name string, current int, into interface{ format() *Format }) (Generation, error) {
	data, generation, err := store.Load(ctx, name)
	if err != nil || generation == 0 {
		into.format().Version = current
		return 0, err
	}
	err = json.Unmarshal(data, into)
	switch version := into.format().Version; {
	case version > current:
		return 0, fmt.Errorf("state %s has format %d, and this release reads up to %d: deploy the newer release again", store.Locate(name), version, current)
	case version < 1 && err == nil:
		err = errors.New("it has no format version")
	}
	if err != nil {
		return 0, fmt.Errorf("state %s is damaged (%w): restore an earlier version of it, or delete it to start afresh", store.Locate(name), err)
	}
	return generation, nil
}
