package tablebind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// parentOf returns the call that has a node among its arguments, or nil.
func (s *scope) parentOf(node *expr.Node) *expr.Node {
	return find(s.written, func(n *expr.Node) bool { return slices.Contains(n.Args, node) })
}

// explainBareWord explains a word of a string expression that was not meant for a column: null, a type, or a text.
func (s *scope) explainBareWord(failure *diag.Failure, ref *expr.Node) bool {
	parent := s.parentOf(ref)
	if ref.Syntax != expr.String || parent == nil || len(parent.Args) != 2 || parent.Args[1] != ref {
		return false
	}
	left, compares := parent.Args[0], parent.IsCall("equals") || parent.IsCall("notEquals")
	switch position := types.IndexOf(s.columns, left.Name); {
	case compares && strings.EqualFold(ref.Name, "null"):
		test := map[string]string{"equals": "isNull", "notEquals": "isNotNull"}[parent.Name]
		failure.Explain("unknown-field.null", "name", ref.Name).Propose(diag.Say("unknown-field.use", "name", test),
			fix.Chain(left, fix.Method(fix.It, test)), fix.Remove(source.Range{Start: left.Range.End, End: ref.Range.End}))
	case strings.EqualFold(parent.Name, "cast"):
		failure.Explain("unknown-field.type", "name", ref.Name)
		if known := stringTypeName(ref.Name); known != "" {
			failure.Propose(diag.Say("unknown-field.use", "name", known), fix.UseName(ref, known))
		}
	case compares && left.Kind == expr.Ref && position >= 0 && s.columns[position].Type.Is(types.CharacterStrings) &&
		len(s.inputs) == 1:
		failure.Explain("unknown-field.unquoted", "name", ref.Name, "columns", types.Names(s.columns)).
			Propose(diag.Say("unknown-field.use", "name", "'"+ref.Name+"'"), fix.Replace(ref.Range, fix.Format("'%s'", fix.It)))
	default:
		return false
	}
	return true
}

// stringTypeName returns what a string expression calls a type of SQL's or Java's, or "".
func stringTypeName(foreign string) string {
	return map[string]string{
		"BIGINT": "LONG", "INTEGER": "INT", "SMALLINT": "SHORT", "TINYINT": "BYTE", "VARCHAR": "STRING", "CHAR": "STRING",
		"DATE": "SQL_DATE", "TIME": "SQL_TIME", "TIMESTAMP": "SQL_TIMESTAMP", "BOOL": "BOOLEAN",
	}[strings.ToUpper(foreign)]
}

// explainSQLCast explains CAST(a AS INT), which the string parser reads as a call with one aliased argument.
func (s *scope) explainSQLCast(failure *diag.Failure, node *expr.Node) {
	if node.Syntax != expr.String || !node.IsCall("cast") || len(node.Args) != 1 {
		return
	}
	target, aliased := aliasOf(node.Args[0])
	if !aliased {
		return
	}
	code := fix.Method(fix.Operand(node.Args[0].Args[0]), "cast", fix.Plain(cmp.Or(stringTypeName(target), strings.ToUpper(target))))
	failure.Explain("unknown-function.sql-cast", "code", code).
		Propose(diag.Say("unknown-function.use", "near", code), fix.Replace(node.Range, code))
}

// abbreviated returns the one column whose name is a shortened or a longer form of a name, or "".
func abbreviated(name string, columns []string) string {
	holds := func(long, short string) bool {
		const shortest = 2
		long, short = strings.ToLower(long), strings.ToLower(short)
		if len(short) < shortest || strings.Contains(long, short) {
			return len(short) > shortest
		}
		for i := range len(short) {
			at := strings.IndexByte(long, short[i])
			if at < 0 || i == 0 && at > 0 {
				return false
			}
			long = long[at+1:]
		}
		return true
	}
	matches := slices.DeleteFunc(slices.Clone(columns), func(column string) bool {
		return !holds(name, column) && !holds(column, name)
	})
	if len(matches) != 1 {
		return ""
	}
	return matches[0]
}

// convertText replaces a node with the expressions that text holds in string syntax, if all their columns exist.
func (s *scope) convertText(text string, node *expr.Node) diag.Intent {
	nodes, err := exprtext.ParseString(source.Unmapped(text))
	if err != nil || find(nodes, func(n *expr.Node) bool { return n.Kind == expr.Ref }) == nil {
		return nil
	}
	columns := s.columns
	if s.grouping != nil {
		columns = columnsOf(s.grouping.Input)
	}
	unknown := func(n *expr.Node) bool { return n.Kind == expr.Ref && !isStar(n) && types.IndexOf(columns, n.Name) < 0 }
	if find(nodes, unknown) != nil {
		return nil
	}
	codes := lists.Map(nodes, func(parsed *expr.Node) string { return exprtext.Print(parsed, node.Syntax) })
	return fix.Rename(node.Range, strings.Join(codes, ", "))
}
