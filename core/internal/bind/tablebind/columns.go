package tablebind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// Alias is Table.as, which renames the leading columns. Each name is a string literal or a reference.
func (op Op) Alias(input logical.Node, aliases []*expr.Node) (logical.Node, error) {
	columns := columnsOf(input)
	if len(aliases) > len(columns) {
		failure := diag.Validation("Aliasing more fields than we actually have.").At(aliases[len(columns)].Range).
			Explain("too-many-aliases", "given", len(aliases), "count", len(columns), "columns", types.Names(columns))
		op.explainOpaqueInput(failure, input)
		return nil, failure
	}
	fields := refsTo(columns, unplaced())
	names := make([]string, len(aliases))
	for i, alias := range aliases {
		name, ok := alias.StringLiteral()
		if alias.Kind == expr.Ref {
			name, ok = alias.Name, true
		}
		if !ok || name == "*" {
			message := "Alias accepts only names that are not '*' reference."
			if ok {
				message = "Alias can not accept '*' as name."
			}
			return nil, diag.Validation("%s", message).At(alias.Range).Explain("column-operation.alias", "code", quote(alias))
		}
		names[i], fields[i] = name, named(fields[i], name)
		fields[i].Range, fields[i].Args[1].Range = alias.Range, alias.Range
	}
	op.warnOfAliases(input, aliases, names)
	node, err := op.scope(input).project(fields)
	if project, ok := node.(*logical.Project); ok {
		project.Aliases, project.Named = true, len(aliases)
	}
	return node, err
}

// AddColumns is Table.addColumns, or with replace Table.addOrReplaceColumns.
func (op Op) AddColumns(input logical.Node, added []*expr.Node, replace bool) (logical.Node, error) {
	op.Offer(input)
	added, err := op.lookUp(added)
	if err != nil {
		return nil, err
	}
	if parts := op.split(added); len(parts.aggregates) > 0 {
		first := parts.aggregates[0]
		return nil, diag.Validation("The added field expression cannot be an aggregation, found: %s", Summarize(first)).
			At(first.Range).Explain("misplaced-aggregate", "code", quote(first), "operation", op.Method)
	}
	fields := refsTo(columnsOf(input), unplaced())
	if !replace {
		return op.scope(input).project(append(fields, added...))
	}
	keys := types.Names(columnsOf(input))
	for _, field := range added {
		key, aliased := aliasOf(field)
		if !aliased {
			key = Summarize(field)
		}
		keys, fields = put(keys, fields, key, field)
	}
	return op.scope(input).project(fields)
}

// put replaces the field that has a key, or appends it.
func put(keys []string, fields []*expr.Node, key string, field *expr.Node) ([]string, []*expr.Node) {
	if i := slices.Index(keys, key); i >= 0 {
		fields[i] = field
		return keys, fields
	}
	return append(keys, key), append(fields, field)
}

// RenameColumns is Table.renameColumns.
func (op Op) RenameColumns(input logical.Node, renamings []*expr.Node) (logical.Node, error) {
	op.Offer(input)
	s := op.scope(input)
	renamings, err := s.expand(renamings)
	if err != nil {
		return nil, err
	}
	keys, fields := types.Names(s.columns), refsTo(s.columns, unplaced())
	for _, renaming := range renamings {
		if !renaming.IsCall("as") || len(renaming.Args) == 0 || renaming.Args[0].Kind != expr.Ref {
			return nil, diag.Validation("Invalid alias for a renaming column operation. Renaming must add an alias to anexisting "+
				"field. E.g.: 'a as a1'. But was: %s", Summarize(renaming)).At(renaming.Range).
				Explain("column-operation.rename", "code", quote(renaming))
		}
		keys, fields = put(keys, fields, renaming.Args[0].Name, renaming)
	}
	return s.project(fields)
}

// DropColumns is Table.dropColumns.
func (op Op) DropColumns(input logical.Node, dropped []*expr.Node) (logical.Node, error) {
	op.Offer(input)
	s := op.scope(input)
	expanded, err := s.expand(dropped)
	if err != nil {
		return nil, err
	}
	star := slices.IndexFunc(dropped, isStar)
	var names []string
	for _, field := range expanded {
		// The columns of a star are already resolved, which Flink does not expect here.
		if field.Kind != expr.Ref || star >= 0 && field.Range == dropped[star].Range {
			return nil, diag.Validation("Unexpected drop column expression: %s", Summarize(field)).At(field.Range).
				Explain("column-operation", "code", quote(field))
		}
		names = append(names, field.Name)
	}
	for _, name := range HashOrder(names, 0) {
		if types.IndexOf(s.columns, name) < 0 {
			field := expanded[slices.Index(names, name)]
			return nil, s.explainUnknownField(diag.Validation("Field %s does not exist in source table", name).
				At(nameRange(field)), field)
		}
	}
	return s.project(slices.DeleteFunc(refsTo(s.columns, unplaced()), func(ref *expr.Node) bool {
		return slices.Contains(names, ref.Name)
	}))
}
