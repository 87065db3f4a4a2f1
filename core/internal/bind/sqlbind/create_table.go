package sqlbind

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// tableCreator turns CREATE TABLE into a definition.
type tableCreator struct {
	*tableBinder
	written *sql.CreateTable
	// base is the table after LIKE, or an empty one.
	base    *catalog.Definition
	key     *sql.Constraint
	rowtime *sql.TableElement
}

func (b *binder) createTable(c *sql.Create) error {
	written, path := c.Table, c.Table.Object.Path
	id, err := b.objectID(path)
	if err != nil {
		return err
	}
	d := &catalog.Definition{ID: id, Options: connector.Options{}, Comment: written.Comment.String(), Range: b.locate(path.Range())}
	elements := &tableBinder{binder: b, elements: written.Elements, definition: d, modern: b.Has(release.ResolvedCatalogTables), validates: true}
	s := &tableCreator{tableBinder: elements, written: written, base: &catalog.Definition{}}
	if s.rowtime, err = s.writtenWatermark(); err != nil {
		return err
	}
	if s.key, err = s.writtenKey(); err != nil {
		return err
	}
	s.findPlaces()
	if written.Query != nil {
		return s.createAs(c)
	}
	if err := s.define(s.inherit, s.addColumns); err != nil {
		return err
	}
	_, err = Declare(b.Call, d, c.Temporary, written.Object.IfNotExists)
	return err
}

// findPlaces notes where a fix would add a key, or remove DISTRIBUTED and PARTITIONED BY.
func (s *tableCreator) findPlaces() {
	written, d := s.written, s.definition
	if written.Options == nil || len(written.Elements) == 0 {
		return
	}
	last, end := written.Elements[len(written.Elements)-1].Range(), written.Options.Range().Start
	d.LastElement = s.text.Locate(last)
	for _, token := range written.Tokens {
		word, at := strings.ToUpper(token.Value), token.Pos.Offset
		if at >= last.End && at < end && (word == "DISTRIBUTED" || word == "PARTITIONED") {
			d.Clauses = s.text.Locate(source.Range{Start: at, End: end})
			return
		}
	}
}

