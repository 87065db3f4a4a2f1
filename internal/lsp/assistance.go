package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tableplay/core"
	"tableplay/core/api"
)

// cursor returns the program round a position, or nil, and lets later messages be read meanwhile.
func (s *server) cursor(ctx context.Context, at protocol.TextDocumentPositionParams) (*program, api.AssistRequest) {
	d := s.workspace.document(at.TextDocument.URI)
	jsonrpc2.Async(ctx)
	if d == nil {
		return nil, api.AssistRequest{}
	}
	p, _ := s.load(d, false) // A diagnostic gives the error.
	if p == nil {
		return nil, api.AssistRequest{}
	}
	return p, api.AssistRequest{Request: p.Request, Offset: d.offset(at.Position)}
}

var completionKinds = map[string]protocol.CompletionItemKind{
	"column": protocol.CompletionItemKindField, "table": protocol.CompletionItemKindStruct, "method": protocol.CompletionItemKindMethod,
	"function": protocol.CompletionItemKindFunction, "keyword": protocol.CompletionItemKindKeyword, "type": protocol.CompletionItemKindClass,
	"option": protocol.CompletionItemKindProperty, "value": protocol.CompletionItemKindValue,
}

func (s *server) Completion(ctx context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	items := protocol.CompletionItemSlice{}
	p, request := s.cursor(ctx, params.TextDocumentPositionParams)
	if p == nil {
		return items, nil
	}
	help := core.Assist(request)
	for i, c := range help.Completions {
		item := protocol.CompletionItem{
			Label: c.Label, Kind: completionKinds[c.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%05d", i)),
			TextEdit: &protocol.TextEdit{Range: p.locate(help.Replace).Range, NewText: c.Insert},
		}
		if c.Detail != "" {
			item.Detail = protocol.NewOptional(c.Detail)
		}
		if c.Help != "" {
			item.Documentation = protocol.String(c.Help)
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) Hover(ctx context.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	p, request := s.cursor(ctx, params.TextDocumentPositionParams)
	if p == nil {
		return nil, nil
	}
	hover := core.Assist(request).Hover
	if hover == nil {
		return nil, nil
	}
	// Plain text, since names and literals may hold anything that Markdown would act on.
	text := strings.TrimSpace(strings.TrimSpace(hover.Title+" "+hover.Type) + "\n\n" + hover.Help)
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}, Range: new(p.locate(hover.Range).Range)}, nil
}

func (s *server) SignatureHelp(ctx context.Context, params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	p, request := s.cursor(ctx, params.TextDocumentPositionParams)
	if p == nil {
		return nil, nil
	}
	call := core.Assist(request).Signature
	if call == nil {
		return nil, nil
	}
	signature := protocol.SignatureInformation{Label: call.Name + "(", Documentation: protocol.String(call.Help)}
	for i, name := range call.Parameters {
		if i > 0 {
			signature.Label += ", "
		}
		signature.Label += name
		signature.Parameters = append(signature.Parameters, protocol.ParameterInformation{Label: protocol.String(name)})
	}
	signature.Label += ")"
	return &protocol.SignatureHelp{
		Signatures: []protocol.SignatureInformation{signature}, ActiveParameter: protocol.NewNullable(uint32(max(call.Active, 0))),
	}, nil
}

func (s *server) Definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	places := protocol.LocationSlice{}
	p, request := s.cursor(ctx, params.TextDocumentPositionParams)
	if p == nil {
		return places, nil
	}
	if at, found := core.Definition(request); found && p.locate(at).URI != "" {
		places = append(places, p.locate(at))
	}
	return places, nil
}
