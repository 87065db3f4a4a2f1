package sqlbind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// unparser words SQL as Flink stores it in the catalog. It knows the common forms, and gives up on the others.
type unparser struct {
	*binder
	// validated says that Flink has resolved the functions, and so spells those of Calcite's table in capitals.
	validated bool
	// table qualifies the columns in a view, and columns are all that it has.
	table   string
	columns []string
	failed  bool
}

// The functions whose stored calls have been recorded, by how a validated one is spelt.
const (
	keywordFunctions = " UPPER LOWER SUBSTRING JSON_VALUE COUNT SUM MIN MAX AVG ABS CHAR_LENGTH MOD FLOOR TIMESTAMPADD " +
		"COALESCE INITCAP POWER SQRT LN EXP LOG10 SIGN CEIL TRUNCATE CARDINALITY CHARACTER_LENGTH TIMESTAMPDIFF ASCII DEGREES "
	operatorFunctions = " PROCTIME NOW TO_TIMESTAMP FROM_UNIXTIME DATE_FORMAT UNIX_TIMESTAMP IF SPLIT_INDEX CONCAT MD5 CURRENT_ROW_TIMESTAMP " +
		"REPLACE ROUND CONCAT_WS TO_DATE REGEXP_EXTRACT REGEXP_REPLACE UUID RAND SUBSTR CONVERT_TZ " +
		"LPAD RPAD LEFT RIGHT LTRIM RTRIM REVERSE REPEAT LOCATE INSTR SHA256 SHA1 HEX TO_BASE64 FROM_BASE64 PARSE_URL STR_TO_MAP REGEXP CHR HASH_CODE IS_DIGIT BIN "
	bridgedFunctions = " IFNULL SOURCE_WATERMARK GREATEST LEAST ARRAY_CONTAINS ARRAY_MAX SPLIT "
)

func (u *unparser) giveUp() string {
	u.failed = true
	return ""
}

// whole returns the text of an expression, or "".
func (u *unparser) whole(e *sql.Expr) string {
	if text := u.text(e); !u.failed {
		return text
	}
	return ""
}

func (u *unparser) list(exprs []*sql.Expr) string { return strings.Join(mapEach(exprs, u.text), ", ") }

// operand puts an operand in parentheses if it binds less tightly than a level.
func (u *unparser) operand(e *sql.Expr, level int) string {
	if e.Precedence() < level {
		return "(" + u.text(e) + ")"
	}
	return u.text(e)
}

func (u *unparser) text(e *sql.Expr) string {
	switch e.Kind {
	case sql.Column:
		names := e.Path.Texts()
		if u.table != "" && (len(names) == 1 || names[0] != u.table) {
			names = append([]string{u.table}, names...)
		}
		if len(e.Path.Names) == 1 && needsNoParentheses(e.Path.String()) {
			return u.giveUp()
		}
		return strings.Join(mapEach(names, types.Quote), ".")
	case sql.Number, sql.Boolean:
		return strings.ToUpper(e.Text)
	case sql.String:
		if len(e.Args) == 0 && !strings.ContainsFunc(e.Text, func(r rune) bool { return r < ' ' || r > '~' }) {
			return quoteText(e.Text)
		}
	case sql.Symbol:
		return e.Text
	case sql.Context:
		return e.Op
	case sql.DateTime:
		return e.Op + " " + quoteText(e.Text)
	case sql.Interval:
		if unit := e.Unit; len(e.Args) == 0 && len(unit.Tokens) == 1 {
			return "INTERVAL " + e.Op + quoteText(e.Text) + " " + strings.TrimSuffix(string(unit.Start), "S")
		}
	case sql.Prefix, sql.Infix, sql.Postfix:
		return u.operation(e)
	case sql.Item:
		return u.text(e.Args[0]) + "[" + u.text(e.Args[1]) + "]"
	case sql.List:
		return e.Op + "[" + u.list(e.Args) + "]"
	case sql.Cast:
		return e.Op + "(" + u.text(e.Args[0]) + " AS " + u.castType(e.Type) + ")"
	case sql.Case:
		return u.caseText(e)
	case sql.Call:
		return u.call(e)
	default:
	}
	return u.giveUp()
}

func (u *unparser) operation(e *sql.Expr) string {
	level := e.Precedence()
	switch {
	case e.Kind == sql.Prefix:
		return e.Op + " " + u.operand(e.Args[0], level)
	case e.Kind == sql.Postfix:
		return u.operand(e.Args[0], level) + " " + e.Op
	case e.Op == "IN" || e.Op == "NOT IN":
		return u.operand(e.Args[0], level) + " " + e.Op + " (" + u.list(e.Args[1:]) + ")"
	case e.Op == "BETWEEN" || e.Op == "NOT BETWEEN":
		return u.operand(e.Args[0], level) + " " + e.Op + " ASYMMETRIC " + u.operand(e.Args[1], level+1) + " AND " + u.operand(e.Args[2], level+1)
	case e.Unit != nil || strings.Contains(e.Op, " ") && e.Op != "NOT LIKE" || len(e.Args) > 2 && e.Op != "AND" && e.Op != "OR":
		return u.giveUp()
	}
	text := u.operand(e.Args[0], level)
	for _, arg := range e.Args[1:] {
		text += " " + e.Op + " " + u.operand(arg, level+1)
	}
	return text
}

