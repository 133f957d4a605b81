package fakecloud

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// A Fault is an error as Google's APIs answer it.
type Fault struct {
	code            int
	status, message string
	// reason is the older form of cause, in errors[]; info is the newer, in ErrorInfo.
	reason, info string
	consumer     string
}

// Denied is the 403 for a missing permission.
func Denied() Fault {
	return Fault{code: http.StatusForbidden, status: "PERMISSION_DENIED", reason: "forbidden", message: "The caller does not have permission"}
}

// RateLimited is the 403 with which Compute Engine and BigQuery throttle.
func RateLimited() Fault {
	return Fault{code: http.StatusForbidden, status: "PERMISSION_DENIED", reason: "rateLimitExceeded", info: "RATE_LIMIT_EXCEEDED", message: "Rate limit exceeded"}
}

// Disabled is the 403 for an API that is switched off in a project, given by number or id.
func Disabled(consumer string) Fault {
	return Fault{
		code: http.StatusForbidden, status: "PERMISSION_DENIED", reason: "accessNotConfigured", info: "SERVICE_DISABLED",
		consumer: "projects/" + strings.TrimPrefix(consumer, "projects/"),
		message:  fmt.Sprintf("This API has not been used in project %s before or it is disabled.", consumer),
	}
}

// Unavailable is a 503.
func Unavailable() Fault {
	return Fault{code: http.StatusServiceUnavailable, status: "UNAVAILABLE", reason: "backendError", message: "The service is currently unavailable."}
}

// NotFound is the 404 for a resource.
func NotFound(name string) Fault {
	return Fault{code: http.StatusNotFound, status: "NOT_FOUND", reason: "notFound", message: fmt.Sprintf("The resource '%s' was not found", name)}
}

func invalid(cause error) Fault {
	return Fault{code: http.StatusBadRequest, status: "INVALID_ARGUMENT", reason: "invalid", message: cause.Error()}
}

func unimplemented(r *http.Request) Fault {
	return Fault{code: http.StatusNotImplemented, status: "UNIMPLEMENTED", reason: "notImplemented", message: "The stand-in does not serve " + r.Method + " " + r.URL.Path}
}

func (f Fault) body() object {
	body := object{"code": f.code, "status": f.status, "message": f.message, "errors": []object{{"reason": f.reason, "message": f.message}}}
	if f.info != "" {
		info := object{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": f.info, "domain": "googleapis.com"}
		if f.consumer != "" {
			info["metadata"] = object{"consumer": f.consumer}
		}
		body["details"] = []object{info}
	}
	return object{"error": body}
}

type injected struct {
	substring string
	fault     Fault
}

// Fail answers with a fault, until [Cloud.Heal], each call whose line in [Cloud.Calls] contains a substring. The latest match wins.
func (c *Cloud) Fail(substring string, fault Fault) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults = append(c.faults, injected{substring, fault})
}

// Unreachable makes lists succeed without a zone or location, and name it as missing, until [Cloud.Heal].
func (c *Cloud) Unreachable(location string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unreachable = append(c.unreachable, location)
}

// Heal ends every fault, unreachable location, withheld permission and rejection of rows.
func (c *Cloud) Heal() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.faults, c.unreachable, c.withheld, c.rejectRow = nil, nil, nil, nil
}

func (c *Cloud) faultFor(call string) (Fault, bool) {
	for _, f := range slices.Backward(c.faults) {
		if strings.Contains(call, f.substring) {
			return f.fault, true
		}
	}
	return Fault{}, false
}
