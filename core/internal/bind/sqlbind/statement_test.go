package sqlbind

import (
	"os"
	"strings"
	"testing"

	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// Classes of the parser that no statement has as its own: parts, the parents of others, and those that this parser never makes.
const notStatements = `RichSqlInsertKeyword SqlAlterCatalog SqlAlterConnection SqlAlterMaterializedTable SqlAlterMaterializedTableDistribution
SqlAlterMaterializedTableSchema SqlAlterObject SqlAlterTable SqlAlterTableAddConstraint SqlAlterTableDistribution SqlAlterTableDrop
SqlAlterTableSchema SqlAlterView SqlAlterViewProperties SqlColumnPosSpec SqlConstraintEnforcement SqlCreateObject SqlDistribution
SqlDropObject SqlInsertConflictBehavior SqlRefreshMode SqlResource SqlResourceType SqlShowCall SqlShowCreate SqlStartMode SqlStatementSet
SqlTableColumn SqlTableColumnPosition SqlTableConstraint SqlTableLike SqlTableOption SqlUniqueSpec SqlWatermark`

// The classes come from the jars of Flink's parser, and the verdicts say which class each recorded statement has.
func TestEveryKindOfStatementIsClassified(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile("../../expr/sqldialect/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	seen := map[string]bool{}
	for name := range strings.FieldsSeq(notStatements) {
		seen[name] = true
	}
	dialect := sqldialect.Of(release.Default)
	dialect.Switches |= sql.CompactTable | sql.Connections | sql.CreateOrAlter | sql.Artifacts | sql.OnConflictClause
	for line := range strings.Lines(read("verdicts.tsv")) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		statements, err := sql.ParseStatements(fields[0], dialect)
		if err != nil {
			continue
		}
		if kind := statements[0].Kind(); treatmentOf(kind) == 0 && strings.Contains(line, "\tSql") {
			t.Errorf("%s: the kind %s is not classified", fields[0], kind)
		}
		for _, class := range fields[1:] {
			seen[class] = true
		}
	}
	for class := range strings.FieldsSeq(read("classes.txt")) {
		if !seen[class] {
			t.Errorf("no recorded statement is a %s", class)
		}
	}
}