func (u *unparser) castType(t *sql.DataType) string {
	name := t.Name()
	if !slices.Contains(strings.Fields("STRING INT INTEGER BIGINT DOUBLE FLOAT BOOLEAN DATE VARCHAR CHAR DECIMAL TIMESTAMP TIMESTAMP_LTZ TINYINT"), name) ||
		t.Zone != "" || len(t.Suffixes) > 0 {
		return u.giveUp()
	} else if name == "INT" {
		return "INTEGER"
	} else if len(t.Sizes) > 0 {
		return name + "(" + strings.Join(mapEach(t.Sizes, strconv.Itoa), ", ") + ")"
	}
	return name
}

func (u *unparser) caseText(e *sql.Expr) string {
	if e.Subject != nil {
		return u.giveUp()
	}
	text, last := "CASE", len(e.Args)-1
	for i := 0; i < last; i += 2 {
		text += " WHEN " + u.text(e.Args[i]) + " THEN " + u.text(e.Args[i+1])
	}
	return text + " ELSE " + u.text(e.Args[last]) + " END"
}

func (u *unparser) call(e *sql.Expr) string {
	among := func(names string) bool { return strings.Contains(names, " "+e.Op+" ") }
	bridged := among(bridgedFunctions) || e.Op == "TO_TIMESTAMP_LTZ" && u.Has(release.ToTimestampLTZIsBridged)
	switch {
	case e.Distinct || e.Filter != nil || e.Over != nil || len(e.Clauses) > 0 || len(e.Path.Names) > 1 || u.Function(e.Op) != nil:
	case e.Op == "COUNT" && len(e.Args) == 1 && e.Args[0].Kind == sql.Star:
		return "COUNT(*)"
	case e.Op == "EXTRACT":
		return "EXTRACT(" + u.text(e.Args[0]) + " FROM " + u.text(e.Args[1]) + ")"
	case e.Op == "TRIM":
		return "TRIM(" + u.text(e.Args[0]) + " " + u.text(e.Args[1]) + " FROM " + u.text(e.Args[2]) + ")"
	case e.Op == "POSITION" && len(e.Args) == 2:
		return "POSITION(" + u.text(e.Args[0]) + " IN " + u.text(e.Args[1]) + ")"
	case among(" FLOOR CEIL ") && len(e.Args) > 1:
		return e.Op + "(" + u.text(e.Args[0]) + " TO " + u.text(e.Args[1]) + ")"
	case e.Op == "OVERLAY" && len(e.Args) == 3:
		return "OVERLAY(" + u.text(e.Args[0]) + " PLACING " + u.text(e.Args[1]) + " FROM " + u.text(e.Args[2]) + ")"
	case among(" YEAR MONTH HOUR MINUTE SECOND ") && u.validated && len(e.Args) == 1:
		return "EXTRACT(" + e.Op + " FROM " + u.text(e.Args[0]) + ")"
	case bridged, !u.validated && (among(operatorFunctions) || e.Op == "TO_TIMESTAMP_LTZ"):
		return types.Quote(e.Path.String()) + "(" + u.list(e.Args) + ")"
	case among(keywordFunctions + operatorFunctions + "TO_TIMESTAMP_LTZ "):
		return e.Op + "(" + u.list(e.Args) + ")"
	}
	return u.giveUp()
}

// expanded returns the text that Flink stores of a view's query, if that is a SELECT of one table, and else "".
func (b *binder) expanded(q *sql.Query) string {
	s := q.First.Select
	if s == nil || !b.Has(release.CatalogStatements) || len(q.With)+len(q.Rest)+len(q.OrderBy)+len(q.Paging)+len(s.Windows) > 0 || s.From == nil || len(s.From.Joins) > 0 ||
		s.Quantifier != "" || s.Qualify != nil || s.Hints != nil {
		return ""
	}
	ref := s.From.First
	named := ref.Source.Named
	if named == nil || named.Call != nil || named.Hints != nil || ref.AsOf != nil || ref.Columns != nil {
		return ""
	}
	id := b.identify(named.Path)
	u := &unparser{binder: b, validated: b.Has(release.ViewsAliasTheirTables), table: cmp.Or(ref.Alias, &sql.Name{Text: id[2]}).Text}
	if view := b.LookUp(id); view != nil && view.Definition != nil {
		u.columns = view.Definition.Names()
	}
	text := "SELECT " + strings.Join(mapEach(s.Items, u.selectItem), ", ") + "\nFROM " + id.Quoted()
	if ref.Alias != nil || b.Has(release.ViewsAliasTheirTables) {
		text += " AS " + types.Quote(u.table)
	}
	if s.Where != nil {
		text += "\nWHERE " + u.text(s.Where)
	}
	if s.GroupBy != nil {
		text += "\nGROUP BY " + strings.Join(mapEach(s.GroupBy.Items, func(item *sql.GroupItem) string {
			return u.text(cmp.Or(item.Expr, &sql.Expr{Kind: sql.Star}))
		}), ", ")
	}
	if s.Having != nil {
		text += "\nHAVING " + u.text(s.Having)
	}
	if u.failed {
		return ""
	}
	return text
}

func (u *unparser) selectItem(item *sql.SelectItem) string {
	switch {
	case item.Star && !u.Has(release.ViewsAliasTheirTables):
		return "*"
	case item.Star && u.columns == nil:
		return u.giveUp()
	case item.Star:
		return strings.Join(mapEach(u.columns, func(name string) string { return types.Quote(u.table) + "." + types.Quote(name) }), ", ")
	case item.Name() != nil:
		return u.text(item.Expr) + " AS " + types.Quote(item.Name().Text)
	}
	return u.text(item.Expr)
}
