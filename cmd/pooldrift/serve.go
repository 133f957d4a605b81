package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the functions on this machine",
		Long:  "Serve the deployed handlers at POST /Audit and POST /Notify. Logs go to standard error.\nWith neither a topic nor a table, transitions go to standard output as JSON Lines.",
		Example: `  pooldrift serve --scope ml-prod &
  curl localhost:8080/Audit -d "{\"message\":{\"data\":\"$(echo '{"pooldrift":"sweep"}' | base64)\"}}"`,
		Args: cobra.NoArgs,
	}
	listen := cmd.Flags().String("listen", "127.0.0.1:8080", "HOST:PORT to listen on")
	settings := settingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, log := cmd.Context(), logs.New(cmd.ErrOrStderr())
		functions, err := function.NewAuditor(context.WithoutCancel(ctx), *settings, cmd.OutOrStdout(), log)
		if err != nil {
			return err
		}
		notifier, err := functions.Notifier()
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *listen)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		routes := http.NewServeMux()
		routes.HandleFunc("POST /Audit", functions.Audit)
		routes.HandleFunc("POST /Notify", notifier.Notify)
		go notifier.Tick(ctx, 10*time.Second)
		log.Info("listening", "address", listener.Addr().String())
		return serveUntil(ctx, listener, routes)
	}
	return cmd
}

// serveUntil serves until ctx ends, and then gives requests under way the ten seconds that Cloud Run would.
func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		return server.Shutdown(ctx)
	}
}
