package server

import (
	"io/fs"
	"net/http"
	"path"
	"strings"
)

// sitePolicy is the Content-Security-Policy that netlify.toml sets too. It lets any page embed the playground.
const sitePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; " +
	"font-src 'self'; connect-src 'self'; worker-src 'self' blob:; frame-src 'self'; base-uri 'none'; form-action 'none'"

// Static serves the built site with the headers that its public host gives it.
func Static(site fs.FS) http.Handler {
	files, compressed := http.FileServerFS(site), &compressedFiles{site: site, files: map[string]compressedFile{}}
	// Windows takes these from its registry, where they are often wrong, and a browser then refuses the file.
	// They are also the kinds of file that are worth compressing.
	contentTypes := map[string]string{
		".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".html": "text/html; charset=utf-8",
		".json": "application/json", ".wasm": "application/wasm",
	}
	return only(http.MethodGet, func(w http.ResponseWriter, r *http.Request) error {
		w.Header().Set("Content-Security-Policy", sitePolicy)
		name, info := findFile(site, r.URL.Path)
		if info == nil {
			missingPage(w, r, site)
			return nil
		}
		w.Header().Set("Cache-Control", "no-cache")
		if strings.HasPrefix(name, "assets/") {
			w.Header().Set("Cache-Control", forEver)
			// An embed in a sandboxed frame has no origin, so even our own scripts are foreign to it.
			w.Header().Set("Access-Control-Allow-Origin", "*")
		}
		contentType, known := contentTypes[path.Ext(name)]
		if !known {
			files.ServeHTTP(w, r)
			return nil
		}
		w.Header().Set("Content-Type", contentType)
		return compressed.serve(w, r, name, info)
	})
}

// findFile returns the file at an address, or no info. As on most static hosts, a page's ".html" may be left out.
func findFile(site fs.FS, address string) (string, fs.FileInfo) {
	name := path.Clean("." + address)
	if strings.HasSuffix(address, "/") {
		name = path.Join(name, "index.html")
	}
	for _, candidate := range []string{name, name + ".html"} {
		if info, err := fs.Stat(site, candidate); err == nil {
			return candidate, info
		}
	}
	return name, nil
}

const notFoundPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>No such page · tableplay</title>
<h1>There is no such page</h1>
<p>Go to <a href="{site}">the playground</a> or <a href="{site}manual/">the manual</a>.</p>
<p lang="zh-Hans">没有这个页面。请前往<a href="{site}">演练场</a>或<a href="{site}manual/">手册</a>。</p>
</html>
`

// missingPage answers a mistyped address. The manual's own page has relative links, so it serves only in its folder.
func missingPage(w http.ResponseWriter, r *http.Request, site fs.FS) {
	page, err := fs.ReadFile(site, "manual/404.html")
	if err != nil || path.Dir(r.URL.Path) != "/manual" {
		page = fill(notFoundPage, "{site}", "./"+strings.Repeat("../", max(0, strings.Count(r.URL.Path, "/")-1)))
	}
	write(w, http.StatusNotFound, "text/html", page)
}
