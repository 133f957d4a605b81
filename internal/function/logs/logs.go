// Package logs writes log lines that Cloud Logging understands.
package logs

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"regexp"
)

// New returns a logger that writes one JSON object a line, with a severity and, given a traced context, the trace.
func New(w io.Writer) *slog.Logger {
	return slog.New(traced{slog.NewJSONHandler(w, &slog.HandlerOptions{ReplaceAttr: rename})})
}

func rename(_ []string, a slog.Attr) slog.Attr {
	switch a.Key {
	case slog.MessageKey:
		a.Key = "message"
	case slog.LevelKey:
		if a.Key = "severity"; a.Value.String() == slog.LevelWarn.String() {
			a.Value = slog.StringValue("WARNING")
		}
	}
	return a
}

type traceKey struct{}

var traceID = regexp.MustCompile(`[0-9a-f]{32}`)

// Traced returns the request's context with the request's trace, which groups its log lines.
func Traced(r *http.Request) context.Context {
	return context.WithValue(r.Context(), traceKey{}, traceID.FindString(r.Header.Get("Traceparent")+" "+r.Header.Get("X-Cloud-Trace-Context")))
}

type traced struct{ slog.Handler }

func (h traced) Handle(ctx context.Context, record slog.Record) error {
	if id, _ := ctx.Value(traceKey{}).(string); id != "" {
		record.AddAttrs(slog.String("logging.googleapis.com/trace", id))
	}
	return h.Handler.Handle(ctx, record)
}

func (h traced) WithAttrs(attrs []slog.Attr) slog.Handler { return traced{h.Handler.WithAttrs(attrs)} }
