package table

import (
	"maps"
	"testing"

	"google.golang.org/api/bigquery/v2"
)

func TestSift(t *testing.T) {
	failed := func(index int64, reason string) *failure {
		return &failure{Index: index, Errors: []*bigquery.ErrorProto{{Reason: reason, Location: "time", Message: "why"}}}
	}
	for name, c := range map[string]struct {
		failures []*failure
		again    string
		rejected map[string]string
		fails    bool
	}{
		"accepted":          {},
		"invalid":           {[]*failure{failed(1, "invalid"), failed(0, "stopped")}, "a", map[string]string{"b": "time: why"}, false},
		"one row timed out": {[]*failure{failed(1, "timeout")}, "b", nil, true},
		"all stopped":       {[]*failure{failed(0, "stopped"), failed(1, "stopped")}, "ab", nil, true},
		"unknown row":       {[]*failure{failed(2, "invalid")}, "ab", nil, true},
	} {
		rejected := map[string]string{}
		rows, err := sift([]*row{{InsertId: "a"}, {InsertId: "b"}}, c.failures, rejected)
		var again []byte
		for _, r := range rows {
			again = append(again, r.InsertId...)
		}
		if string(again) != c.again || !maps.Equal(rejected, c.rejected) || (err != nil) != c.fails {
			t.Errorf("%s: again %q, rejected %v, error %v", name, again, rejected, err)
		}
	}
}
