package program_test

import (
	"regexp"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// TestMadeUpDataSuitsTheCode checks, by the first made-up record and the result's first row, that the data is one
// that the job could have been written for.
func TestMadeUpDataSuitsTheCode(t *testing.T) {
	const lines = `val lines = env.socketTextStream("localhost", 9999)` + "\n"
	for _, test := range []struct{ name, program, record, row string }{
		{"the parser scales seconds", lines + `
			val loans = lines.map { l => val p = l.split(","); (p(0), p(1).toLong * 1000L) }.assignAscendingTimestamps(_._2)
			val result = tEnv.fromDataStream(loans, 'reader, 'due.rowtime)`, `^reader_1,1704099601$`, `^reader_1 2024-01-01`},
		{"the assigner scales seconds", lines + `
			val loans = lines.map { l => val p = l.split(";"); (p(0), p(1).toLong) }.assignAscendingTimestamps(_._2 * 1000)
			val result = tEnv.fromDataStream(loans, '_1, '_2.rowtime)`, `;1704099601$`, ` 2024-01-01`},
		{"a date has the parser's pattern", lines + `
			val format = new java.text.SimpleDateFormat("dd/MM/yyyy:HH:mm:ss")
			val loans = lines.map { l => val p = l.split(" "); (p(0), format.parse(p(1)).getTime) }
			val result = tEnv.fromDataStream(loans)`, ` 01/01/2024:09:00:01$`, ` 1704099601000$`},
		{"a line passes the checks before its parser", lines + `
			val checked = lines.filter(_.split(",").length == 4).filter(l => "LOAN".equals(l.split(",")(2)))
			val loans = checked.map { l => val p = l.split(","); (p(0), p(1).toInt) }
			val result = tEnv.fromDataStream(loans, 'name, 'days)`, `^ana,\d+,LOAN,\w+$`, `^ana `},
		{"a tuple's field passes the table's filter", lines + `
			val loans = lines.map { l => val p = l.split(","); (p(0), p(1)) }
			val result = tEnv.fromDataStream(loans).as("shelf", "kind").where($"kind" === "atlas")`, `,atlas$`, `^shelf_1 atlas$`},
		{"a renamed field passes the filter", `
			case class Loan(shelf: String, days: Int)
			val loans: DataStream[Loan] = env.addSource(new Loans)
			val result = tEnv.fromDataStream(loans, 'shelf as 'place, 'days).where('place === "attic")`, `^attic,`, `^attic `},
		{"keys of different names meet", `
			val loans: DataStream[(String, Int)] = env.addSource(new Loans)
			val books: DataStream[(String, Int)] = env.addSource(new Books)
			tEnv.createTemporaryView("loans", loans, 'book, 'days)
			tEnv.createTemporaryView("books", books, 'isbn, 'pages)
			val result = tEnv.sqlQuery("SELECT isbn FROM loans l JOIN books b ON l.book = b.isbn")`, `^book_1,`, `^book_1$`},
		{"text that is cast is a number", `
			val loans: DataStream[(String, String)] = env.addSource(new Loans)
			tEnv.createTemporaryView("loans", loans, 'book, 'fine)
			val result = tEnv.sqlQuery("SELECT CAST(fine AS INT) FROM loans WHERE book LIKE 'At%'")`, `^At,\d+$`, `^\d+$`},
		{"JSON nests as it is read", lines + `
			val loans = lines.map { l => val o = JSON.parseObject(l); (o.getJSONObject("reader").getString("name"), o.getLongValue("id")) }
			val result = tEnv.fromDataStream(loans)`, `^{"reader": {"name": "ana"}, "id": 1}$`, `^ana 1$`},
		{"a generator function is run", `
			val source = new DataGeneratorSource[String]((n: java.lang.Long) => "loan" + n, 3, Types.STRING)
			val result = tEnv.fromDataStream(env.fromSource(source, WatermarkStrategy.noWatermarks[String](), "loans"))`, `^loan0$`, `^loan0$`},
		{"SQL reads seconds, and a map's keys", `
			tEnv.executeSql("""CREATE TABLE loans (ts BIGINT, data MAP<STRING, STRING>, t AS TO_TIMESTAMP(FROM_UNIXTIME(ts, 'yyyy-MM-dd HH:mm:ss')))
				WITH ('connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json')""")
			val result = tEnv.sqlQuery("SELECT t FROM loans WHERE data['kind'] IS NOT NULL")`, `"data": {"kind": "kind_2"}`, `^2024-01-01`},
		{"a numbered literal has neighbours", `
			val loans: DataStream[(String, Int)] = env.addSource(new Loans)
			val result = tEnv.fromDataStream(loans, 'desk, 'days).where('desk !== "").where('desk > "desk_07")`, `^desk_07,`, `^desk_08 `},
	} {
		t.Run(test.name, func(t *testing.T) {
			answer := core.Run(api.Request{Program: test.program, Language: api.Scala})
			if answer.Outcome != api.Ran || len(answer.Rows) == 0 {
				t.Fatalf("%s with %d rows: %+v", answer.Outcome, len(answer.Rows), answer.Diagnostics)
			}
			records := strings.Split(answer.Streams[0].Text, "\n")
			if answer.Streams[0].Type != "String" {
				records = records[1:]
			}
			var row []string
			for _, v := range answer.Rows[0].Values {
				row = append(row, *v)
			}
			if !regexp.MustCompile(test.record).MatchString(records[0]) {
				t.Errorf("the first record is %q, want %s", records[0], test.record)
			}
			if got := strings.Join(row, " "); !regexp.MustCompile(test.row).MatchString(got) {
				t.Errorf("the first row is %q, want %s", got, test.row)
			}
		})
	}
}
