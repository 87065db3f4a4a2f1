package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// Values is TableEnvironment.fromValues. The row type may be nil.
func (op Op) Values(rowType *types.Type, nodes []*expr.Node) (logical.Node, error) {
	s := op.scope()
	items, err := s.resolve(nodes)
	if err != nil {
		return nil, err
	}
	rows := make([][]*typed.Expr, len(items))
	for i, it := range items {
		rows[i] = []*typed.Expr{it.typed}
		if it.typed.IsCall("row") {
			rows[i] = slices.Clone(it.typed.Args)
		}
	}
	columns, err := s.valueColumns(rowType, items, rows)
	if err != nil {
		return nil, err
	}
	for r, row := range rows {
		converted := make([]*typed.Expr, len(row))
		for i, cell := range row {
			if converted[i], err = s.convertValue(s.lower(cell), columns[i].Type); err != nil {
				return nil, err
			}
			if converted[i] == nil {
				return nil, diag.Validation("Could not cast the value of the %d column: [ %s ] of a row: [ %s ] "+
					"to the requested type: %s",
					i, s.summary(cell), s.summaries(row), columns[i].Type).At(cell.Range).At(items[r].node.Range).
					Explain("values-rows.cast", "code", s.summary(cell), "column", columns[i].Name, "type", columns[i].Type)
			}
		}
		rows[r] = converted
	}
	// Rows of plain literals form one table, and each other row a table of its own, in a union after it.
	slices.SortStableFunc(rows, func(a, b []*typed.Expr) int { return computes(a) - computes(b) })
	return &logical.Values{Base: s.node(columns), Rows: rows}, nil
}

// computes is 1 for a row that holds more than literals, and else 0.
func computes(row []*typed.Expr) int {
	if logical.Computes(row, false) {
		return 1
	}
	return 0
}

// reread returns a literal's value as one of another type that has the same Java class, such as an int as a DATE's days.
func reread(e *typed.Expr, to *types.Type) (v value.Value, ok bool) {
	const second, nanosPerMilli = 1000, 1_000_000
	if e.Kind != typed.Literal || e.Value.IsNull() {
		return value.Null, false
	}
	switch from, n := e.Type.Root, e.Value.Int(); {
	case from == types.Integer && to.Is(1<<types.Date|1<<types.Time|1<<types.IntervalYearMonth),
		from == types.BigInt && to.Root == types.IntervalDayTime, from == types.Char && to.Root == types.Varchar:
		return e.Value, true
	case from == types.Char && to.Root == types.Char && to.Precision < limit.ValueBytes:
		return value.String(e.Value.Str() + strings.Repeat(" ", max(to.Precision-e.Type.Precision, 0))), true
	case from == types.BigInt && to.Root == types.Time:
		return value.Int(n / nanosPerMilli), true
	case from == types.BigInt && to.Root == types.TimestampLTZ:
		return value.Timestamp(n, 0), true
	case from == types.Integer && to.Root == types.TimestampLTZ:
		return value.Timestamp(n*second, 0), true
	}
	return value.Null, false
}

func (s *scope) valueColumns(rowType *types.Type, items []item, rows [][]*typed.Expr) ([]types.Field, error) {
	var columns []types.Field
	switch {
	case rowType != nil && rowType.Root == types.Row:
		columns = rowType.Fields
	case rowType != nil:
		columns = []types.Field{{Name: "f0", Type: rowType}}
	case len(rows) > 0:
		columns = make([]types.Field, len(rows[0]))
	}
	for r, row := range rows {
		if len(row) != len(columns) {
			return nil, diag.Validation("All rows in a fromValues(...) clause must have the same fields number. Row [%s] has a "+
				"different length than the expected size: %d.", s.summaries(row), len(columns)).At(items[r].node.Range).
				Explain("values-rows", "code", quote(items[r].node), "given", len(row), "count", len(columns))
		}
	}
	for i := 0; i < len(columns) && rowType == nil; i++ {
		var candidates []*types.Type
		var names []string
		for _, row := range rows {
			if name := s.typeName(row[i].Type); !slices.Contains(names, name) {
				candidates, names = append(candidates, row[i].Type), append(names, name)
			}
		}
		columns[i] = (types.Field{Name: "f" + strconv.Itoa(i), Type: types.Common(candidates...)})
		if columns[i].Type == nil {
			return nil, diag.Validation("Types in fromValues(...) must have a common super type. Could not find a common type for all "+
				"rows at column %d.\nCould not find a common super type for types: [%s]", i, strings.Join(names, ", ")).
				At(rows[len(rows)-1][i].Range).At(s.Range).Explain("values-rows.type", "column", columns[i].Name, "types", names)
		}
	}
	return columns, nil
}

// convertValue returns a value as one of the column's type, or nil if Flink has no cast for it.
func (s *scope) convertValue(e *typed.Expr, to *types.Type) (*typed.Expr, error) {
	if v, ok := reread(e, to); ok {
		e = typed.NewLiteral(v, to.WithNotNull(true), e.Range)
	}
	switch {
	case types.Equal(e.Type, to):
		return e, nil
	case e.Type.Root == types.Null && to.NotNull:
		return nil, diag.Validation("Data type '%s' does not support null values.", to).At(e.Range).At(s.Range).
			Explain("literal-value.null", "type", to)
	case e.Type.Root == types.Null:
		return typed.NewLiteral(value.Null, to, e.Range), nil
	case e.IsCall("row") && to.Root == types.Row, e.IsCall("array") && to.Root == types.Array,
		e.IsCall("map") && to.Root == types.Map:
		return s.convertParts(e, to)
	case types.CastsExplicitly(e.Type.WithNotNull(false), to.WithNotNull(false)):
		return typed.NewCall("cast", to, e.Range, e), nil
	}
	return nil, nil // The caller words the failure, since Flink's message names the whole row.
}

func (s *scope) convertParts(e *typed.Expr, to *types.Type) (*typed.Expr, error) {
	if to.Root == types.Row && len(to.Fields) != len(e.Args) {
		return nil, nil // As for convertValue.
	}
	parts := make([]*typed.Expr, len(e.Args))
	for i, arg := range e.Args {
		target := to.Elem
		if to.Root == types.Row {
			target = to.Fields[i].Type
		} else if to.Root == types.Map && i%2 == 0 {
			target = to.Key
		}
		var err error
		if parts[i], err = s.convertValue(arg, target); parts[i] == nil {
			return nil, err
		}
	}
	return typed.NewCall(e.Name, to, e.Range, parts...), nil
}
