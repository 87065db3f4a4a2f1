package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (b *binder) notAQuery(statement *sql.Statement) error {
	f := diag.Validation("Unsupported SQL query! sqlQuery() only accepts a single SQL query of type "+
		"SELECT, UNION, INTERSECT, EXCEPT, VALUES, and ORDER_BY.").
		At(b.At).Explain("sql-statement.not-a-query", "word", strings.ToUpper(statement.Tokens[0].Value))
	if b.Method == "sqlQuery" {
		f.Range = source.Range{End: len(b.Method)}.Shift(b.At.Start)
		f.Propose(diag.Say("sql.write", "code", "executeSql"), fix.Rename(f.Range, "executeSql"))
	}
	if c := statement.Create; c != nil && c.View != nil { // the caller wants the view's table
		head := source.Range{Start: statement.Range().Start, End: c.View.Query.Range().Start}
		b.propose(f, diag.Say("sql-statement.query-only"), fix.Remove(head))
	}
	return f
}

// treatment is what becomes of a kind of statement.
type treatment uint8

const (
	// unmodelled statements are unsupported, and block what they declare or change.
	unmodelled treatment = iota + 1
	modelled
	// inert statements cannot change a result.
	inert
	// unshown statements only show rows, which we do not have.
	unshown
	// ofModules statements change which built-in functions there are.
	ofModules
	// ofClient statements are the SQL client's own, and executeSql refuses them.
	ofClient
)

// statementKinds classifies every kind of statement that Flink's parser has, by [sql.Statement.Kind].
var statementKinds = map[treatment]string{
	modelled: "SELECT, INSERT, UPDATE, DELETE, TRUNCATE, EXPLAIN, USE, ANALYZE TABLE, CREATE TABLE, REPLACE TABLE, CREATE VIEW, " +
		"CREATE FUNCTION, CREATE DATABASE, CREATE CATALOG, ALTER TABLE, ALTER VIEW, ALTER FUNCTION, ALTER DATABASE, DROP TABLE, DROP VIEW, " +
		"DROP FUNCTION, DROP DATABASE, DROP CATALOG, DESCRIBE, SHOW TABLES, SHOW VIEWS, SHOW COLUMNS, SHOW DATABASES, SHOW CATALOGS, " +
		"SHOW CURRENT CATALOG, SHOW CURRENT DATABASE, SHOW CREATE TABLE, SHOW CREATE VIEW, SHOW USER FUNCTIONS, SHOW MODULES, SHOW FULL MODULES",
	inert: "ADD JAR",
	unshown: "SHOW FUNCTIONS, SHOW PROCEDURES, SHOW JARS, SHOW JOBS, SHOW PARTITIONS, SHOW MODELS, SHOW MATERIALIZED TABLES, " +
		"SHOW CONNECTIONS, SHOW CREATE CATALOG, SHOW CREATE MODEL, SHOW CREATE MATERIALIZED TABLE, SHOW CREATE CONNECTION, " +
		"DESCRIBE CATALOG, DESCRIBE DATABASE, DESCRIBE FUNCTION, DESCRIBE MODEL, DESCRIBE CONNECTION, DESCRIBE JOB, DESCRIBE STATEMENT",
	ofModules: "LOAD MODULE, UNLOAD MODULE, USE MODULES",
	ofClient:  "SET, RESET, REMOVE JAR, STOP JOB, BEGIN STATEMENT SET, END",
	unmodelled: "MERGE, CALL, EXECUTE SELECT, COMPILE PLAN, COMPILE AND EXECUTE PLAN, EXECUTE PLAN, ALTER CATALOG, ALTER SYSTEM, CREATE MODEL, ALTER MODEL, " +
		"DROP MODEL, CREATE MATERIALIZED TABLE, ALTER MATERIALIZED TABLE, DROP MATERIALIZED TABLE, CREATE CONNECTION, ALTER CONNECTION, " +
		"DROP CONNECTION",
}

func treatmentOf(kind string) treatment {
	for t, kinds := range statementKinds {
		if slices.Contains(strings.Split(kinds, ", "), kind) {
			return t
		}
	}
	return 0
}

// run carries out a statement, and returns its table if it shows rows.
func (b *binder) run(s *sql.Statement) (logical.Node, error) {
	switch {
	case s.Query != nil:
		return b.topQuery(s.Query)
	case s.Explain != nil:
		return b.explain(s.Explain)
	case s.Show != nil, s.Describe != nil, treatmentOf(s.Other) == unshown:
		return b.show(s)
	}
	return nil, b.execute(s)
}

func (b *binder) execute(s *sql.Statement) error {
	switch kind := s.Kind(); treatmentOf(kind) {
	case modelled:
		return b.model(s)
	case ofClient:
		if b.Method != "" {
			return b.notExecutable(s)
		} else if kind != "REMOVE JAR" {
			return b.unsupported(s.Range(), "%s", kind)
		}
		fallthrough
	case inert:
		b.PassOver()
		return nil
	case ofModules:
		b.UnknownModules = b.unsupported(s.Range(), "%s", kind)
		return b.UnknownModules
	default:
		return b.unsupported(s.Range(), "%s", kind)
	}
}

func (b *binder) model(s *sql.Statement) error {
	switch {
	case s.Create != nil:
		return b.create(s.Create)
	case s.Insert != nil:
		return b.insert(s.Insert, inInsert)
	case s.Inserts != nil:
		return b.insertAll(s.Inserts)
	case s.Drop != nil:
		return b.drop(s.Drop)
	case s.Use != nil:
		return b.use(s.Use)
	case !b.Has(release.CatalogStatements):
		return b.unsupported(s.Range(), "%s on Flink %s", s.Kind(), b.Release)
	case s.Alter != nil:
		return b.alter(s.Alter)
	case s.RowChange != nil:
		return b.changeRows(s.RowChange)
	}
	return b.batchOnly(s.Range(), "ANALYZE TABLE", "ANALYZE TABLE is not supported for streaming mode now")
}

