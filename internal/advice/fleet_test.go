package advice_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/load"
)

// Fleets are kept as the documents that users have, so that an edit reaches the rules only if its path is a real one.
type (
	object = map[string]any
	list   = []any
)

// A fleet is some files, and the part of them that declares each resource.
type fleet struct {
	random *rand.Rand
	// exports are in the API's form, and files are those in other formats, by name.
	exports   list
	files     map[string]object
	documents map[string]document
	// fresh counts the free addresses that have been handed out.
	fresh int
}

type document struct {
	root object
	// dialect is nil for the API's form.
	dialect *advice.Dialect
}

func newFleet(seed uint64) *fleet {
	return &fleet{random: rand.New(rand.NewPCG(seed, 13)), files: map[string]object{}, documents: map[string]document{}}
}

func pick[T any](f *fleet, from ...T) T { return from[f.random.IntN(len(from))] }

func (f *fleet) oneIn(n int) bool { return f.random.IntN(n) == 0 }

func (f *fleet) export(resource string, root object) object {
	f.exports, f.documents[resource] = append(f.exports, root), document{root: root}
	return root
}

// judge writes the fleet to a directory, and checks that.
func (f *fleet) judge(t *testing.T, dir string) []load.Finding {
	t.Helper()
	var paths []string
	write := func(name string, data []byte, err error) {
		if paths = append(paths, filepath.Join(dir, name)); err == nil {
			err = os.WriteFile(filepath.Join(dir, name), data, 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(f.exports) > 0 {
		data, err := json.Marshal(f.exports)
		write("export.json", data, err)
	}
	for name, root := range f.files {
		marshal := json.Marshal
		if strings.HasSuffix(name, ".yaml") {
			marshal = yaml.Marshal
		}
		data, err := marshal(root)
		write(name, data, err)
	}
	slices.Sort(paths)
	sets, err := load.Files(paths...)
	if err != nil {
		t.Fatal(err)
	}
	sets[0].Inventory.Complete = true
	findings, _ := sets[0].Evaluate(rules.All())
	return findings
}

func (f *fleet) String() string {
	data, _ := json.Marshal(list{f.exports, f.files})
	return string(data)
}

// follow makes a remedy's changes. It reports false if they leave something to the user that the test cannot choose.
func (f *fleet) follow(t *testing.T, remedy audit.Remedy) bool {
	t.Helper()
	for _, change := range remedy.Changes {
		doc := f.documents[change.Resource]
		switch change.Action {
		case audit.Create:
			// A node that was waiting for it starts.
			doc.root = f.export(change.Resource, object{"selfLink": link(change.Resource), "status": "READY", "specificReservation": object{"inUseCount": 1}})
		case audit.Delete:
			f.exports = slices.DeleteFunc(f.exports, func(r any) bool { return r.(object)["selfLink"] == doc.root["selfLink"] })
			continue
		case audit.Update, audit.Recreate:
		}
		if doc.root == nil {
			t.Fatalf("the remedy changes %s, which the fleet lacks", change.Resource)
		}
		if len(change.Edits) == 0 || !f.edit(doc, change.Edits) {
			return false
		}
	}
	return len(remedy.Changes) > 0
}

func (f *fleet) edit(doc document, edits []audit.Edit) bool {
	var settings []advice.Setting
	for _, e := range edits {
		settings = append(settings, advice.Setting{Edit: e, Name: e.Field})
	}
	if doc.dialect != nil {
		var lacking []string
		if settings, lacking = doc.dialect.Spell(edits); lacking != nil {
			return false
		}
	}
	for _, s := range settings {
		values, ok := f.values(s.Edit)
		if !ok {
			return false
		}
		f.apply(doc.root, s, values)
	}
	return true
}

// values returns what an edit writes: nothing, one value, or several entries of a list.
func (f *fleet) values(e audit.Edit) (list, bool) {
	switch v := e.Value.(type) {
	case nil:
		return nil, true
	case audit.Choice:
		return f.choose(e, v.Meaning)
	case audit.List:
		return list{entries(v...)}, true
	case audit.Text:
		return list{string(v)}, true
	}
	return list{e.Value}, true
}

func entries(texts ...string) (all list) {
	for _, text := range texts {
		all = append(all, text)
	}
	return all
}

// apply also stands in for what the platform does beside the edit.
func (f *fleet) apply(root object, s advice.Setting, values list) {
	switch {
	case s.Name == "nodeCount":
		for _, url := range root["instanceGroupUrls"].(list) {
			f.documents[url.(string)].root["targetSize"] = values[0]
		}
	case s.Name == "locations" && root["instanceGroupUrls"] != nil:
		size := f.documents[root["instanceGroupUrls"].(list)[0].(string)].root["targetSize"]
		root["locations"] = values[0]
		f.fixSize(root, size)
	case strings.HasSuffix(s.Name, "localSsds.count"):
		properties := walk(root, "specificReservation.instanceProperties")
		properties["localSsds"] = slices.Repeat(properties["localSsds"].(list), int(values[0].(audit.Number)))
	case s.Name == "shareSettings.projectMap":
		projects, isList := values[0].(list)
		if !isList {
			projects = values
		}
		for _, project := range projects {
			walk(root, s.Name)[project.(string)] = object{}
		}
	case s.Name == "config.taints":
		for _, taint := range walk(root, "config")["taints"].(list) {
			if t := taint.(object); fmt.Sprintf("%s=%s:%s", t["key"], t["value"], t["effect"]) == s.Entry {
				_, t["effect"], _ = strings.Cut(values[0].(string), ":")
			}
		}
	default:
		change(root, strings.Split(audit.InputField(s.Name), "."), s.Edit, values)
	}
}

// objectLists are the fields that hold a list of objects, of which an edit may make the first.
var objectLists = []string{"accelerators", "guestAccelerators", "localSsds", "guest_accelerator", "specific", "specific_reservations", "addressPools"}

// entryLists are the lists of objects that stand for the one field that an edit names.
var entryLists = []string{"ips", "nodeConfigs", "adminUsers"}

// change makes an edit below an object, and reports whether it found the entry that it was to replace.
func change(in object, path []string, e audit.Edit, values list) bool {
	key := path[0]
	items, _ := in[key].(list)
	switch listed := e.Append || e.Entry != ""; {
	case listed && len(path) == 2 && slices.Contains(entryLists, key):
		wrapped := make(list, len(values))
		for i, value := range values {
			wrapped[i] = object{path[1]: value}
		}
		return splice(in, key, e, wrapped, func(item any) bool { return item.(object)[path[1]] == e.Entry })
	case len(path) > 1 && items != nil:
		return slices.ContainsFunc(items, func(item any) bool { return change(item.(object), path[1:], e, values) })
	case len(path) > 1:
		if in[key] == nil && values == nil {
			return false
		}
		inner := walk(in, key)
		if slices.Contains(objectLists, key) {
			in[key] = list{inner}
		}
		return change(inner, path[1:], e, values)
	case listed && key == "labels":
		delete(in[key].(object), e.Entry)
	case listed:
		return splice(in, key, e, values, func(item any) bool { return item == e.Entry })
	case values == nil:
		delete(in, key)
	default:
		in[key] = values[0]
	}
	return true
}

func splice(in object, key string, e audit.Edit, values list, isEntry func(any) bool) bool {
	items, _ := in[key].(list)
	if e.Append {
		in[key] = append(items, values...)
		return true
	}
	i := slices.IndexFunc(items, isEntry)
	if i >= 0 {
		in[key] = slices.Replace(items, i, i+1, values...)
	}
	return i >= 0
}

// walk returns the object at a dotted path, and makes what is missing on the way. It takes the first item of a list.
func walk(in object, path string) object {
	for key := range strings.SplitSeq(path, ".") {
		switch inner := in[key].(type) {
		case object:
			in = inner
		case list:
			in = inner[0].(object)
		default:
			in[key] = object{}
			in = in[key].(object)
		}
	}
	return in
}

// put sets the value at a dotted path or, with nil, removes it.
func put(in object, path string, value any) {
	if parent := advice.Parent(path); parent != "" {
		in, path = walk(in, parent), path[len(parent)+1:]
	}
	if in[path] = value; value == nil {
		delete(in, path)
	}
}

// link returns a resource's self link.
func link(resource string) string {
	service, path, _ := strings.Cut(strings.TrimPrefix(resource, "//"), "/")
	return "https://" + service + "/v1/" + path
}
