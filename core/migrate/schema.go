package migrate

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// migrateToSchema replaces a list of fields. A Schema cannot rename, so it only adds the time attributes,
// and a select after it picks, orders and names the columns. It reports whether it converted the call.
func (r *rewriter) migrateToSchema(c call) bool {
	start := fieldList(c)
	if start == 0 || strings.HasSuffix(c.name.Name, "DataSet") || r.takesSchema(c) {
		return false
	}
	mapping := r.mappingOf(c)
	if mapping == nil {
		r.leave(c.name.Range, diag.Say("migrate.no-mapping"))
		return false
	}
	steps, columns := r.schemaSteps(mapping)
	var schema, selection string
	if len(steps) > 0 {
		separator := r.newline() + r.indentAt(c.name.Range.Start) + "    "
		schema = ", Schema.newBuilder()" + separator + strings.Join(append(steps, ".build()"), separator)
		r.printer.Classes, r.printedDSL = append(r.printer.Classes, tableAPI+".Schema"), true
	}
	if columns != nil {
		selection, r.printedDSL = ".select("+r.printAll(columns)+")", true
	}
	stream, last := c.args[start-1].Span(), c.args[len(c.args)-1].Span()
	fields := source.Range{Start: stream.End, End: last.End}
	switch {
	case start == 1:
		r.replace(fields, schema)
		r.edits = append(r.edits, source.Insert(c.node.Span().End, selection))
	case selection == "":
		r.replace(fields, schema)
	default:
		r.edits = append(r.edits, source.Insert(stream.Start, r.code(c.receiver)+".fromDataStream("))
		r.replace(fields, schema+")"+selection)
	}
	return true
}

func (r *rewriter) takesSchema(c call) bool {
	return r.classOf(c.args[len(c.args)-1]) == "Schema" || slices.ContainsFunc(r.mappings(c), func(m *api.Mapping) bool {
		return m.Mode == api.BySchema
	})
}

func (r *rewriter) mappings(c call) []*api.Mapping {
	var found []*api.Mapping
	if r.Built == nil {
		return nil
	}
	for _, m := range r.Built.Mappings {
		if m.Range.End == c.node.Span().End {
			found = append(found, &m.Mapping)
		}
	}
	return found
}

// mappingOf returns what a call did, if it ran once and succeeded.
func (r *rewriter) mappingOf(c call) *api.Mapping {
	if found := r.mappings(c); len(found) == 1 && !found[0].Failed {
		return found[0]
	}
	return nil
}

// schemaSteps returns the builder's calls, and the columns to select, which are nil if the Schema alone gives them.
func (r *rewriter) schemaSteps(mapping *api.Mapping) (steps []string, columns []*expr.Node) {
	var derived []string
	for _, field := range mapping.Fields {
		derived = append(derived, field.Name)
	}
	if mapping.Mode == api.AsAtom {
		derived = []string{"f0"}
	}
	var watermark, taken []string
	for _, column := range mapping.Columns {
		name := column.Name
		if column.Fate == api.Rowtime || column.Fate == api.Proctime {
			for slices.Contains(derived, name) {
				name += "_" + string(column.Fate)
			}
			derived = append(derived, name)
		} else {
			name = derived[max(column.Field, 0)]
		}
		switch quoted := exprtext.Quote(name); column.Fate {
		case api.Rowtime:
			steps = append(steps, ".columnByMetadata("+quoted+", "+r.printer.Type(types.Sized(types.Timestamp, 3))+`, "rowtime")`)
			watermark = []string{".watermark(" + quoted + `, "SOURCE_WATERMARK()")`}
			r.remark(column.Range, diag.Say("migrate.rowtime-zone", "column", column.Name))
		case api.Proctime:
			steps = append(steps, ".columnByExpression("+quoted+`, "PROCTIME()")`)
		default:
		}
		columns, taken = append(columns, renamed(name, column.Name)), append(taken, column.Name)
	}
	// The order of a class's columns is not the same in every release, so they are always selected.
	isPlain := !slices.ContainsFunc(columns, func(n *expr.Node) bool { return n.Kind != expr.Ref })
	if isPlain && slices.Equal(taken, derived) && mapping.Kind != "pojo" {
		columns = nil
	}
	return append(steps, watermark...), columns
}

func renamed(from, to string) *expr.Node {
	column := expr.NewRef(from, source.Range{})
	if from == to {
		return column
	}
	return expr.NewCall("as", source.Range{}, column, exprtext.Text(to))
}

func (r *rewriter) printAll(nodes []*expr.Node) string {
	items := make([]string, len(nodes))
	for i, n := range nodes {
		items[i] = r.printer.Print(n)
	}
	return strings.Join(items, ", ")
}
