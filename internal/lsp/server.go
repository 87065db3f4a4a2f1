// Package lsp is the language server: a shell that turns an editor's messages into calls of the engine.
// Only the command line imports it.
//
// Start at [Serve]. Notifications are handled in their order, and each request works on the text as it was on arrival.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tableplay/core/api"
	"tableplay/internal/check"
	"tableplay/internal/project"
)

// Options say how programs are read.
type Options struct {
	// Project says what goes with each job. Its Read serves for the files that the editor has not open.
	Project project.Options
	// Release, if set, replaces that of the build file.
	Release string
	// Locale, if set, replaces the editor's language, and FallbackLocale serves an editor that names none.
	Locale, FallbackLocale string
	Version                string
	// Log gets what cannot be said to the editor.
	Log io.Writer
}

// ErrNoShutdown says that the editor left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type server struct {
	protocol.UnimplementedServer
	options   Options
	client    protocol.Client
	workspace *workspace
	// changed holds a signal if diagnostics may be out of date.
	changed           chan struct{}
	exit              context.CancelFunc
	started, shutDown atomic.Bool
}

// Serve talks to one editor until it leaves.
func Serve(ctx context.Context, stream io.ReadWriteCloser, options Options) error {
	ctx, exit := context.WithCancel(ctx)
	defer exit()
	// The library's own NewServer handles notifications concurrently, which would let an edit overtake an earlier one.
	conn := jsonrpc2.NewConn(jsonrpc2.NewStream(stream), jsonrpc2.WithCodec(codec{}))
	s := &server{
		options: options, client: protocol.ClientDispatcher(conn), workspace: newWorkspace(options.Project),
		changed: make(chan struct{}, 1), exit: exit,
	}
	// Nor is its CancelHandler used: it can crash on a request that has been recycled. The engine's budget ends every request.
	conn.Go(ctx, s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler)))
	go s.publishChanges(ctx)
	select {
	case <-ctx.Done():
	case <-conn.Done():
		if err := conn.Err(); err != nil {
			return fmt.Errorf("standard input is not the Language Server Protocol: %w", err)
		}
	}
	if !s.shutDown.Load() {
		return ErrNoShutdown
	}
	return nil
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// guard keeps to the protocol's life cycle, and keeps a panic or a bad notification from ending the connection.
func (s *server) guard(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (result any, err error) {
		isCall := request.IsCall()
		defer func() {
			if fault := recover(); fault != nil {
				result, err = nil, jsonrpc2.NewError(jsonrpc2.InternalError, s.faultText(fault))
			}
			if err != nil && !isCall {
				fmt.Fprintln(s.options.Log, "tableplay:", err)
				err = nil
			}
		}()
		switch method := request.Method(); {
		case method == protocol.MethodExit:
		case method == protocol.MethodCancelRequest:
			return nil, nil
		case s.shutDown.Load():
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
		case method == protocol.MethodInitialize && s.started.Load():
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been initialized")
		case method != protocol.MethodInitialize && !s.started.Load():
			return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.ErrorCodesServerNotInitialized), "the server has not been initialized")
		}
		return handle(ctx, request)
	}
}

func (s *server) faultText(fault any) string {
	return check.Say(api.ParseLocale(s.options.Locale), "This file is not checked, because of a fault in tableplay: %v", "tableplay 自身出错，因此没有检查这个文件：%v", fault)
}

func (s *server) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	switch {
	case s.options.Locale != "":
	case params.Locale != nil:
		s.options.Locale = *params.Locale
	default:
		s.options.Locale = s.options.FallbackLocale
	}
	s.started.Store(true)
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "tableplay", Version: protocol.NewOptional(s.options.Version)},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
			},
			CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{".", "'", `"`}},
			SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
			HoverProvider:         protocol.Boolean(true),
			DefinitionProvider:    protocol.Boolean(true),
			CodeActionProvider:    protocol.Boolean(true),
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown.Store(true)
	return nil
}

func (s *server) Exit(context.Context) error {
	s.exit()
	return nil
}

func (s *server) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.workspace.put(newDocument(params.TextDocument))
	s.checkSoon()
	return nil
}

func (s *server) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	before := s.workspace.document(params.TextDocument.URI)
	if before == nil {
		return fmt.Errorf("%s was changed, but is not open", params.TextDocument.URI)
	}
	s.workspace.put(before.edited(params.TextDocument.Version, params.ContentChanges))
	s.checkSoon()
	return nil
}

func (s *server) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.workspace.remove(params.TextDocument.URI)
	s.checkSoon()
	return nil
}

func (s *server) DidSave(context.Context, *protocol.DidSaveTextDocumentParams) error {
	s.workspace.forgetDisk()
	s.checkSoon()
	return nil
}
