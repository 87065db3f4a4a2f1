package streambind

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// PrintSchema returns what printSchema() prints for a table, without the last newline.
func PrintSchema(ctx *bind.Context, table logical.Node) string {
	for keepsSchema(table) {
		table = table.Info().Inputs[0]
	}
	for _, mapping := range ctx.Mappings {
		if mapping.Node == table && mapping.PrintSchema != "" {
			return mapping.PrintSchema
		}
	}
	if !ctx.Has(release.SchemaPrintsAsDDL) {
		return SchemaTree(ctx, table.Info().Columns)
	}
	var lines []string
	for _, column := range table.Info().Columns {
		lines = append(lines, types.Quote(column.Name)+" "+column.Type.Summary(ctx.Release))
	}
	return bracket(lines)
}

// SchemaTree returns columns as a TableSchema prints them.
func SchemaTree(ctx *bind.Context, columns []types.Field) string {
	return tablebind.SchemaTree(columns, func(t *types.Type) string { return t.Summary(ctx.Release) })
}

// keepsSchema is true of the Table API's operations that hand on their input's schema whole, with watermark and key.
func keepsSchema(table logical.Node) bool {
	switch table.(type) {
	case *logical.Filter, *logical.Sort:
		return !table.Info().Clause
	}
	return false
}

func bracket(lines []string) string {
	if len(lines) == 0 {
		return "(\n\n)"
	}
	return "(\n  " + strings.Join(lines, ",\n  ") + "\n)"
}

// inMode returns the fields as a table has them. In batch mode a watermark makes no time attribute.
func (r *resolvedSchema) inMode() []types.Field {
	if r.ctx != nil && r.ctx.DeclaresBatch() {
		return slices.Clone(r.Fields)
	}
	return r.WithRowtime()
}

func (r *resolvedSchema) print() string {
	var lines []string
	fields := r.inMode()
	for i, column := range r.Columns {
		line := types.Quote(column.Name) + " " + fields[i].Type.Summary(r.ctx.Release)
		if column.Expr != nil {
			line += " AS " + summarise(column.Expr)
		}
		if column.Metadata {
			line += " METADATA"
		}
		if column.MetadataKey != "" {
			line += " FROM '" + column.MetadataKey + "'"
		}
		if column.Virtual {
			line += " VIRTUAL"
		}
		if column.Comment != "" {
			line += " COMMENT '" + strings.ReplaceAll(column.Comment, "'", "''") + "'"
		}
		lines = append(lines, line)
	}
	for _, w := range r.Watermarks {
		lines = append(lines, "WATERMARK FOR "+types.Quote(w.Column)+": "+r.Watermark.Type.String()+" AS "+summarise(w.Expr))
	}
	if r.PrimaryKey != nil {
		quoted := make([]string, len(r.Key))
		for n, i := range r.Key {
			quoted[n] = types.Quote(r.Fields[i].Name)
		}
		lines = append(lines, "CONSTRAINT "+types.Quote(r.PrimaryKey.ConstraintName())+" PRIMARY KEY ("+strings.Join(quoted, ", ")+") NOT ENFORCED")
	}
	return bracket(lines)
}

func summarise(node *catalog.Expression) string {
	if node.Kind == expr.SQL {
		return node.Text.Text
	}
	return tablebind.Summarize(node.Node)
}
