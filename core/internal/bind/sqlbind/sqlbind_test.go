package sqlbind

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
	"tableplay/grammar/source"
)

const orders = `CREATE TABLE orders (id INT, item STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json');
CREATE TABLE totals (item STRING, n INT) WITH ('connector' = 'print');`

// bindScript binds the tables above and then a script, whose statements end at semicolons. It stops at the first failure.
func bindScript(script string) (j *job.Job, last logical.Node, failure *diag.Failure) {
	j = job.New(&api.Request{Release: "2.2"})
	j.Files = source.NewFiles([]string{""}, []string{orders + script})
	call := Call{Context: j.Context(), Sample: func(d *catalog.Definition) (*logical.Stream, error) { return sample.BindTable(j, d) }}
	start := 0
	for statement := range strings.SplitSeq(j.Text, ";") {
		call.At = source.Range{Start: start, End: start + len(statement)}
		var err error
		if last, err = Execute(call, source.Written(statement, call.At)); err != nil {
			return j, nil, diag.AsFailure(err)
		}
		start = call.At.End + len(";")
	}
	return j, last, nil
}

func shapeOf(node logical.Node) string {
	shape := strings.TrimPrefix(fmt.Sprintf("%T", node), "*logical.")
	if inputs := node.Info().Inputs; len(inputs) > 0 {
		shape += "(" + strings.Join(mapEach(inputs, shapeOf), ", ") + ")"
	}
	return strings.ReplaceAll(shape, "WatermarkAssign(Scan)", "orders")
}

func TestQueriesBecomeLogicalPlans(t *testing.T) {
	for _, test := range []struct{ query, shape, columns string }{
		{"SELECT id + 1, item AS name FROM orders WHERE id > 0", "Project(Filter(orders))", "EXPR$0: INT, name: STRING"},
		{"SELECT item, COUNT(*) n FROM orders GROUP BY item HAVING MAX(id) > 1", "Project(Filter(Aggregate(orders)))", "item: STRING, n: BIGINT NOT NULL"},
		{"SELECT a.id, b.id FROM orders a LEFT JOIN orders b USING (item)", "Project(Join(orders, orders))", "id: INT, id0: INT"},
		{"SELECT id FROM orders o WHERE EXISTS (SELECT 1 FROM orders WHERE id = o.id)", "Project(Join(orders, Project(orders)))", "id: INT"},
		{"SELECT SUM(id) OVER (ORDER BY ts) s FROM orders", "Project(Over(orders))", "s: INT"},
		{"VALUES (1) UNION ALL VALUES (2) UNION ALL VALUES (3)", "SetOp(Values, Values, Values)", "EXPR$0: INT NOT NULL"},
		{"CREATE VIEW v (k) AS SELECT id FROM orders; SELECT * FROM v LIMIT 1", "Sort(Project(Project(Project(orders))))", "k: INT"},
	} {
		_, node, failure := bindScript(test.query)
		if failure != nil {
			t.Errorf("%s: %v", test.query, failure)
		} else if shape, columns := shapeOf(node), schemaText(columnsOf(node)); shape != test.shape || columns != test.columns {
			t.Errorf("%s: got %s with %s", test.query, shape, columns)
		}
	}
}