// notExecutable refuses what only Flink's SQL client understands.
func (b *binder) notExecutable(s *sql.Statement) error {
	const shared = "Unsupported SQL query! executeSql() only accepts a single SQL statement of type CREATE TABLE, DROP TABLE, " +
		"ALTER TABLE, CREATE DATABASE, DROP DATABASE, ALTER DATABASE, CREATE FUNCTION, DROP FUNCTION, ALTER FUNCTION, " +
		"CREATE CATALOG, DROP CATALOG, USE CATALOG, USE [CATALOG.]DATABASE, SHOW CATALOGS, SHOW DATABASES, SHOW TABLES, "
	f := diag.Table(shared + "SHOW [USER] FUNCTIONS, SHOW PARTITIONSCREATE VIEW, DROP VIEW, SHOW VIEWS, INSERT, DESCRIBE, " +
		"LOAD MODULE, UNLOAD MODULE, USE MODULES, SHOW [FULL] MODULES.")
	if !b.Has(release.SetIsParsedAsOperation) {
		f = diag.Table("Unsupported query: %s", b.text.Text)
	}
	if s.Set == nil {
		return f.At(b.locate(s.Range())).Explain("sql-statement.client", "kind", s.Kind())
	}
	f.At(b.locate(s.Range())).Explain("sql-statement.set")
	if b.Method == "executeSql" && s.Set.Value != nil {
		code := fix.Call("getConfig().set", fix.Text(s.Set.Key.Value), fix.Text(s.Set.Value.Value))
		f.Propose(diag.Say("sql.write", "code", code), fix.Replace(b.At, code))
	}
	return f
}

func (b *binder) create(c *sql.Create) error {
	switch {
	case c.Table != nil && c.Table.Query != nil:
		return b.createTable(c)
	case c.Table != nil:
		return b.explainReplace(c, c.Table.Object.Path, b.createTable(c))
	case c.View != nil:
		return b.explainReplace(c, c.View.Object.Path, b.createView(c.View, c.Temporary))
	case c.Function != nil:
		return b.createFunction(c.Function, functionScope(c.Temporary, c.System))
	case c.Catalog != nil:
		return b.createCatalog(c.Catalog)
	}
	return b.createDatabase(c.Database)
}

// explainReplace explains a taken name after OR REPLACE, which Flink ignores unless a table is made from a query.
func (b *binder) explainReplace(c *sql.Create, path sql.Path, err error) error {
	f := diag.AsFailure(err)
	if f == nil || !c.Replace || f.Check != diag.NameTaken {
		return err
	}
	kind := kindOf(b.LookUp(b.identify(path)))
	if c.Temporary {
		kind = "TEMPORARY " + kind
	}
	return b.precede(f.Explain("sql-statement.replace", "name", path), "DROP "+kind+" IF EXISTS "+b.code(path.Range()))
}

// precede offers, in a script, another statement before this one.
func (b *binder) precede(f *diag.Failure, statement string) *diag.Failure {
	if b.Method != "" {
		return f
	}
	first := b.words().tokens[0].Range
	return b.write(f, statement+";", fix.Rename(first, statement+";\n"+b.code(first)))
}

func (b *binder) alter(a *sql.Alter) error {
	switch {
	case a.Table != nil:
		return b.alterTable(a.Table)
	case a.View != nil:
		return b.alterView(a.View)
	case a.Function != nil:
		return b.alterFunction(a.Function)
	}
	return b.alterDatabase(a.Database)
}

func (b *binder) drop(d *sql.Drop) error {
	switch d.Kind {
	case "FUNCTION":
		return b.dropFunction(d)
	case "CATALOG":
		return b.dropCatalog(d.Object)
	case "TABLE", "VIEW":
		return b.dropTable(d)
	}
	return b.dropDatabase(d)
}

// objectID qualifies the name of what a statement declares or changes.
func (b *binder) objectID(path sql.Path) (catalog.Identifier, error) {
	id := b.identify(path)
	if len(path.Names) > len(id) {
		return id, b.tooManyParts(path, "Object identifier must consist of 1 to 3 parts.")
	}
	return id, nil
}

func (b *binder) tooManyParts(path sql.Path, message string) *diag.Failure {
	return diag.Validation("%s", message).At(b.locate(path.Range())).Explain("sql-statement.parts", "name", path)
}

// missing explains that a statement names something that does not exist.
func (b *binder) missing(f *diag.Failure, path sql.Path, candidates []string, takesIfExists bool) error {
	name := path.Last()
	f.At(b.locate(path.Range())).Explain("sql-statement.missing", "name", name.Text)
	if near := diag.Nearest(name.Text, candidates); near != name.Text {
		b.suggest(f, name.Range, near)
	}
	if takesIfExists {
		b.surround(f, path.Range(), "IF EXISTS ", "")
	}
	return f
}

// taken explains that a statement would create something under a name that is in use.
func (b *binder) taken(f *diag.Failure, path sql.Path) error {
	return b.surround(f.At(b.locate(path.Range())).Explain("sql-statement", "name", path.Last().Text), path.Range(), "IF NOT EXISTS ", "")
}

func (b *binder) options(written *sql.Options) connector.Options {
	options := connector.Options{}
	for _, entry := range cmp.Or(written, &sql.Options{}).Entries {
		options[entry.Key.Value] = connector.Option{Value: entry.Value.Value, KeyRange: b.locate(entry.Key.Range), Range: b.locate(entry.Value.Range)}
	}
	return options
}
