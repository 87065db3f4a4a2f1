package lsp

import (
	"cmp"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tableplay/core/api"
	"tableplay/grammar/source"
	"tableplay/internal/check"
	"tableplay/internal/project"
)

// program is a job as the engine gets it, with the way back from its offsets to the editor's files.
type program struct {
	*project.Program
	around  *project.Project
	options check.Options
	job     project.Job
	files   []file
}

// file is one of a program's files. That of a script's values has no URI.
type file struct {
	uri   uri.URI
	start int
	lines
}

// load returns the program of a document, or nil if it has nothing to do with Flink's tables.
// With inContext, a helper class or a resource gives the program of a job that uses it.
func (s *server) load(d *document, inContext bool) (*program, error) {
	if d.language == "" {
		return nil, nil
	}
	around, err := s.workspace.projectOf(d)
	if err != nil {
		return nil, err
	}
	job, found := around.JobOf(d.path, d.text)
	if !found {
		return nil, nil
	}
	p := &program{around: around, job: job}
	p.options = check.Options{Release: s.options.Release, Locale: api.ParseLocale(s.options.Locale), Clock: time.Now().UnixMilli()}
	if inContext && job.Path != d.path {
		p.Program, err = around.Load(job.Path)
	} else {
		p.Program, err = around.LoadText(d.path, d.text)
	}
	if err != nil {
		return nil, err
	}
	request := &p.Request
	request.Language = cmp.Or(request.Language, d.language)
	request.Release, request.Locale = cmp.Or(s.options.Release, request.Release), s.options.Locale
	all := request.SourceFiles()
	for i, f := range all.List {
		p.files = append(p.files, file{start: f.Range.Start, lines: newLines(all.Code(f.Range))})
		if p.Paths[i] != "" {
			p.files[i].uri = s.workspace.uriOf(p.Paths[i])
		}
	}
	return p, nil
}

func (p *program) fileAt(offset int) file {
	within := p.files[0]
	for _, f := range p.files {
		if offset >= f.start {
			within = f
		}
	}
	return within
}

func (p *program) locate(r source.Range) protocol.Location {
	f := p.fileAt(r.Start)
	return protocol.Location{URI: f.uri, Range: f.rangeOf(r.Shift(-f.start))}
}
