package lsp

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tableplay/core/api"
	"tableplay/internal/check"
	"tableplay/internal/project"
)

// pause is how long the edits must rest before the files are checked.
const pause = 150 * time.Millisecond

func (s *server) checkSoon() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// checked is what was last published for a document, and from which request.
type checked struct {
	version int32
	request api.Request
	around  *project.Project
}

// publishChanges checks the open files after each run of edits, one at a time. An edit may bear on any of them.
func (s *server) publishChanges(ctx context.Context) {
	published := map[uri.URI]checked{}
	rested := time.NewTimer(pause)
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
			rested.Reset(pause)
		case <-rested.C:
			for name := range published {
				if s.workspace.document(name) == nil {
					delete(published, name)
					_ = s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: name, Diagnostics: []protocol.Diagnostic{}})
				}
			}
			for _, d := range s.workspace.documents() {
				if len(s.changed) == 0 {
					s.publish(ctx, d, published)
				}
			}
		}
	}
}

func (s *server) publish(ctx context.Context, d *document, published map[uri.URI]checked) {
	now, diagnostics := checked{version: d.version}, []protocol.Diagnostic{}
	send := func() {
		if s.workspace.document(d.uri) == d {
			published[d.uri] = now
			// If this fails the editor has gone, which ends the server.
			_ = s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: diagnostics})
		}
	}
	defer func() {
		if fault := recover(); fault != nil {
			diagnostics = []protocol.Diagnostic{notChecked(s.faultText(fault))}
			send()
		}
	}()
	p, err := s.load(d, true)
	switch {
	case err != nil:
		diagnostics = append(diagnostics, notChecked(err.Error()))
	case p != nil:
		now.request, now.around = p.Request, p.around
		if last := published[d.uri]; now.version == last.version && now.around == last.around && reflect.DeepEqual(now.request, last.request) {
			return
		}
		for _, f := range p.findings(d, false) {
			diagnostics = append(diagnostics, f.shown)
		}
	}
	send()
}

func notChecked(reason string) protocol.Diagnostic {
	return protocol.Diagnostic{Severity: protocol.DiagnosticSeverityWarning, Source: protocol.NewOptional("tableplay"), Message: protocol.String(reason)}
}

// finding is a diagnostic as the editor shows it, with its fixes.
type finding struct {
	shown protocol.Diagnostic
	fixes []api.Fix
}

// findings plans the program, and returns what concerns one of its files.
func (p *program) findings(d *document, withFixes bool) (found []finding) {
	isJob := p.files[0].uri == d.uri
	for _, diagnostic := range check.Diagnostics(p.around, p.Program, p.options, withFixes) {
		at, shown := p.locate(diagnostic.Range), p.describe(diagnostic)
		switch {
		case p.isNoise(diagnostic):
			continue
		case at.URI == d.uri:
			shown.Range = at.Range
		case isJob && at.URI != "" && diagnostic.Severity == api.SeverityError:
			// The job fails or is not checked, so it must not look clean.
			shown.Message = protocol.String(fmt.Sprintf("%s:%d: %s", diagnostic.File, diagnostic.Line, shown.Message))
			shown.RelatedInformation = append(shown.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: at, Message: diagnostic.Title})
		default:
			continue
		}
		found = append(found, finding{shown, diagnostic.Fixes})
	}
	return found
}

// aboutFlinkAPI are the compiler's errors that only Flink explains.
var aboutFlinkAPI = []string{"string-expression-removed", "method-of-other-release", "not-in-release", "java-operator", "plain-value"}

// isNoise reports whether a diagnostic is the business of the Java or Scala compiler, or only comes of a missing caller.
func (p *program) isNoise(d api.Diagnostic) bool {
	isCompilers := d.Flink != nil && d.Flink.Stage == "compile" && !slices.Contains(aboutFlinkAPI, d.Code)
	return p.Request.Language != api.SQL && (isCompilers || d.Code == "syntax" || !p.job.Main && d.Missing)
}

func (p *program) describe(d api.Diagnostic) protocol.Diagnostic {
	shown := protocol.Diagnostic{Code: protocol.String(d.Code), Source: protocol.NewOptional("tableplay"), Message: protocol.String(d.Message)}
	switch {
	case d.Unsupported:
		shown.Severity = protocol.DiagnosticSeverityHint
	case d.Severity == api.SeverityError:
		shown.Severity = protocol.DiagnosticSeverityError
	case d.Severity == api.SeverityWarning:
		shown.Severity = protocol.DiagnosticSeverityWarning
	default:
		shown.Severity = protocol.DiagnosticSeverityInformation
	}
	if d.Flink != nil && d.Flink.Class != "" && !d.Unsupported {
		headline, _, _ := strings.Cut(d.Flink.Message, "\n")
		shown.Message = protocol.String(d.Message + "\n" + d.Flink.Class[strings.LastIndexByte(d.Flink.Class, '.')+1:] + ": " + headline)
	}
	for _, related := range d.Related {
		if at := p.locate(related.Range); at.URI != "" {
			shown.RelatedInformation = append(shown.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: at, Message: related.Message})
		}
	}
	return shown
}

// CodeAction offers the fixes of the diagnostics on the lines asked about. Each is tried first, on the text as it is now.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	d, actions := s.workspace.document(params.TextDocument.URI), []protocol.CommandOrCodeAction{}
	jsonrpc2.Async(ctx)
	if only := params.Context.Only; d == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return actions, nil
	}
	p, _ := s.load(d, true) // A diagnostic gives the error.
	isAsked := func(f finding) bool {
		return f.shown.Range.Start.Line <= params.Range.End.Line && params.Range.Start.Line <= f.shown.Range.End.Line
	}
	// Editors ask whenever the cursor moves, and trying fixes costs far more than finding that there are none.
	if p == nil || !slices.ContainsFunc(p.findings(d, false), isAsked) {
		return actions, nil
	}
	for _, f := range p.findings(d, true) {
		for i, fix := range f.fixes {
			if edit := p.editOf(fix); edit != nil && isAsked(f) {
				actions = append(actions, &protocol.CodeAction{
					Title: fix.Title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{f.shown},
					IsPreferred: new(i == 0 && fix.Runs), Edit: edit,
				})
			}
		}
	}
	return actions, nil
}

// editOf returns nil for a fix that is more than a change of files.
func (p *program) editOf(fix api.Fix) *protocol.WorkspaceEdit {
	if fix.Release != "" || fix.Mode != "" || len(fix.Edits) == 0 {
		return nil
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range fix.Edits {
		at := p.locate(edit.Range)
		if at.URI == "" {
			return nil
		}
		changes[at.URI] = append(changes[at.URI], protocol.TextEdit{Range: at.Range, NewText: p.fileAt(edit.Range.Start).withLineEnds(edit.Text)})
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
