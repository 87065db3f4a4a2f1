package lsp

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tableplay/core/api"
	"tableplay/internal/project"
)

// document is one version of an open file. It never changes.
type document struct {
	uri     uri.URI
	version int32
	// path is absolute. A buffer that has no file gets a made-up one.
	path     string
	language api.Language
	lines
}

func newDocument(item protocol.TextDocumentItem) *document {
	d := &document{uri: item.URI, version: item.Version, lines: newLines(item.Text)}
	switch id := strings.ToLower(string(item.LanguageID)); {
	case id == string(api.Java), id == string(api.Scala):
		d.language = api.Language(id)
	case strings.Contains(id, "sql"):
		d.language = api.SQL
	}
	if item.URI.IsFile() && uri.Basename(item.URI) != "" {
		d.path = item.URI.FsPath()
	} else {
		d.path, _ = filepath.Abs(uri.Basename(item.URI) + ".unsaved." + string(d.language))
	}
	d.language = cmp.Or(project.LanguageOf(d.path), d.language)
	return d
}

func (d *document) edited(version int32, changes []protocol.TextDocumentContentChangeEvent) *document {
	next := *d
	next.version = version
	for _, change := range changes {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			next.lines = newLines(change.Text)
		case *protocol.TextDocumentContentChangePartial:
			start := next.offset(change.Range.Start)
			end := max(start, next.offset(change.Range.End))
			next.lines = newLines(next.text[:start] + change.Text + next.text[end:])
		}
	}
	return &next
}

// workspace is the open documents, laid over the files on disk.
type workspace struct {
	options project.Options

	lock sync.Mutex
	open map[uri.URI]*document
	// projects holds what has been read round each folder since a file was last saved.
	projects map[string]func() (*project.Project, error)
}

func newWorkspace(options project.Options) *workspace {
	w := &workspace{options: options, open: map[uri.URI]*document{}}
	w.forgetDisk()
	w.options.Read = func(path string) (string, error) {
		if d := w.documentAt(path); d != nil {
			return d.text, nil
		}
		return options.Read(path)
	}
	return w
}

func (w *workspace) put(d *document) {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.open[d.uri] = d
}

func (w *workspace) remove(name uri.URI) {
	w.lock.Lock()
	defer w.lock.Unlock()
	delete(w.open, name)
}

func (w *workspace) forgetDisk() {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.projects = map[string]func() (*project.Project, error){}
}

// document returns nil for a file that is not open.
func (w *workspace) document(name uri.URI) *document {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.open[name]
}

func (w *workspace) documents() []*document {
	w.lock.Lock()
	defer w.lock.Unlock()
	return slices.Collect(maps.Values(w.open))
}

func (w *workspace) documentAt(path string) *document {
	path, _ = filepath.Abs(path)
	for _, d := range w.documents() {
		// On Windows, editors differ in the case of a drive's letter.
		if d.path == path || d.uri == uri.File(path) {
			return d
		}
	}
	return nil
}

func (w *workspace) uriOf(path string) uri.URI {
	if d := w.documentAt(path); d != nil {
		return d.uri
	}
	path, _ = filepath.Abs(path)
	return uri.File(path)
}

// projectOf returns a file's neighbours, with the build that they lie in. The folders below are not searched
// otherwise, since a loose file may lie in a home folder.
func (w *workspace) projectOf(d *document) (*project.Project, error) {
	folder := filepath.Dir(d.path)
	w.lock.Lock()
	open := w.projects[folder]
	if open == nil {
		open = sync.OnceValues(func() (*project.Project, error) {
			entries, _ := os.ReadDir(folder) // The folder of a new file may not be there yet.
			var paths []string
			for _, entry := range entries {
				if entry.Type().IsRegular() && project.LanguageOf(entry.Name()) != "" {
					paths = append(paths, filepath.Join(folder, entry.Name()))
				}
			}
			return project.Open(paths, w.options)
		})
		w.projects[folder] = open
	}
	w.lock.Unlock()
	return open()
}
