package server

import (
	"io/fs"
	"net/http"
	"path"
	"strings"
)

// sitePolicy is the Content-Security-Policy that netlify.toml sets too. It lets any page embed the playground.
const sitePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
	"font-src 'self'; connect-src 'self'; worker-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'"

// Static serves the built site with the headers that its public host gives it.
func Static(site fs.FS) http.Handler {
	files := http.FileServerFS(site)
	// Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
	contentTypes := map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".wasm": "application/wasm"}
	return only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) error {
		name := path.Clean("." + r.URL.Path)
		if strings.HasSuffix(r.URL.Path, "/") {
			name = path.Join(name, "index.html")
		}
		if _, err := fs.Stat(site, name); err != nil {
			return notFound(w, r)
		}
		w.Header().Set("Content-Security-Policy", sitePolicy)
		w.Header().Set("Cache-Control", "no-cache")
		if strings.HasPrefix(name, "assets/") {
			w.Header().Set("Cache-Control", forEver)
		}
		if contentType, known := contentTypes[path.Ext(name)]; known {
			w.Header().Set("Content-Type", contentType)
		}
		files.ServeHTTP(w, r)
		return nil
	})
}
