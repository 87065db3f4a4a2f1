package function

import "tableplay/core/release"

// literalsGroup holds methods that build a leaf of an expression, and so are in no catalog.
const literalsGroup = "literals"

func literals() []Function {
	return []Function{
		{Name: "col", DSL: "$(name) | col(name) | withAllColumns()"},
		{Name: "lit", DSL: "lit(value[, type])", Example: `lit(42L)`},
		{Name: "nullOf", DSL: "nullOf(type)", Example: `nullOf(DataTypes.INT())`},
		{
			Name: "months", DSL: "n.year() | n.years() | n.quarter() | n.quarters() | n.month() | n.months()",
			Example: `lit(14).months()`,
		},
		{
			Name: "millis", Example: `lit(90).minutes()`,
			DSL: "n.week() | n.weeks() | n.day() | n.days() | n.hour() | n.hours() | n.minute() | n.minutes() | " +
				"n.second() | n.seconds() | n.milli() | n.millis()",
		},
		{Name: "rowInterval", DSL: "rowInterval(rows)", Example: `rowInterval(10L)`},
		{Name: "call", DSL: "call(name, ...)", Example: `call("upper", "flink")`},
		{Name: "callSql", DSL: "callSql(sql)", InAPI: release.Since1_20, Example: `callSql("1 + 2 * 3")`},
	}
}

// expanded declares the calls that the resolver turns into something else before any typing.
func expanded() []Function {
	return []Function{
		{Name: "as", DSL: "x.as(name, ...)"},
		{Name: "flatten", DSL: "row.flatten()"},
		{Name: "withColumns", DSL: "withColumns(column, ...)"},
		{Name: "withoutColumns", DSL: "withoutColumns(column, ...)"},
		{Name: "rangeTo", DSL: "range(first, last)"},
		{Name: "asc", DSL: "x.asc()"},
		{Name: "desc", DSL: "x.desc()"},
		{Name: "distinct", DSL: "aggregate.distinct()"},
		{Name: "over", DSL: "aggregate.over(window)"},
		{Name: "start", DSL: "window.start()"},
		{Name: "end", DSL: "window.end()"},
		{Name: "rowtime", DSL: "field.rowtime()"},
		{Name: "proctime", DSL: "field.proctime()"},
		{Name: "SOURCE_WATERMARK", DSL: "sourceWatermark()", InAPI: release.Since1_20},
	}
}
