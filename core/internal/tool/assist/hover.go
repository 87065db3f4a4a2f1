package assist

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func covers(r source.Range, offset int) bool { return !r.IsZero() && r.Contains(offset) }

// root returns the whole expression round the cursor, unfolded, or nil. Of an operation's scopes, its result's is recorded last.
func (p *place) root() *typed.Expr {
	var found *typed.Expr
	for _, scope := range p.job.Scopes {
		for _, e := range scope.Exprs {
			if e != nil && covers(e.Range, p.offset) && (found == nil || length(e.Range) >= length(found.Range)) {
				found = e
			}
		}
	}
	if found == nil {
		return nil
	}
	return p.unfold(found, nil)
}

// unfold returns e as it was written: with the aggregate that each column such as EXPR$0 stands for, and without the
// made-up aliases and the callSql round its parts. Open are the columns being unfolded: inside those, the name is an input's.
func (p *place) unfold(e *typed.Expr, open []string) *typed.Expr {
	for e.IsCall("callSql") || e.IsCall("as") && e.Range == e.Args[0].Range {
		e = e.Args[0]
	}
	unfolded := *e
	if e.Kind == typed.Column && strings.HasPrefix(e.Name, "EXPR$") && !slices.Contains(open, e.Name) {
		if call := p.callBehind(e); call != nil {
			unfolded, open = *call, append(open, e.Name)
			unfolded.Range = e.Range
		}
	}
	unfolded.Args = slices.Clone(unfolded.Args)
	for i, arg := range unfolded.Args {
		unfolded.Args[i] = p.unfold(arg, open)
	}
	return &unfolded
}

// callBehind returns the call that its operation gives the name of a column, or nil.
func (p *place) callBehind(column *typed.Expr) *typed.Expr {
	for _, scope := range p.job.Scopes {
		for _, named := range scope.Exprs {
			if named != nil && named.IsCall("as") && named.Args[0].Kind == typed.Call && named.Args[1].Value.Str() == column.Name &&
				scope.Range.Contains(column.Range.Start) {
				return named.Args[0]
			}
		}
	}
	return nil
}

func (p *place) tree() *api.ExpressionTree {
	root := p.root()
	if root == nil {
		return nil
	}
	tree := p.treeOf(root)
	return &tree
}

func (p *place) treeOf(e *typed.Expr) api.ExpressionTree {
	tree := api.ExpressionTree{Label: p.label(e), Type: e.Type.Summary(p.job.Release), Range: e.Range}
	args := e.Args
	if e.IsCall("as") {
		tree.Label, args = "as "+args[1].Value.Str(), args[:1]
	}
	for _, arg := range args {
		tree.Children = append(tree.Children, p.treeOf(arg))
	}
	return tree
}

func (p *place) label(e *typed.Expr) string {
	switch {
	case e.Kind == typed.TypeLiteral:
		return e.Type.Summary(p.job.Release)
	case e.Kind != typed.Literal && e.Value.IsNull():
		return e.Name
	case e.Value.IsNull():
		return "NULL"
	case e.Kind != typed.Literal || e.Type.Root == types.Symbol:
		return e.Value.Str()
	case e.Type.Is(types.CharacterStrings):
		return "'" + e.Value.Str() + "'"
	}
	return value.Printer{Release: p.job.Release, Zone: time.UTC}.Print(e.Value, e.Type)
}

// innermost returns the narrowest part of e under the cursor.
func (p *place) innermost(e *typed.Expr) *typed.Expr {
	for _, arg := range e.Args {
		// At the very end of an argument the cursor is on the dot that follows it.
		if covers(arg.Range, p.offset) && (p.offset < arg.Range.End || arg.Range.End == e.Range.End || length(p.word) > 0) {
			return p.innermost(arg)
		}
	}
	return e
}

func (p *place) hover() *api.Hover {
	word := p.word.In(p.text)
	if root := p.root(); root != nil {
		e := p.innermost(root)
		hover := &api.Hover{Range: e.Range, Title: p.label(e), Type: e.Type.Summary(p.job.Release)}
		switch {
		case e.Kind == typed.Call:
			if hover.Help = p.help(p.named(e.Name)); hover.Help == "" {
				hover.Help = p.help(p.namedInSQL(e.Name))
			}
			if word != "" {
				hover.Title, hover.Range = word, p.word
			}
		case e.Type.Attribute == types.Rowtime:
			hover.Help = p.job.Say("table-methods.rowtime-column")
		case e.Type.Attribute == types.Proctime:
			hover.Help = p.job.Say("table-methods.proctime-column")
		}
		return hover
	}
	if word == "" {
		return nil
	}
	return cmp.Or(p.hoverColumn(word), p.hoverTable(word), p.hoverMethod(word))
}

// hoverColumn describes a column that no resolved expression holds: one of a field list, or of a call that failed.
func (p *place) hoverColumn(word string) *api.Hover {
	if mapping := mappingAt(p.job, p.offset); mapping != nil {
		for _, column := range mapping.Columns {
			if covers(column.Range, p.offset) && column.Type != "" {
				return &api.Hover{Range: column.Range, Title: column.Name, Type: column.Type, Help: column.Remark}
			}
		}
	}
	columns := columnsAt(p.job, p.offset)
	if i := types.IndexOf(columns, word); i >= 0 && (!p.quoted.IsZero() || p.scala) {
		return &api.Hover{Range: p.word, Title: word, Type: columns[i].Type.Summary(p.job.Release)}
	}
	return nil
}

func (p *place) hoverTable(word string) *api.Hover {
	var columns []types.Field
	if view := p.job.View(word); view != nil && !p.quoted.IsZero() {
		columns = viewColumns(view)
	}
	for _, table := range p.job.Tables {
		if table.Name == word && table.Node != nil && p.quoted.IsZero() && (columns == nil || table.Range.Start <= p.offset) {
			columns = table.Node.Info().Columns
		}
	}
	if columns == nil {
		return nil
	}
	return &api.Hover{Range: p.word, Title: word, Type: p.schemaText(columns)}
}

func (p *place) schemaText(columns []types.Field) string {
	parts := make([]string, len(columns))
	for i, column := range columns {
		parts[i] = strings.TrimSpace(column.Name + " " + p.summary(column.Type))
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// hoverMethod describes a method, with the columns of the table that this call of it gives.
func (p *place) hoverMethod(word string) *api.Hover {
	methods := p.methodsAfter(p.dotBefore(p.word))
	i := slices.IndexFunc(methods, func(m surface.Method) bool { return m.Name == word && !m.WentWithStrings() })
	if i < 0 || !p.quoted.IsZero() {
		return nil
	}
	hover := &api.Hover{Range: p.word, Title: methods[i].String(), Help: p.methodHelp(methods[i])}
	if node := nodeAt(p.job, p.word.Start); node != nil {
		hover.Type = p.schemaText(node.Info().Columns)
	}
	return hover
}

// nodeAt returns the last operation that the call starting at an offset built, or nil.
func nodeAt(j *job.Job, offset int) logical.Node {
	var queue []logical.Node
	seen := map[logical.Node]bool{}
	for _, table := range j.Tables {
		queue = append(queue, table.Node)
	}
	for i := 0; i < len(queue); i++ {
		if node := queue[i]; node != nil && !seen[node] {
			seen[node] = true
			if node.Info().Range.Start == offset {
				return node
			}
			queue = append(queue, node.Info().Inputs...)
		}
	}
	return nil
}
