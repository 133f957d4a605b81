package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// A listing is a source being read, page by page.
type listing struct {
	survey.Reading
	source audit.Source
	// err is the first resource that could not be mapped.
	err error
}

func (l *listing) add(r resource.Resource) {
	r.AddTo(&l.Found)
	l.Count++
}

// unreachable records the locations that a page says it left out, such as "zones/us-east4-a". An empty one stands for all.
func (l *listing) unreachable(locations ...string) {
	for _, location := range locations {
		if name := audit.ParseName(location); name.Location != "" {
			location = name.Location
		}
		l.Gaps = append(l.Gaps, audit.Gap{
			Source: l.source, Location: location[strings.LastIndexByte(location, '/')+1:],
			Cause: "the API left that out of its answer",
			Fix:   "Nothing, if this passes: the next event or sweep reads again. If it stays, check Google Cloud's status for the location.",
		})
	}
}

// own respells a resource's link with the id of the project being read, since APIs may answer with its number.
func (l *listing) own(link string) string {
	name := audit.ParseName(link)
	return "projects/" + l.source.Project + "/locations/" + name.Location + "/" + name.Path
}

// A pointer is a pointer to one of the wire types.
type pointer[T any] interface {
	*T
	resource.Resource
}

// addMessage adds a resource that a client gave as a protocol buffer. It goes
// through its JSON form, so that live reads and files share one mapping.
func addMessage[T any, R pointer[T]](l *listing, message proto.Message) {
	data, err := protojson.Marshal(message)
	addJSON[T, R](l, data, err)
}

// addStruct is addMessage for the clients that give plain structs.
func addStruct[T any, R pointer[T]](l *listing, value json.Marshaler) {
	data, err := value.MarshalJSON()
	addJSON[T, R](l, data, err)
}

func addJSON[T any, R pointer[T]](l *listing, data []byte, err error) {
	var r T
	if err = errors.Join(err, resource.Unmarshal(data, &r)); err == nil {
		l.add(R(&r))
	} else if l.err == nil {
		l.err = fmt.Errorf("understanding the answer: %w", err)
	}
}
