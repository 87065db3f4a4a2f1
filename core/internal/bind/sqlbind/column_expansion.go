package sqlbind

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/sql"
)

// hiddenColumns returns the virtual metadata columns of a table that the session leaves out of *.
func (b *binder) hiddenColumns(definition *catalog.Definition, node logical.Node) (hidden []string) {
	var virtual []session.VirtualColumn
	if definition != nil {
		virtual = definition.VirtualColumns()
	} else if i := slices.IndexFunc(b.Mappings, func(m *session.Mapping) bool { return m.Node == node }); i >= 0 {
		virtual = b.Mappings[i].Virtual
	}
	for _, column := range virtual {
		strategy := "EXCLUDE_DEFAULT_VIRTUAL_METADATA_COLUMNS"
		if column.Aliased {
			strategy = "EXCLUDE_ALIASED_VIRTUAL_METADATA_COLUMNS"
		}
		if b.Is(option.ColumnExpansion, strategy) {
			hidden = append(hidden, column.Name)
		}
	}
	return hidden
}

// wholeTable is TABLE name, which is SELECT * of it.
func (b *binder) wholeTable(path sql.Path) (*table, error) {
	t, err := b.namedTable(path, nil)
	if err != nil || len(t.hidden) == 0 {
		return t, err
	}
	s := &scope{node: t.node, columns: t.fields, relations: []*relation{{fields: t.fields, hidden: t.hidden}}}
	return b.selectFrom(&sql.Select{Items: []*sql.SelectItem{{Star: true}}}, s, nil)
}

// checkSources raises what the options have against the sources of a table. SQL meets that as soon as it names the table.
func (b *binder) checkSources(table logical.Node) error {
	seen := map[logical.Node]bool{}
	for queue := []logical.Node{table}; len(queue) > 0 && b.Enabled(option.DuplicateChanges); queue = queue[1:] {
		if scan, ok := queue[0].(*logical.Scan); ok {
			if failure := rules.CheckDuplicates(b.Session, scan); failure != nil {
				return failure
			}
		}
		if !seen[queue[0]] {
			seen[queue[0]], queue = true, append(queue, queue[0].Info().Inputs...)
		}
	}
	return nil
}