func TestRefusalsPointAtTheMistakeAndMendIt(t *testing.T) {
	for _, test := range []struct{ script, code, underlined, mended string }{
		{"SELECT itme FROM orders", "sql-unknown-column", "itme", "SELECT item FROM orders"},
		{"SELECT id FROM orders WHERE id != 1", "sql-syntax", "!=", "SELECT id FROM orders WHERE id <> 1"},
		{"SELECT UPPER(NULL) FROM orders", "sql-untyped-null", "NULL", "SELECT UPPER(CAST(NULL AS STRING)) FROM orders"},
		{"SELECT id, item FROM orders GROUP BY id", "sql-not-grouped", "item", "SELECT id, item FROM orders GROUP BY id, item"},
		{"SELECT id FROM orders WHERE COUNT(*) > 1 GROUP BY id", "sql-aggregate-place", "COUNT(*)", "SELECT id FROM orders GROUP BY id HAVING COUNT(*) > 1"},
		{"INSERT INTO totals SELECT item, item FROM orders", "sql-sink-mismatch", "item", "INSERT INTO totals SELECT item, CAST(item AS INT) FROM orders"},
		{"CREATE TABLE p (n INT) WITH ('connector' = 'print');SELECT * FROM p", "sql-connector", "'print'",
			"CREATE TABLE p (n INT) WITH ('connector' = 'datagen');SELECT * FROM p"},
		{"ALTER TABLE orders ADD COLUMN n INT", "sql-syntax", "COLUMN", "ALTER TABLE orders ADD n INT"},
		{"ALTER TABLE orders ADD id BIGINT", "sql-alter-table", "id", "ALTER TABLE orders MODIFY id BIGINT"},
		{"ALTER TABLE orders DROP ts", "sql-alter-table", "ts", "ALTER TABLE orders DROP WATERMARK;\nALTER TABLE orders DROP ts"},
		{"ALTER TABLE orders ADD PRIMARY KEY (itme) NOT ENFORCED", "primary-key", "PRIMARY KEY (itme) NOT ENFORCED",
			"ALTER TABLE orders ADD PRIMARY KEY (item) NOT ENFORCED"},
		{"DROP /* view */ VIEW orders", "sql-statement", "orders", "DROP /* view */ TABLE orders"},
		{"CREATE VIEW v AS VALUES 1;CREATE OR REPLACE VIEW v AS VALUES 2", "sql-statement", "v",
			"CREATE VIEW v AS VALUES 1;DROP VIEW IF EXISTS v;\nCREATE OR REPLACE VIEW v AS VALUES 2"},
		{"CREATE TABLE t (a TIMESTAMP(3), WATERMARK FOR a AS NOW())", "sql-table-definition", "WATERMARK FOR a AS NOW()",
			"CREATE TABLE t (a TIMESTAMP(3), WATERMARK FOR a AS CAST(NOW() AS TIMESTAMP(3)))"},
		{"SELECT * FROM orders PIVOT (SUM(id) FOR item IN ('tea'))", "unsupported", "PIVOT", ""},
		{"CREATE TABLE t (n INT, WATERMARK FOR n AS n)", "sql-table-definition", "WATERMARK FOR n AS n", ""},
	} {
		j, _, failure := bindScript(test.script)
		if failure == nil {
			t.Errorf("%s: accepted", test.script)
			continue
		}
		mended := ""
		if len(failure.Fixes) > 0 {
			mended, _ = source.Apply(j.Text, failure.Fixes[0].Render(j.Program()))
		}
		got := []string{failure.Text.Code(), j.Code(failure.Range), strings.TrimPrefix(mended, orders)}
		if !slices.Equal(got, []string{test.code, test.underlined, test.mended}) {
			t.Errorf("%s: got %q", test.script, got)
		}
	}
}

func TestCreateTableEntersItsWholeDefinition(t *testing.T) {
	j, _, failure := bindScript(`CREATE TABLE t (k INT METADATA FROM 'partition' VIRTUAL, twice AS id * 2, n INT PRIMARY KEY NOT ENFORCED)
		COMMENT 'copy' PARTITIONED BY (item) WITH ('format' = 'json') LIKE orders`)
	if failure != nil {
		t.Fatal(failure)
	}
	d := j.View("t").Definition
	got := []string{
		schemaText(d.WithRowtime()), schemaText(d.Written()), d.Columns[3].Key(), d.Comment, d.PartitionKeys[0],
		j.Code(d.Options["format"].KeyRange), j.Code(d.Options["connector"].Range),
	}
	want := []string{
		"id: INT, item: STRING, ts: TIMESTAMP(3) *ROWTIME*, k: INT, twice: INT, n: INT NOT NULL",
		"id: INT, item: STRING, ts: TIMESTAMP(3), n: INT NOT NULL",
		"partition", "copy", "item", "'format'", "'kafka'",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