// define takes the steps that give the table its columns, and then adds the rest.
func (s *tableCreator) define(columns ...func() error) error {
	s.wrapping = inDefinition
	for _, step := range append(columns, s.addWatermark, s.addKey, s.addLayout, s.addOptions) {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (s *tableCreator) addColumns() error {
	d, inherited := s.definition, len(s.definition.Columns)
	for _, element := range s.elements {
		if element.Column == nil {
			continue
		}
		column, err := s.column(element.Column)
		if err != nil {
			return err
		}
		earlier := d.IndexOf(column.Name)
		if earlier < 0 {
			d.Columns = append(d.Columns, column)
			continue
		}
		if f := s.columnClash(d.Columns[earlier], column, earlier < inherited); f != nil && s.modern {
			return f.At(column.Range)
		}
		d.Columns[earlier] = column
	}
	return nil
}

// columnClash returns Flink's refusal of a column whose name an earlier one has, or nil if it may overwrite that.
func (s *tableCreator) columnClash(earlier, column catalog.Column, inherited bool) *diag.Failure {
	name, special := column.Name, column
	if column.IsPhysical() {
		special = earlier
	}
	kind, feature, plural, short := "generated", sql.Words("GENERATED"), "Computed", "compute"
	if special.Metadata {
		kind, feature, plural, short = "metadata", "METADATA", "Metadata", "metadata"
	}
	var f *diag.Failure
	switch {
	case column.IsPhysical() && inherited:
		f = diag.Validation("A column named '%s' already exists in the base table.", name)
	case special.IsPhysical():
		f = diag.Validation("A regular Column named '%s' already exists in the table.", name)
	case earlier.IsPhysical() || column.IsPhysical():
		f = diag.Validation("A column named '%s' already exists in the table. Duplicate columns exist in the %s column and regular column. ", name, short)
	case earlier.Metadata != column.Metadata:
		f = diag.Validation("A column named '%s' already exists in the base table. %s columns can only overwrite other %s columns.",
			name, plural, strings.ToLower(plural))
	case s.mode(feature) == "OVERWRITING":
		return nil
	default:
		f = diag.Validation("A %s column named '%s' already exists in the base table. You might want to specify EXCLUDING %s or OVERWRITING %[3]s.",
			kind, name, feature)
		if inherited {
			return s.inherited(f, name, "OVERWRITING", feature)
		}
	}
	if inherited {
		return f.Explain("sql-table-like.column", "name", name, "base", s.base.ID[2]).See(earlier.Range, diag.Say("sql-statement.first"))
	}
	return f.Explain("sql-query-shape.repeated", "name", name)
}

// watermarkColumns are those that a new watermark can name. Flink overlooks the computed columns that LIKE brings.
func (s *tableCreator) watermarkColumns() (names []string) {
	for _, column := range s.definition.Columns {
		isOwn := func(e *sql.TableElement) bool { return e.Column != nil && e.Column.Name.Text == column.Name }
		if column.Expr == nil || !s.modern || s.base == nil || slices.ContainsFunc(s.elements, isOwn) {
			names = append(names, column.Name)
		}
	}
	return names
}

func (s *tableCreator) addWatermark() error {
	if s.rowtime == nil {
		return nil
	}
	d, path := s.definition, *s.rowtime.Watermark
	const undefined = "The rowtime attribute field '%s' is not defined in the table schema, at %s\n%s"
	switch i := d.IndexOf(path.Names[0].Text); {
	case len(d.Watermarks) > 0 && d.Watermarks[0].Column == path.String() && s.mode("WATERMARKS") != "OVERWRITING":
		f := diag.Validation("There already exists a watermark spec for column '%s' in the base table. "+
			"You might want to specify EXCLUDING WATERMARKS or OVERWRITING WATERMARKS.", path)
		return s.inherited(f.At(s.locate(s.rowtime.Range())), "WATERMARK", "OVERWRITING", "WATERMARKS")
	case len(d.Watermarks) > 0 && d.Watermarks[0].Column != path.String() && s.modern:
		f := diag.Validation("Multiple watermark definitions are not supported yet.")
		return s.inherited(f.At(s.locate(s.rowtime.Range())), "WATERMARK", "EXCLUDING", "WATERMARKS")
	case i >= 0 && !slices.Contains(s.watermarkColumns(), path.Names[0].Text):
		return diag.Validation(undefined, path, s.start(path.Range()), "Available fields: ["+quotedList(s.watermarkColumns())+"]").
			At(s.locate(path.Range())).Explain("sql-table-definition.inherited", "column", path)
	case i < 0:
		return s.unknownColumn(diag.Validation(undefined, path, s.start(path.Range()), "Available fields: ["+quotedList(d.Names())+"]"), path.Names[0])
	case len(path.Names) > 1:
		return s.nestedWatermark(path, d.Columns[i].Type, undefined)
	}
	w := s.watermark(s.rowtime)
	w.BoundFirst = true
	d.Watermarks = []catalog.Watermark{w}
	return nil
}

// nestedWatermark refuses a watermark on a field of a row, which Flink finds in the type and then not among the columns.
func (s *tableCreator) nestedWatermark(path sql.Path, t *types.Type, undefined string) error {
	for _, name := range path.Names[1:] {
		if !s.modern || t == nil || t.Root != types.Row {
			return s.unsupported(path.Range(), "a watermark for a nested field")
		}
		i := types.IndexOf(t.Fields, name.Text)
		if i < 0 {
			f := diag.Validation(undefined, path, s.start(name.Range), fmt.Sprintf("Nested field '%s' was not found in a composite type: %s.", name.Text, t))
			f.At(s.locate(name.Range)).Explain("sql-unknown-column", "column", name.Text, "columns", types.Names(t.Fields))
			return s.suggest(f, name.Range, diag.Nearest(name.Text, types.Names(t.Fields)))
		}
		t = t.Fields[i].Type
	}
	names := s.definition.Names()
	f := diag.Validation("Invalid column name '%s' for rowtime attribute in watermark declaration. Available columns are: [%s]",
		path, strings.Join(names, ", ")).At(s.locate(path.Range())).Explain("sql-table-definition.nested", "field", path)
	column := s.dialect.Quote(strings.Join(path.Texts(), "_"))
	head := source.Range{Start: s.rowtime.Range().Start, End: path.Range().End}
	return s.replace(f, head, column+" AS "+s.code(path.Range())+", WATERMARK FOR "+column)
}

func (s *tableCreator) addKey() error {
	if s.key == nil {
		return nil
	}
	if s.definition.PrimaryKey != nil {
		f := diag.Validation("The base table already has a primary key. You might want to specify EXCLUDING CONSTRAINTS.")
		return s.inherited(f.At(s.locate(s.key.Range())), "PRIMARY KEY", "EXCLUDING", "CONSTRAINTS")
	}
	for _, name := range s.key.Columns {
		if err := s.checkKeyColumn(name); err != nil {
			return err
		}
	}
	s.definition.PrimaryKey = s.primaryKey(s.key)
	for _, element := range s.elements { // a column from LIKE or from the query stays nullable
		if element.Column != nil {
			s.requireKeyColumns([]string{element.Column.Name.Text})
		}
	}
	return nil
}

// addLayout sets the partitions and the buckets. Those of the base table stay unless others replace them, even under EXCLUDING.
func (s *tableCreator) addLayout() error {
	d, w := s.definition, s.written
	d.PartitionKeys, d.Distribution = s.base.PartitionKeys, s.base.Distribution
	if w.Distribution != nil {
		if d.Distribution != nil && s.mode("DISTRIBUTION") != "EXCLUDING" {
			f := diag.Validation("The base table already has a distribution defined. You might want to specify EXCLUDING DISTRIBUTION.")
			return s.inherited(f.At(s.locate(w.Distribution.Range())), "DISTRIBUTED BY", "EXCLUDING", "DISTRIBUTION")
		}
		d.Distribution = distributionOf(w.Distribution)
	}
	if len(w.PartitionBy) == 0 {
		return nil
	}
	if len(d.PartitionKeys) > 0 && s.mode("PARTITIONS") != "EXCLUDING" {
		f := diag.Validation("The base table already has partitions defined. You might want to specify EXCLUDING PARTITIONS.")
		return s.inherited(f.At(s.locate(namesRange(w.PartitionBy))), "PARTITIONED BY", "EXCLUDING", "PARTITIONS")
	}
	for _, name := range w.PartitionBy {
		if d.IndexOf(name.Text) < 0 {
			return s.unknownColumn(diag.Validation("Partition column '%s' not defined in the table schema. Available columns: [%s]",
				name.Text, quotedList(d.Names())), name)
		}
	}
	d.PartitionKeys = textsOf(w.PartitionBy)
	return nil
}

func (s *tableCreator) addOptions() error {
	options := s.options(s.written.Options)
	for _, key := range inHashOrder(options) {
		if held, taken := s.definition.Options[key]; taken && s.mode("OPTIONS") != "OVERWRITING" {
			f := diag.Validation("There already exists an option ['%s' -> '%s']  in the base table. "+
				"You might want to specify EXCLUDING OPTIONS or OVERWRITING OPTIONS.", key, held.Value)
			return s.inherited(f.At(options[key].KeyRange), key, "OVERWRITING", "OPTIONS")
		}
	}
	maps.Copy(s.definition.Options, options)
	return nil
}
