package fakecloud

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
)

// An Ocean is an Ocean AKS cluster on a stand-in for Spot's API. It is safe for concurrent use.
type Ocean struct {
	cloud              *Cloud
	id, account, token string

	mu       sync.Mutex
	template json.RawMessage
	groups   map[string]json.RawMessage // by id
	sizes    map[string]int
	// closedFor is how many seconds the rate limit is said to last, or 0.
	closedFor int
}

// ServeOcean serves Spot's API with one empty cluster, for one account and token. A cloud takes only one.
func (c *Cloud) ServeOcean(id, account, token string) *Ocean {
	o := &Ocean{cloud: c, id: id, account: account, token: token, template: json.RawMessage("{}"), groups: map[string]json.RawMessage{}, sizes: map[string]int{}}
	o.route("cluster/{id}", func(r *http.Request) ([]json.RawMessage, string) {
		if r.PathValue("id") != id {
			return nil, "CANT_GET_OCEAN_CLUSTER"
		}
		return []json.RawMessage{encode(object{"id": id, "virtualNodeGroupTemplate": o.template})}, ""
	})
	o.route("virtualNodeGroup", func(r *http.Request) (items []json.RawMessage, _ string) {
		if r.FormValue("oceanId") != id {
			return nil, "CANT_GET_OCEAN_CLUSTER"
		}
		for _, group := range slices.Sorted(maps.Keys(o.groups)) {
			items = append(items, o.groups[group])
		}
		return items, ""
	})
	o.route("virtualNodeGroup/vmSizes", func(r *http.Request) ([]json.RawMessage, string) {
		n, ok := o.sizes[r.FormValue("virtualNodeGroupId")]
		if !ok {
			return nil, "CANT_GET_OCEAN_LAUNCH_SPEC"
		}
		return []json.RawMessage{encode(object{"numOfAllowedVmSizes": n, "allowedVmSizes": slices.Repeat([]string{"Standard_D4s_v5"}, n)})}, ""
	})
	return o
}

// SetTemplate replaces the cluster's virtualNodeGroupTemplate, given as the API's JSON.
func (o *Ocean) SetTemplate(settings string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.template = encode(json.RawMessage(settings))
}

// PutGroup creates or replaces a group, from settings in the API's JSON, whose filters leave so many VM sizes. It panics on bad JSON.
func (o *Ocean) PutGroup(name, settings string, sizes int) {
	id := "vng-" + name
	group := object{"id": id, "oceanId": o.id, "name": name}
	if err := json.Unmarshal([]byte(settings), &group); err != nil {
		panic("fakecloud: the settings of group " + name + ": " + err.Error())
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	o.groups[id], o.sizes[id] = encode(group), sizes
}

// RemoveGroup deletes a group.
func (o *Ocean) RemoveGroup(name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	delete(o.groups, "vng-"+name)
	delete(o.sizes, "vng-"+name)
}

// Throttle answers every call with a 429 that resets in so many seconds. 0 ends that.
func (o *Ocean) Throttle(seconds int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.closedFor = seconds
}

// route serves a path with a function that returns the items, or else the code of an error.
func (o *Ocean) route(path string, answer func(*http.Request) ([]json.RawMessage, string)) {
	o.cloud.Handle("GET /api.spotinst.io/ocean/azure/np/"+path, func(w http.ResponseWriter, r *http.Request) {
		o.mu.Lock()
		defer o.mu.Unlock()
		items, refusal := answer(r)
		status, response := http.StatusOK, object{"items": append([]json.RawMessage{}, items...), "count": len(items)}
		refuse := func(code int, word string) {
			status, response = code, object{"errors": []object{{"code": word, "message": http.StatusText(code)}}}
		}
		switch {
		case o.closedFor > 0:
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset", strconv.Itoa(o.closedFor))
			status, response = http.StatusTooManyRequests, object{"data": "Rate limit exceeded"}
		case r.Header.Get("Authorization") != "Bearer "+o.token:
			refuse(http.StatusUnauthorized, "UNAUTHORIZED")
		case r.FormValue("accountId") != o.account:
			refuse(http.StatusForbidden, "FORBIDDEN")
		case refusal != "":
			refuse(http.StatusBadRequest, refusal)
		}
		response["status"] = object{"code": status, "message": http.StatusText(status)}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		respond(w, object{"request": object{"url": r.URL.RequestURI(), "method": r.Method}, "response": response})
	})
}

// ServeSecret serves one Secret Manager version, named projects/P/secrets/S/versions/V.
func (c *Cloud) ServeSecret(version, value string) {
	c.route("GET /secretmanager.googleapis.com/v1/"+version+":access", func(*http.Request) any {
		return object{"name": version, "payload": object{"data": base64.StdEncoding.EncodeToString([]byte(value))}}
	})
}
