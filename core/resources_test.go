package core

import (
	"testing"

	"tableplay/core/api"
)

var resources = []api.File{
	{Name: "sql/answer.sql", Text: "SELECT 6 *\r\n  7 AS answer\r\n"},
	{Name: "job.properties", Text: "# the query\nquery = SELECT 42\n"},
	{Name: "wrong.sql", Text: "SELECT 1,\n  nothing"},
}

func TestAJobReadsItsResources(t *testing.T) {
	const opened = `InputStream in = Main.class.getResourceAsStream("/sql/answer.sql"); `
	const reader = opened + `BufferedReader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)); `
	for _, reading := range []string{
		`String sql = Files.readString(Paths.get("src/main/resources/sql/answer.sql"));`,
		`String sql = new String(Files.readAllBytes(Path.of(Main.class.getClassLoader().getResource("sql/answer.sql").toURI())), StandardCharsets.UTF_8);`,
		`String sql = String.join("\n", Files.readAllLines(Paths.get("sql/answer.sql")));`,
		`String sql = IOUtils.toString(Thread.currentThread().getContextClassLoader().getResourceAsStream("sql/answer.sql"), "UTF-8");`,
		opened + `byte[] bytes = Objects.requireNonNull(in).readAllBytes(); String sql = new String(bytes).trim();`,
		opened + `if (in == null) { throw new IllegalStateException(); } String sql = new Scanner(in).useDelimiter("\\A").next();`,
		reader + `String sql = reader.lines().collect(Collectors.joining("\n"));`,
		reader + `String sql = "", line; while ((line = reader.readLine()) != null) { sql += line; } reader.close();`,
		`Properties p = new Properties(); try (InputStream in = new FileInputStream("job.properties")) { p.load(in); } String sql = p.getProperty("query");`,
		`val sql = scala.io.Source.fromResource("sql/answer.sql").mkString`,
		`val sql = Source.fromInputStream(getClass.getResourceAsStream("/sql/answer.sql")).getLines().mkString("\n")`,
	} {
		answer := Run(api.Request{Program: reading + "\ntEnv.executeSql(sql).print();", Files: resources})
		if len(answer.Rows) != 1 || *answer.Rows[0].Values[0] != "42" {
			t.Errorf("%s\ngives %s", reading, summary(answer))
		}
	}
}

func TestAMistakeInAResourceIsShownThere(t *testing.T) {
	d := Run(api.Request{Program: `tEnv.executeSql(Files.readString(Path.of("wrong.sql")));`, Files: resources}).Diagnostics[0]
	if d.File != "wrong.sql" || d.Line != 2 || d.Column != 3 || d.Flink == nil {
		t.Errorf("%+v", d)
	}
	if answer := Run(api.Request{Program: `tEnv.executeSql(Files.readString(Path.of("other/swer.sql"))).print();`, Files: resources}); answer.Outcome != api.Unsupported {
		t.Errorf("a file that was not added gives %s", summary(answer))
	}
}
