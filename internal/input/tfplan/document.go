package tfplan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/pooldrift/pooldrift/internal/resource"
)

// A document is a plan, a state as `show -json` prints it, or a state as it is stored.
type document struct {
	FormatVersion string `json:"format_version"`
	plan
	shownState
	storedState
}

// A header is what all three formats say of a resource beside its values.
type header struct {
	Mode string `json:"mode"`
	Type string `json:"type"`
	Name string `json:"name"`
}

// local returns the type as an address spells it.
func (h header) local() string {
	if h.Mode == "data" {
		return "data." + h.Type
	}
	return h.Type
}

func (rd *reading) load(data []byte) error {
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte(`{"@level"`)) {
		return errors.New("this is the log of `terraform plan -json`, not the plan; run: terraform plan -out=tfplan && terraform show -json tfplan > plan.json")
	}
	var doc document
	if err := resource.Unmarshal(data, &doc); err != nil {
		if broken, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			line := 1 + bytes.Count(data[:min(int(broken.ByteOffset), len(data))], []byte("\n"))
			return fmt.Errorf("line %d: expected one whole JSON plan or state, but it is cut short or malformed at byte %d; save it again", line, broken.ByteOffset)
		}
		return withoutValues(err)
	}
	rd.Applied = doc.FormatVersion == "" || doc.Values != nil
	switch major, _, _ := strings.Cut(doc.FormatVersion, "."); {
	case doc.EncryptionVersion != "":
		return errors.New("the state is encrypted; run: tofu show -json > state.json")
	case major == "" && doc.Version != 4:
		return fmt.Errorf("the state has version %d, and only 4 is read; run: terraform show -json > state.json", doc.Version)
	case major == "":
		return rd.loadStored(&doc.storedState)
	case major != "0" && major != "1":
		return fmt.Errorf("the format has version %.20q, and only 1.x is read; look for a newer pooldrift", doc.FormatVersion)
	}
	if err := rd.loadShown(doc.root(), false); err != nil {
		return err
	}
	return rd.loadPlan(&doc.plan)
}

// newInstance decodes a resource's values, and hides those that either mask marks. A mask may be missing.
func (rd *reading) newInstance(k *kind, address string, values, unknownMask, sensitiveMask jsontext.Value) (*instance, error) {
	var decoded [3]any
	for i, raw := range []jsontext.Value{values, unknownMask, sensitiveMask} {
		if len(raw) == 0 {
			continue
		}
		if err := resource.Unmarshal(raw, &decoded[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", address, withoutValues(err))
		}
	}
	attrs, _ := hide(hide(decoded[0], decoded[1], pending), decoded[2], sensitive).(map[string]any)
	if attrs == nil {
		return nil, fmt.Errorf("%s: expected an object of attributes", cmp.Or(address, "a resource"))
	}
	return &instance{kind: k, address: address, attrs: attrs, place: rd.sources.file}, nil
}
