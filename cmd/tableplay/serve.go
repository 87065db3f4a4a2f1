package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/internal/server"
	"tableplay/site"
)

const (
	defaultAddress = "127.0.0.1:8080"
	noSite         = "This tableplay was built without the site, so it serves only the API. " +
		"Run `make build` in the source tree (it needs Node), or name a built site with --site."
)

// At most so many runs go on at once, and they are stopped when together they hold so many bytes.
const (
	mostRuns  = 4
	runMemory = 512 << 20
)

type serveFlags struct{ address, links, site, siteURL string }

func newServeCommand() *cobra.Command {
	var flags serveFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground and its API",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return flags.serve(command) },
	}
	command.Flags().StringVar(&flags.address, "addr", defaultAddress, "`address` to listen on; port 0 takes a free one")
	command.Flags().StringVar(&flags.links, "links", "", "`folder` that keeps short links (default: tableplay/links in your data folder)")
	command.Flags().StringVar(&flags.site, "site", "", "serve the site in this `folder`, not the one built in")
	command.Flags().StringVar(&flags.siteURL, "url", "", "the site's public `URL`, if a proxy stands in front")
	return command
}

func (f *serveFlags) serve(command *cobra.Command) error {
	config, err := f.config()
	if err != nil {
		return err
	}
	if config.Site == nil {
		command.PrintErrln(noSite)
		config.Site = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { http.Error(w, noSite, http.StatusNotFound) })
	}
	stopped, release := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer release()
	listener, err := new(net.ListenConfig).Listen(stopped, "tcp", f.address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	if err := server.Folder(f.links).Tidy(); err != nil {
		command.PrintErrln("warning:", err)
	}
	_, _ = fmt.Fprintf(command.OutOrStdout(), "tableplay is at http://%s/\n", listener.Addr())

	service := newService(server.New(config))
	failed := make(chan error, 1)
	go func() { failed <- service.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-stopped.Done():
	}
	patience, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	// A connection that a browser keeps open is no reason to fail.
	_ = service.Shutdown(patience)
	return nil
}

// newService bounds each stage of a connection. Writing has time enough for the engine on a slow line.
func newService(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 5 * time.Minute,
		IdleTimeout: 2 * time.Minute,
	}
}

func (f *serveFlags) config() (server.Config, error) {
	config := server.Config{
		Run: core.Run, Runs: min(runtime.GOMAXPROCS(0), mostRuns), MemoryBytes: runMemory,
		Allow: server.InMemoryLimits(time.Now), SiteURL: f.siteURL,
	}
	if f.siteURL != "" && !isWebAddress(f.siteURL) {
		return config, fmt.Errorf("--url %s: write the whole address, such as https://example.org/play/", f.siteURL)
	}
	if f.links == "" {
		data, err := dataFolder()
		if err != nil {
			return config, fmt.Errorf("%w; name a folder for short links with --links", err)
		}
		f.links = filepath.Join(data, "tableplay", "links")
	}
	config.Store = server.Folder(f.links)
	files := site.Built()
	if f.site != "" {
		if _, err := os.Stat(filepath.Join(f.site, "index.html")); err != nil {
			return config, errors.New("--site " + f.site + ": the folder has no index.html")
		}
		files = os.DirFS(f.site)
	}
	if files != nil {
		config.Site = server.Static(files)
	}
	return config, nil
}

func isWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && (address.Scheme == "http" || address.Scheme == "https") && address.Host != ""
}

// dataFolder returns where programs keep a user's data on this system.
func dataFolder() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	if folder := os.Getenv("XDG_DATA_HOME"); folder != "" {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
