package function

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// writer makes edits in the syntax that a call was written in.
type writer struct {
	syntax expr.Syntax
	sql    bool
}

func writerOf(c *call) writer {
	if c.node == nil {
		return writer{sql: true}
	}
	return writer{syntax: c.node.Syntax}
}

// writerFor takes a planned call for SQL unless it has the name range of a method.
func writerFor(e *typed.Expr) writer {
	return writer{syntax: e.Syntax, sql: e.Dialect == typed.SQL && e.NameRange.IsZero()}
}

func surround(at source.Range, before, after string) []source.Edit {
	if at.IsZero() {
		return nil
	}
	if before == "" {
		return []source.Edit{source.Insert(at.End, after)}
	}
	return []source.Edit{source.Insert(at.Start, before), source.Insert(at.End, after)}
}

func (w writer) quote(s string) string {
	if w.sql || w.syntax == expr.String {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return strconv.Quote(s)
}

func (w writer) reference(name string) string {
	switch {
	case w.sql, w.syntax == expr.String:
		return name
	case w.syntax == expr.Scala:
		return "$" + w.quote(name)
	}
	return "$(" + w.quote(name) + ")"
}

// typeText spells a scalar type, or returns "" if the syntax cannot.
func (w writer) typeText(t *types.Type) string {
	if t == nil || !t.Is(types.Predefined&^types.Intervals) {
		return ""
	}
	name := widest(plannedType(t)).WithNotNull(false).WithAttribute(types.Regular).String()
	switch {
	case w.sql:
		return name
	case w.syntax == expr.String:
		return map[types.Root]string{
			types.Char: "STRING", types.Varchar: "STRING", types.Boolean: "BOOLEAN", types.Decimal: "DECIMAL",
			types.TinyInt:  "BYTE",
			types.SmallInt: "SHORT", types.Integer: "INT", types.BigInt: "LONG", types.Float: "FLOAT", types.Double: "DOUBLE",
			types.Date: "SQL_DATE", types.Time: "SQL_TIME", types.Timestamp: "SQL_TIMESTAMP",
		}[t.Root]
	case strings.HasSuffix(name, ")"):
		return "DataTypes." + name
	}
	return "DataTypes." + name + "()"
}

// convert returns the edits that turn an argument into a value of another type, or none if there is no sense in that.
func (w writer) convert(e *typed.Expr, to *types.Type) []source.Edit {
	name := w.typeText(to)
	switch {
	case name == "" || e.Range.IsZero() || !types.CastsExplicitly(e.Type, to):
		return nil
	case e.Type.Is(types.Numbers) && to.Is(types.Timestamps):
		return w.fromEpoch(e, 3)
	case isTextLiteral(e) && !parses(e, to):
		return nil
	case w.sql:
		return surround(e.Range, "CAST(", " AS "+name+")")
	case isLiteral(e) && w.syntax == expr.Java:
		// The literal may or may not stand in lit(..), so it is written anew.
		if written := w.literalText(e); written != "" {
			return []source.Edit{source.Replace(e.Range, "lit("+written+").cast("+name+")")}
		}
		return nil
	case w.syntax != expr.Java && (isStrong(e) || e.IsCall("mod") || e.IsCall("and") || e.IsCall("or")):
		return surround(e.Range, "(", ").cast("+name+")")
	}
	return surround(e.Range, "", ".cast("+name+")")
}

func parses(literal *typed.Expr, to *types.Type) bool {
	convert, failure := cast.Rules{Release: release.Latest}.New(literal.Type, to)
	if failure == nil {
		_, failure = convert(literal.Value)
	}
	return failure == nil
}

func (w writer) literalText(e *typed.Expr) string {
	switch shown := (value.Printer{}).Java(e.Value, e.Type); e.Type.Root {
	case types.Char, types.Varchar:
		return w.quote(shown)
	case types.BigInt:
		return shown + "L"
	case types.Boolean, types.Integer, types.Double:
		return shown
	}
	return ""
}

func (w writer) fromEpoch(e *typed.Expr, precision int) []source.Edit {
	function := "toTimestampLtz("
	if w.sql {
		function = "TO_TIMESTAMP_LTZ("
	}
	return surround(e.Range, function, fmt.Sprintf(", %d)", precision))
}

func (w writer) proposeCast(note *diag.Note, e *typed.Expr, to *types.Type) {
	if edits := w.convert(e, to); edits != nil {
		note.WithFix(diag.Say("argument-types.cast", "type", widest(to).WithNotNull(false)), edits...)
	}
}

// proposeReading offers to take a string literal for the number that it spells, or for the name of a column.
func (w writer) proposeReading(note *diag.Note, e *typed.Expr, wanted *types.Type, asColumn bool) {
	if !isTextLiteral(e) || e.Range.IsZero() {
		return
	}
	written := e.Value.Str()
	_, err := strconv.ParseFloat(written, 64)
	isName := written != "" && !slices.ContainsFunc([]rune(written), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	switch {
	case err == nil && wanted != nil && wanted.Is(types.Numbers), written == "true", written == "false":
	case isName && (asColumn || wanted != nil):
		written = w.reference(written)
	default:
		return
	}
	note.WithFix(diag.Say("argument-types.write", "code", written), source.Replace(e.Range, written))
}
