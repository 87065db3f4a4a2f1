// Package server is the HTTP side of tableplay: short links, their previews, oEmbed, and running a program.
// The Cloudflare Worker and `tableplay serve` mount the same handler; openapi.json describes it, and [New] lists the routes.
//
// It has no accounts and sets no cookies. Everything that it stores is untrusted text.
package server

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"mime"
	"net/http"
	"strings"

	"tableplay/core/api"
)

//go:embed openapi.json
var openAPI []byte

// Config is what the host supplies.
type Config struct {
	// Store keeps short links. Without one, none are offered.
	Store Store
	// Run is the engine. Without one, /api/run is not offered.
	Run func(api.Request) *api.Answer
	// Runs is how many runs may go on at once; by default one. Further ones wait their turn.
	Runs int
	// MemoryBytes, if set, is the size of the process's heap at which runs are stopped.
	MemoryBytes uint64
	// Allow reports whether a client may do something costly once more. The client is its network address.
	Allow func(action Action, client string) bool
	// SiteURL is the playground's public address. By default it is the root of the host that a request came to.
	SiteURL string
	// Site serves every other path.
	Site http.Handler
}

// Action is something that a client may do only so often.
type Action string

// The actions.
const (
	SaveLink   Action = "save"
	RunProgram Action = "run"
)

type server struct {
	Config
	// running holds a token for each run that is going on.
	running chan struct{}
}

// route answers a request, or returns the problem that keeps it from doing so.
type route func(w http.ResponseWriter, r *http.Request) error

// New returns the handler.
func New(config Config) http.Handler {
	s := &server{config, make(chan struct{}, max(1, config.Runs))}
	mux := http.NewServeMux()
	mux.Handle("/api/health", anyOrigin(http.MethodGet, s.health))
	mux.Handle("/api/openapi.json", anyOrigin(http.MethodGet, serveOpenAPI))
	mux.Handle("/api/run", anyOrigin(http.MethodPost, s.run))
	mux.Handle("/api/oembed", anyOrigin(http.MethodGet, s.oEmbed))
	mux.Handle("/api/links/{id}", anyOrigin(http.MethodGet, s.readLink))
	mux.Handle("/api/links", only(http.MethodPost, s.saveLink))
	mux.Handle("/s/{id}", only(http.MethodGet, s.preview))
	mux.Handle("/s/{id}/{$}", only(http.MethodGet, s.preview))
	mux.Handle("/api/", route(notFound))
	if config.Site == nil {
		config.Site = route(notFound)
	}
	mux.Handle("/", config.Site)
	return mux
}

// only refuses every other method.
func only(method string, serve route) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.Method != method && (method != http.MethodGet || r.Method != http.MethodHead) {
			w.Header().Set("Allow", method)
			return &problem{http.StatusMethodNotAllowed, "method-not-allowed", "Use " + method + " here."}
		}
		return serve(w, r)
	}
}

// anyOrigin is [only] for a route that pages of any origin may call: it changes nothing, and knows no secrets.
func anyOrigin(method string, serve route) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method != http.MethodOptions {
			return only(method, serve)(w, r)
		}
		w.Header().Set("Access-Control-Allow-Methods", method)
		w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
		w.Header().Set("Access-Control-Max-Age", "86400")
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

func (serve route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", "default-src 'none'; base-uri 'none'; form-action 'none'")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	err := serve.recovering(w, r)
	if err == nil {
		return
	}
	known, ok := errors.AsType[*problem](err)
	if !ok {
		log.Printf("%s %q: %v", r.Method, r.URL.Path, err)
		known = &problem{http.StatusInternalServerError, "internal", "tableplay failed. The fault is ours, not the request's."}
	}
	if known.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "60")
	}
	_ = writeJSON(w, known.status, map[string]any{"error": known})
}

// recovering turns a panic, which would end a Worker's instance without an answer, into an error.
func (serve route) recovering(w http.ResponseWriter, r *http.Request) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("panic: %v", fault)
		}
	}()
	return serve(w, r)
}

// problem is an error that the client is told of.
type problem struct {
	status  int
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p *problem) Error() string { return p.Message }

func notFound(http.ResponseWriter, *http.Request) error {
	return &problem{http.StatusNotFound, "not-found", "There is nothing at this address. /api/openapi.json lists the routes."}
}

func (s *server) health(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]any{"status": "ok", "links": s.Store != nil, "run": s.Run != nil})
}

func serveOpenAPI(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, json.RawMessage(openAPI))
}

// site returns the playground's address, ending in a slash.
func (s *server) site(r *http.Request) string {
	switch {
	case s.SiteURL != "":
		return strings.TrimSuffix(s.SiteURL, "/") + "/"
	case r.URL.IsAbs():
		return r.URL.Scheme + "://" + r.URL.Host + "/"
	}
	return "http://" + r.Host + "/"
}

func writeJSON(w http.ResponseWriter, status int, answer any) error {
	body, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	write(w, status, "application/json", append(body, '\n'))
	return nil
}

func write(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType+"; charset=utf-8")
	w.WriteHeader(status)
	// If the client has gone, there is nobody left to tell.
	_, _ = w.Write(body)
}

// readJSON reads a request's body of at most limit bytes.
func readJSON(r *http.Request, limit int, into any) error {
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return &problem{http.StatusUnsupportedMediaType, "not-json", "Send the body with Content-Type: application/json."}
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, int64(limit)+1))
	if len(body) > limit {
		return &problem{http.StatusRequestEntityTooLarge, "too-large", fmt.Sprintf("The body may be at most %d KB.", limit>>10)}
	}
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	if err != nil {
		return badRequest("The body cannot be read: %v.", err)
	}
	return nil
}

func badRequest(format string, args ...any) *problem {
	return &problem{http.StatusBadRequest, "bad-request", fmt.Sprintf(format, args...)}
}
