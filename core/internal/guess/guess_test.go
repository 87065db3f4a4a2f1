package guess

import (
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/grammar/java"
	"tableplay/grammar/scala"
)

func TestLanguageAndRelease(t *testing.T) {
	tests := []struct {
		program  string
		language api.Language
		release  string
	}{
		{`Table t = tEnv.fromDataStream(s, $("a"));`, api.Java, "2.2"},
		{`var t = tEnv.sqlQuery("SELECT 'a' FROM s"); // val x => y`, api.Java, "2.2"},
		{`t.select("a, " + "b.sum");`, api.Java, "1.11"},
		{`t.select($("a").as("b")).as("c");`, api.Java, "2.2"},
		{`env.readTextFile("in.txt");`, api.Java, "1.20"},
		{`env.setStreamTimeCharacteristic(TimeCharacteristic.EventTime);`, api.Java, "1.11"},
		{`env.setStreamTimeCharacteristic(TimeCharacteristic.EventTime); tEnv.toDataStream(t);`, api.Java, "1.20"},
		{"import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;\nenv.addSource(s);", api.Java, "2.2"},
		{"char q = '\"'; /*\nval a = 1\nval b = 2 */", api.Java, "2.2"},
		{`/* a */ val  t = 1 // b;`, api.Scala, "1.20"},
		{`val t = s.toTable(tEnv, 'a)`, api.Scala, "1.20"},
		{`t.select($"a" + 1)`, api.Scala, "1.20"},
		{"import org.apache.flink.table.api.scala._\nval t = 1", api.Scala, "1.11"},
	}
	for _, test := range tests {
		language, parse := Language(test.program), java.Parse
		if language == api.Scala {
			parse = scala.Parse
		}
		pick := Read(parse(test.program, 0), nil).Release(true)
		if language != test.language || pick.Release.String() != test.release || pick.Reason.IsZero() {
			t.Errorf("%s: got %s on %s, want %s on %s with a reason", test.program, language, pick.Release, test.language,
				test.release)
		}
	}
}

func TestGuessType(t *testing.T) {
	tests := []struct {
		name, text string
		want       *typeinfo.Type
	}{
		{"eventTime", "", typeinfo.Long},
		{"unit_price", "", typeinfo.Double},
		{"isPaid", "", typeinfo.Boolean},
		{"foo", "", typeinfo.String},
		{"", "Table t;", typeinfo.String},
		{"foo", "SELECT SUM(foo) FROM t", typeinfo.Long},
		{"foo", `$("foo").isGreater(3)`, typeinfo.Long},
		{"level", "WHERE level = 'high'", typeinfo.String},
		{"foo", `.column("foo", DataTypes.DOUBLE())`, typeinfo.Double},
	}
	for _, test := range tests {
		if got := guessType(test.name, test.text); got != test.want {
			t.Errorf("%s in %q: got %s, want %s", test.name, test.text, got.Class, test.want.Class)
		}
	}
}
