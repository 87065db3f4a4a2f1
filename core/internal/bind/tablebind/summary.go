package tablebind

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Summarize returns an unresolved expression as Flink's messages print it.
func Summarize(node *expr.Node) string { return summarizeAll([]*expr.Node{node}) }

func summarizeAll(nodes []*expr.Node) string {
	var text strings.Builder
	writeSummaries(&text, nodes, 0)
	return text.String()
}

// writeSummaries cuts short a tree that a loop has made too large, which nothing has measured yet.
func writeSummaries(text *strings.Builder, nodes []*expr.Node, depth int) {
	const longest = 1 << 16
	for i, node := range nodes {
		if i > 0 {
			text.WriteString(", ")
		}
		if depth > limit.CallDepth || text.Len() > longest {
			text.WriteString("...")
			return
		}
		switch node.Kind {
		case expr.Ref, expr.Symbol, expr.Table:
			text.WriteString(node.Name)
		case expr.Literal:
			text.WriteString(literalText(node.Value, node.Type))
		case expr.TypeLiteral:
			text.WriteString(node.Type.String())
		case expr.SQL:
			text.WriteString("[" + node.Text.Text + "]")
		default:
			text.WriteString(spelling(node) + "(")
			writeSummaries(text, node.Args, depth+1)
			text.WriteString(")")
		}
	}
}

// spelling is a call's name as the user typed it, if it was looked up by name.
func spelling(node *expr.Node) string {
	if node.Text.Text != "" {
		return node.Text.Text
	}
	return node.Name
}

// sameTree reports whether Flink takes two unresolved expressions for equal.
// A function that was looked up by name never equals one that a method named.
func sameTree(a, b *expr.Node) bool {
	if a.Kind != b.Kind || a.Name != b.Name || a.Text.Text != b.Text.Text || len(a.Args) != len(b.Args) {
		return false
	}
	if isLiteralOf(a, types.Integer) && isLiteralOf(b, types.Integer) && a.Value.Int() != b.Value.Int() {
		return false // the commonest difference, found without printing
	}
	if a.Kind == expr.Literal || a.Kind == expr.TypeLiteral {
		return Summarize(a) == Summarize(b) && (a.Type == b.Type || a.Type != nil && b.Type != nil && types.Equal(a.Type, b.Type))
	}
	for i, arg := range a.Args {
		if !sameTree(arg, b.Args[i]) {
			return false
		}
	}
	return true
}

// summary returns a resolved expression as Flink's messages print it.
func (s *scope) summary(e *typed.Expr) string {
	switch {
	case e.Kind == typed.Column:
		return e.Name
	case e.Kind == typed.TypeLiteral:
		return s.typeName(e.Type)
	case e.Kind == typed.Literal:
		return literalText(e.Value, e.Type)
	case e.IsCall(subqueryMarker), e.IsCall(windowMarker), e.IsCall(sqlMarker):
		return e.Value.Str()
	}
	name, spelled := s.spelled[e]
	if !spelled {
		name = e.Name
	}
	if len(e.Args) == 1 && (e.IsCall("cast") || e.IsCall("TRY_CAST")) {
		return name + "(" + s.summary(e.Args[0]) + ", " + s.typeName(e.Type) + ")"
	}
	return name + "(" + s.summaries(e.Args) + ")"
}

func (s *scope) summaries(exprs []*typed.Expr) string {
	return strings.Join(lists.Map(exprs, s.summary), ", ")
}

// literalText is Java's toString of a literal's value, with quotes round a string.
func literalText(v value.Value, t *types.Type) string {
	switch {
	case t == nil || v.IsNull():
		return "null"
	case t.Is(types.CharacterStrings):
		return "'" + strings.ReplaceAll(v.Str(), "'", "''") + "'"
	case t.Root == types.Symbol:
		return v.Str()
	case t.Is(types.Intervals) && t.Conversion != "":
		return strconv.FormatInt(v.Int(), 10)
	}
	return value.Printer{Release: release.Latest, Zone: time.UTC}.Java(v, t)
}

func (op Op) typeName(t *types.Type) string { return t.Summary(op.Release) }

// quote returns an expression as the user wrote it, for a message.
func quote(node *expr.Node) fix.Code {
	return fix.Quotation(node.Range, func() string { return Summarize(node) })
}

// reference returns a reference to a column, written like an expression of the user's.
func reference(like *expr.Node, name string) fix.Code { return fix.Like(like.Range, fix.Column(name)) }

// HashOrder returns names in the order of a java.util.HashSet that was sized for so many, since messages print such sets.
func HashOrder(names []string, expected int) []string {
	buckets := uint32(16)
	for int(buckets)*3 <= expected*4 || int(buckets)*3 < len(names)*4 {
		buckets *= 2
	}
	bucket := func(name string) int {
		hash := uint32(value.StringHash(name))
		return int((hash ^ hash>>16) % buckets)
	}
	ordered := slices.Clone(names)
	slices.SortStableFunc(ordered, func(a, b string) int { return bucket(a) - bucket(b) })
	return ordered
}

// SchemaTree returns columns as a TableSchema prints them.
func SchemaTree(columns []types.Field, typeName func(*types.Type) string) string {
	lines := lists.Map(columns, func(column types.Field) string { return " |-- " + column.Name + ": " + typeName(column.Type) + "\n" })
	return "root\n" + strings.Join(lines, "")
}
