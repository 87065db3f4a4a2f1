package core

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core/api"
)

func TestRunawayJobsAreRefusedByName(t *testing.T) {
	const words = `Table words = tEnv.fromDataStream(env.fromElements("a")).as("w");` + "\n"
	const timed = `Table timed = tEnv.fromDataStream(env.fromElements(1700000000000L), Schema.newBuilder()
		.columnByExpression("t", "TO_TIMESTAMP_LTZ(f0, 3)").watermark("t", "t").build());` + "\n"
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "words = words.select($(\"w\")).unionAll(words.where($(\"w\").isNotEqual(\"%d\")));\n", i)
	}
	for name, program := range map[string]string{
		"a huge program":   words + strings.Repeat("// more\n", api.MaxProgramBytes/8),
		"deep brackets":    words + "Table result = words.select(" + strings.Repeat("(", 5000) + `$("w")` + strings.Repeat(")", 5000) + ");",
		"a long chain":     words + `Table result = words.select($("w")` + strings.Repeat(".upperCase()", 20000) + ");",
		"deep SQL":         `Table result = tEnv.sqlQuery("SELECT ` + strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000) + `");`,
		"a deep tree":      words + `ApiExpression e = $("w"); for (int i = 0; i < 100000; i++) e = e.upperCase(); Table result = words.select(e);`,
		"a doubling tree":  words + `ApiExpression e = $("w"); for (int i = 0; i < 60; i++) e = concat(e, e); Table result = words.select(e);`,
		"nested BETWEEN":   `Table result = tEnv.sqlQuery("SELECT ` + strings.Repeat("CAST(", 40) + "RAND()" + strings.Repeat(" BETWEEN 1 AND 5 AS INT)", 40) + `");`,
		"nested NULLIF":    `Table result = tEnv.sqlQuery("SELECT ` + strings.Repeat("COALESCE(NULLIF(", 30) + "RAND()" + strings.Repeat(", 1), 2)", 30) + `");`,
		"nested between":   words + `ApiExpression e = $("w"); for (int i = 0; i < 60; i++) e = e.between("a", "b").cast(DataTypes.STRING()); Table result = words.select(e);`,
		"a deep plan":      words + `for (int i = 0; i < 100000; i++) words = words.distinct(); Table result = words;`,
		"a doubling plan":  words + doubling.String() + "Table result = words;",
		"an endless loop":  `Table result = tEnv.fromDataStream(env.fromElements(1).filter(n -> { while (n > 0) {} return true; }));`,
		"endless calls":    "static int down(int n) { return down(n + 1); }\n" + `Table result = tEnv.fromValues(down(0));`,
		"a doubling text":  `String s = "a"; for (int i = 0; i < 60; i++) s = s + s; Table result = tEnv.fromValues(s);`,
		"a huge array":     `int[] a = new int[2000000000]; Table result = tEnv.fromValues(a.length);`,
		"a huge repeat":    words + `Table result = words.select($("w").repeat(2000000000));`,
		"a huge pad":       words + `Table result = words.select($("w").lpad(2000000000, "x"));`,
		"backtracking":     words + `Table result = words.select($("w").repeat(60).regexpExtract("^(a|a?)+(?<!x)\\1b", 1));`,
		"a tiny slide":     timed + `Table result = timed.window(Slide.over(lit(90).days()).every(lit(1).millis()).on($("t")).as("w")).groupBy($("w")).select($("f0").count());`,
		"a cross of three": `Table n = tEnv.fromDataStream(env.fromSequence(1, 3000)); Table result = n.as("a").join(n.as("b")).join(n.as("c")).select($("a").count());`,
	} {
		t.Run(name, func(t *testing.T) {
			answer := Run(api.Request{Program: program, Release: "2.2", Detail: true, MaxRows: 10})
			if answer.Outcome != api.OverLimit || !strings.Contains(answer.Diagnostics[0].Message, "tableplay") {
				t.Errorf("got %.500s", summary(answer))
			}
		})
	}
}
