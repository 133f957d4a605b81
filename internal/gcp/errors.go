package gcp

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/googleapis/gax-go/v2/apierror"
	"google.golang.org/api/googleapi"

	"github.com/pooldrift/pooldrift/internal/panics"
)

// A Class says what an error means for the caller.
type Class int

const (
	// Transient errors may pass: rate limits, server errors, timeouts and broken connections.
	Transient Class = iota
	// Refused covers denied permissions, perimeters, billing and bad requests, where a retry cannot help.
	Refused
	// Disabled means that the API is switched off in the project that [DisabledIn] returns.
	Disabled
	NotFound
	// Internal is for a panic in the code that made the call. It says nothing of the resource.
	Internal
)

// IsTransient reports whether there is an error, and it may pass.
func IsTransient(err error) bool { return err != nil && Classify(err) == Transient }

// Classify classes the error of a REST call.
func Classify(err error) Class {
	reply, ok := errors.AsType[*googleapi.Error](err)
	switch {
	case panics.Caused(err):
		return Internal
	case !ok, reply.Code >= 500, reply.Code == http.StatusTooManyRequests, reply.Code == http.StatusRequestTimeout,
		// Compute Engine's rate limit is a 403.
		hasReason(err, "RATE_LIMIT_EXCEEDED", "rateLimitExceeded", "userRateLimitExceeded"):
		return Transient
	case hasReason(err, "SERVICE_DISABLED", "accessNotConfigured"):
		return Disabled
	case reply.Code == http.StatusNotFound:
		return NotFound
	}
	return Refused
}

// hasReason looks for the reasons in both the error's details and its older list of errors.
func hasReason(err error, reasons ...string) bool {
	if details, ok := errors.AsType[*apierror.APIError](err); ok && slices.Contains(reasons, details.Reason()) {
		return true
	}
	reply, ok := errors.AsType[*googleapi.Error](err)
	return ok && slices.ContainsFunc(reply.Errors, func(e googleapi.ErrorItem) bool { return slices.Contains(reasons, e.Reason) })
}

// DisabledIn returns the number or id of the project that a [Disabled] error
// names, if it names one. That can be the caller's own project, not the one being read.
func DisabledIn(err error) string {
	if details, ok := errors.AsType[*apierror.APIError](err); ok {
		return strings.TrimPrefix(details.Metadata()["consumer"], "projects/")
	}
	return ""
}

// Cause returns the gist of an error, on one line.
func Cause(err error) string {
	if reply, ok := errors.AsType[*googleapi.Error](err); ok {
		status := strings.ToLower(http.StatusText(reply.Code))
		if reply.Message == "" {
			return status
		}
		return status + " (" + strings.Join(strings.Fields(reply.Message), " ") + ")"
	}
	return err.Error()
}
