package api

import "tableplay/grammar/source"

// AssistRequest asks for the editor's help at a place.
type AssistRequest struct {
	Request Request `json:"request"`
	Offset  int     `json:"offset"`
}

// Assistance is all that the engine knows of a place.
type Assistance struct {
	// Replace is the text that a completion replaces.
	Replace     source.Range `json:"replace"`
	Completions []Completion `json:"completions,omitempty"`
	Hover       *Hover       `json:"hover,omitempty"`
	Signature   *Signature   `json:"signature,omitempty"`
	// Tree is the whole expression round the place.
	Tree *ExpressionTree `json:"tree,omitempty"`
}

// Completion is something that could be typed.
type Completion struct {
	Label string `json:"label"`
	// Kind is "column", "table", "method", "function", "keyword", "type", "option" or "value".
	Kind   string `json:"kind"`
	Insert string `json:"insert"`
	Detail string `json:"detail,omitempty"`
	Help   string `json:"help,omitempty"`
}

// Hover describes what stands at a place.
type Hover struct {
	Range source.Range `json:"range"`
	Title string       `json:"title"`
	Type  string       `json:"type,omitempty"`
	Help  string       `json:"help,omitempty"`
}

// Signature is the call whose arguments are being typed.
type Signature struct {
	Name       string   `json:"name"`
	Parameters []string `json:"parameters"`
	Active     int      `json:"active"`
	Help       string   `json:"help,omitempty"`
}

// ExpressionTree is an expression with the type at each node.
type ExpressionTree struct {
	Label    string           `json:"label"`
	Type     string           `json:"type"`
	Range    source.Range     `json:"range"`
	Children []ExpressionTree `json:"children,omitempty"`
}

// Highlight is a token inside a string expression or a query.
type Highlight struct {
	Range source.Range `json:"range"`
	// Kind is "column", "function", "keyword", "operator", "number" or "string".
	Kind string `json:"kind"`
}
