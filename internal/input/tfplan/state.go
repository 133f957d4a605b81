package tfplan

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/pooldrift/pooldrift/internal/resource"
)

type shownState struct {
	Values *struct {
		Root shownModule `json:"root_module"`
	} `json:"values"`
}

func (s *shownState) root() *shownModule {
	if s.Values == nil {
		return new(shownModule)
	}
	return &s.Values.Root
}

type shownModule struct {
	Resources []struct {
		header
		Address   string         `json:"address"`
		Deposed   string         `json:"deposed_key"`
		Values    jsontext.Value `json:"values"`
		Sensitive jsontext.Value `json:"sensitive_values"`
	} `json:"resources"`
	Children []shownModule `json:"child_modules"`
}

func (rd *reading) loadShown(module *shownModule, dataOnly bool) error {
	for _, shown := range module.Resources {
		k, err := shown.kind()
		if err != nil {
			return err
		}
		if k == nil || shown.Deposed != "" || dataOnly && shown.Mode != "data" {
			continue
		}
		r, err := rd.newInstance(k, shown.Address, shown.Values, nil, shown.Sensitive)
		if err != nil {
			return err
		}
		rd.resources = append(rd.resources, r)
	}
	for i := range module.Children {
		if err := rd.loadShown(&module.Children[i], dataOnly); err != nil {
			return err
		}
	}
	return nil
}

type storedState struct {
	Version           resource.Int `json:"version"`
	EncryptionVersion string       `json:"encryption_version"`
	Resources         []struct {
		header
		Module    string         `json:"module"`
		Instances jsontext.Value `json:"instances"`
	} `json:"resources"`
}

type storedInstance struct {
	Key        jsontext.Value `json:"index_key"`
	Deposed    string         `json:"deposed"`
	Attributes jsontext.Value `json:"attributes"`
	Sensitive  [][]pathStep   `json:"sensitive_attributes"`
}

// A pathStep's value is an attribute's name, or an object whose "value" is an index or a key.
type pathStep struct {
	Value any `json:"value"`
}

func (rd *reading) loadStored(state *storedState) error {
	for _, stored := range state.Resources {
		k, err := stored.kind()
		if err != nil {
			return err
		}
		if k == nil || len(stored.Instances) == 0 {
			continue
		}
		var instances []storedInstance
		if err := resource.Unmarshal(stored.Instances, &instances); err != nil {
			return withoutValues(err)
		}
		for _, instance := range instances {
			if instance.Deposed != "" {
				continue
			}
			address := strings.TrimPrefix(stored.Module+"."+stored.local()+"."+stored.Name, ".")
			if len(instance.Key) > 0 {
				address += "[" + string(instance.Key) + "]"
			}
			r, err := rd.newInstance(k, address, instance.Attributes, nil, nil)
			if err != nil {
				return err
			}
			for _, path := range instance.Sensitive {
				hideAt(map[string]any(r.attrs), path)
			}
			rd.resources = append(rd.resources, r)
		}
	}
	return nil
}

// hideAt hides the value at a path. Where a step cannot be followed, as into a set, it hides all that the step starts from.
func hideAt(value any, path []pathStep) any {
	if len(path) == 0 {
		return &hidden{why: sensitive}
	}
	step := path[0].Value
	if index, ok := step.(map[string]any); ok {
		step = index["value"]
	}
	switch v := value.(type) {
	case nil:
		return nil
	case map[string]any:
		if key, ok := step.(string); ok {
			v[key] = hideAt(v[key], path[1:])
			return v
		}
	case []any:
		if i, ok := step.(float64); ok {
			if 0 <= i && i < float64(len(v)) {
				v[int(i)] = hideAt(v[int(i)], path[1:])
			}
			return v
		}
	}
	return &hidden{why: sensitive}
}
