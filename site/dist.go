// Package site holds the built playground, for the command line to serve.
package site

import (
	"embed"
	"io/fs"
)

// The pattern also matches this file, so the package builds in a fresh clone, which has no dist folder.
//
//go:embed all:dist*
var files embed.FS

// Built returns the site that `make site` wrote, or nil if there was none when this program was built.
func Built() fs.FS {
	if _, err := fs.Stat(files, "dist/index.html"); err != nil {
		return nil
	}
	built, _ := fs.Sub(files, "dist")
	return built
}
