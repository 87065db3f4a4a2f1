package tablebind_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// fixtures are put before each program that names them.
var fixtures = []struct{ name, java, scala string }{
	{
		"orders",
		`Table orders = tEnv.fromDataStream(env.fromElements(Tuple3.of("ann", "tea", 3))).as("user", "product", "amount");`,
		`val orders = env.fromElements(("ann", "tea", 3)).toTable(tEnv, 'user, 'product, 'amount)`,
	},
	{name: "people", java: `Table people = tEnv.fromDataStream(env.fromElements(Tuple2.of("ann", 30))).as("name", "age");`},
	{name: "tapStream", java: `DataStream<Tuple2<String, Long>> tapStream = env.fromElements(Tuple2.of("north", 2000L)).assignTimestampsAndWatermarks(
	WatermarkStrategy.<Tuple2<String, Long>>forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.f1));`},
}

const (
	taps   = `tEnv.fromDataStream(tapStream, $("gate"), $("ts").rowtime())`
	tumble = `.window(Tumble.over(lit(5).seconds()).on($("ts")).as("w"))`
	counts = `.groupBy($("w")).select($("gate").count())`
)

// request makes a program of an expression, which is Scala if it starts with "scala ".
func request(release, expression string) api.Request {
	code, scala := strings.CutPrefix(expression, "scala ")
	r := api.Request{Release: release, Language: api.Java, Program: "Table result = " + code + ";"}
	if scala {
		r.Language, r.Program = api.Scala, "val result = "+code
	}
	for _, fixture := range fixtures {
		if setUp := map[bool]string{false: fixture.java, true: fixture.scala}[scala]; strings.Contains(code, fixture.name) {
			r.Program = setUp + "\n" + r.Program
		}
	}
	return r
}

// Each program raises its code, and its first fix runs and puts the wanted text in it.
func TestFirstFix(t *testing.T) {
	for _, test := range []struct{ release, program, code, want string }{
		{"2.2", `orders.select($("User"))`, "unknown-field", `select($("user"))`},
		{"1.11", `orders.select("usr, amount")`, "unknown-field", `select("user, amount")`},
		{"1.20", `scala orders.select('amont + 1)`, "unknown-field", `select('amount + 1)`},
		{"2.2", `orders.select($("user")).where($("amount").isGreater(1))`, "unknown-field", `select($("user"), $("amount"))`},
		{"2.2", `orders.select($("user").as("who")).select($("user"))`, "unknown-field", `select($("who"))`},
		{"2.2", `orders.select($("user, amount"))`, "unknown-field", `select($("user"), $("amount"))`},
		{"2.2", `people; people.as("who"); result = people.select($("who"))`, "discarded-table", `people = people.as("who")`},
		{"2.2", `tEnv.fromDataStream(tapStream, lit("gate"), lit("ms"))`, "not-a-field-reference", `$("gate"), $("ms")`},
		{"2.2", `tEnv.fromValues(Tuple2.of(1, "a"), new Tuple2<>(2, "b"))`, "literal-value", `(row(1, "a"), row(2, "b"))`},
		{"2.2", `tEnv.fromDataStream(tapStream, Schema.newBuilder().columnByExpression("p", $("p").proctime()).build())`,
			"not-time-attribute", `("p", "PROCTIME()")`},
		{"2.2", `tEnv.fromDataStream(tapStream, Schema.newBuilder().columnByExpression("ts", $("f1").rowtime()).build())`,
			"not-time-attribute", `columnByMetadata("ts"`},
		{"2.2", `tEnv.sqlQuery("SELECT TOP 3 * FROM " + orders + " o")`, "sql-syntax", `" o LIMIT 3"`},
		{"2.2", `tEnv.sqlQuery("SELECT amount::STRING FROM " + orders)`, "sql-syntax", `CAST(amount AS STRING)`},
		{"2.2", `orders.select($("o.amount"))`, "unknown-field", `select($("amount"))`},
		{"2.2", `orders.dropColumns($("amout"))`, "unknown-field", `dropColumns($("amount"))`},
		{"2.2", `tEnv.fromDataStream(env.fromElements("a")).select($("city"))`, "unknown-field", `.as("city").select`},
		{"2.2", `tEnv.fromDataStream(env.fromElements(Tuple2.of("a", 1))).groupBy($("word")).select($("word"), $("n").sum())`,
			"unknown-field", `.as("word", "n").groupBy`},
		{"1.11", `orders.groupBy("user").select("user, count(*)")`, "unknown-field", `count(1)`},
		{"1.11", `orders.where("user != null")`, "unknown-field", `where("user.isNotNull")`},
		{"1.11", `orders.where("product = tea")`, "unknown-field", `product = 'tea'`},
		{"1.11", `orders.select("amount.cast(BIGINT)")`, "unknown-field", `cast(LONG)`},
		{"1.11", `orders.select("CAST(amount AS VARCHAR)")`, "unknown-function", `amount.cast(STRING)`},
		{"1.11", `orders.where("amount.isGreater(1)")`, "unknown-function", `amount.greaterThan(1)`},
		{"2.2", `tEnv.fromDataStream(tapStream).select($("rowtime"))`, "unknown-field", `"SOURCE_WATERMARK()"`},
		{"1.11", `tEnv.fromDataStream(tapStream, "gate")` + tumble + counts, "unknown-field", `"gate, ts.rowtime"`},
		{"2.2", `tEnv.fromDataStream(env.fromElements(Tuple2.of("a", 1L)), $("gate"), $("ts"))` + tumble + counts,
			"not-time-attribute", `withTimestampAssigner`},
		{"2.2", `orders.select($("amt"))`, "unknown-field", `$("amount")`},
		{"2.2", `orders.select($("amount").plus(1).as("next"), $("next").times(2))`, "unknown-field",
			`$("amount").plus(1).times(2)`},
		{"2.2", `orders.groupBy($("user")).select($("amount").sum().as("total")).where($("amount").sum().isGreater(1))`,
			"unknown-field", `where($("total").isGreater(1))`},
		{"2.2", `tEnv.fromDataStream(tapStream, Schema.newBuilder().column("f0", "STRING").build()).select($("f1"))`,
			"unknown-field", `.column("f1", "BIGINT NOT NULL")`},
		{"2.2", `tEnv.fromDataStream(tapStream).select($("f0").as("gate"), toTimestampLtz($("f1"), 3).as("ts"))` + tumble + counts,
			"not-time-attribute", `$("f1_time").as("ts")`},
		{"2.2", `orders.groupBy($("user").upperCase().as("user")).select($("user"))`, "lost-group-key",
			`select($("user_key").as("user"))`},
		{"2.2", `orders.select($("user")).minus(people.select($("name")))`, "batch-only", `.isFalse()).distinct()`},
		{"2.2", `orders.where($("user").equals("ann"))`, "plain-value", `isEqual("ann")`},
		{"2.2", `orders.select("user", "amount")`, "plain-value", `select($("user"), $("amount"))`},
		{"2.2", `orders.select(lit(new Integer[] {1, 2}))`, "literal-value", `select(array(1, 2))`},
		{"2.2", `orders.select($("*").count())`, "aggregate-star", `lit(1).count()`},
		{"2.2", `orders.select($("user"), $("amount").sum())`, "not-grouped", `orders.groupBy($("user")).select`},
		{"1.11", `orders.groupBy("user").select("user, product, amount.sum")`, "not-grouped", `groupBy("user, product")`},
		{"2.2", `orders.groupBy($("amount").mod(2)).select($("amount").mod(2))`, "not-grouped",
			`.as("amount_key")).select($("amount_key"))`},
		{"2.2", `orders.select(call("uper", $("user")))`, "unknown-function", `call("upper"`},
		{"1.11", `orders.select("user.toUpperCase()")`, "unknown-function", `user.upper`},
		{"1.11", `orders.select("o.amount")`, "unknown-function", `select("amount")`},
		{"2.2", `orders.select($("amount").gt(1))`, "no-such-method", `isGreater(1)`},
		{"2.2", `orders.select($("user"), $("product").as("user"))`, "duplicate-column", `as("user2")`},
		{"2.2", `orders.addColumns($("amount").plus(1).as("amount"))`, "duplicate-column", `addOrReplaceColumns`},
		{"2.2", `orders.where($("amount"))`, "condition-type", `$("amount").isNotEqual(0)`},
		{"1.20", `scala orders.where("amount > 1")`, "condition-type", `where($"amount" > 1)`},
		{"2.2", `orders.select($("user").distinct().count())`, "misplaced-aggregate", `count().distinct()`},
		{"2.2", `orders.groupBy($("user")).select($("user").sum())`, "aggregate-argument", `$("amount").sum()`},
		{"2.2", `orders.join(people.as("user")).where($("user").isEqual($("user")))`, "join-names", `isEqual($("right_user"))`},
		{"2.2", `orders.join(people, $("amount").isLess($("age")))`, "join-condition", `join(people).where($("amount")`},
		{"2.2", `orders.join(people, $("user").isEqual("name"))`, "string-not-reference", `isEqual($("name"))`},
		{"2.2", `orders.union(orders)`, "batch-only", `unionAll(orders).distinct()`},
		{"2.2", `people.unionAll(orders)`, "union-columns", `orders.select($("user"), $("amount"))`},
		{"2.2", `orders.where($("user").in(people))`, "in-table", `people.select($("name"))`},
		{"2.2", `orders.orderBy($("amount")).fetch(3).offset(1)`, "row-limit", `offset(1).fetch(3)`},
		{"2.2", `orders.select("user, amount + 1 as n")`, "string-expression-removed", `$("amount").plus(1).as("n")`},
		{"2.2", `orders.select(lit(1, DataTypes.INT()))`, "literal-value", `INT().notNull()`},
		{"2.2", `orders.select($("amount").days())`, "literal-value", `lit(1).days().times($("amount"))`},
		{"2.2", taps + tumble + `.groupBy($("gate")).select($("gate"))`, "group-window", `groupBy($("gate"), $("w"))`},
		{"2.2", taps + tumble + `.groupBy($("w")).select($("ts"))`, "not-grouped", `select($("w").end())`},
		{"2.2", taps + tumble + `.groupBy($("w")).select($("w"))`, "window-property", `select($("w").start())`},
		{"2.2", taps + `.window(Tumble.over(lit(5)).on($("ts")).as("w"))` + counts, "window-size", `lit(5).seconds()`},
		{"2.2", `tEnv.fromDataStream(tapStream, $("gate"), $("ts"))` + tumble + counts, "not-time-attribute", `$("ts").rowtime())`},
		{"1.11", `tEnv.fromDataStream(tapStream, "gate, ts")` + tumble + counts, "not-time-attribute", `"gate, ts.rowtime"`},
		{"2.2", `tEnv.fromDataStream(tapStream).as("gate", "ts")` + tumble + counts, "not-time-attribute", `.watermark("ts_time"`},
		{"2.2", taps + `.select($("gate"), $("ts").cast(DataTypes.TIMESTAMP(3)).as("ts"))` + tumble + counts,
			"not-time-attribute", `select($("gate"), $("ts").as("ts"))`},
		{"2.2", taps + tumble + `.groupBy($("w"), $("gate")).select($("gate"), $("w").end().as("ts"))` + tumble + counts,
			"not-time-attribute", `$("w").rowtime().as("ts")`},
		{"2.2", taps + `.window(Over.orderBy($("ts")).as("w")).select($("gate").count().over("w"))`, "over-call", `over($("w"))`},
		{"2.2", taps + `.window(Over.orderBy($("ts")).as("w")).select($("gate").count())`, "misplaced-aggregate",
			`count().over($("w"))`},

		{"2.2", `orders.select(row("user"))`, "string-not-reference", `select($("user"))`},
		{"2.2", `orders.select(concat("user", "!"))`, "string-not-reference", `concat($("user"), "!")`},
		{"1.20", `scala orders.groupBy("user").select('amount.sum)`, "string-not-reference", `groupBy($"user")`},
		{"1.20", `scala orders.where('user == "ann")`, "scala-equality", `'user === "ann"`},
		{"2.2", `orders.select($("amount").dividedBy(2))`, "integer-division", `cast(DataTypes.DOUBLE()).dividedBy`},
		{"1.11", `orders.select("(amount + 1) / 2")`, "integer-division", `.cast(DOUBLE)`},
		{"1.20", `scala orders.select('amount.avg)`, "integer-average", `'amount.cast(DataTypes.DOUBLE()).avg`},
		{"1.11", `orders.where("amount > 1 || user = 'a' && amount < 9")`, "mixed-and-or", `|| (user = 'a' && amount < 9)`},
		{"2.2", `people.as("a, b")`, "alias-with-comma", `as("a", "b")`},
		{"2.2", `people.as("age", "name")`, "alias-swaps-values", `select($("age"), $("name"))`},
		{"2.2", `orders.unionAll(orders.select($("product"), $("user"), $("amount")))`, "union-by-position",
			`.select($("user"), $("product")`},
		{"2.2", `people.leftOuterJoin(orders.select($("user"))).where($("user").isEqual($("name")))`, "outer-join-filtered",
			`), $("user").isEqual`},
	} {
		original := request(test.release, test.program)
		diagnostics := core.Run(original).Diagnostics
		i := slices.IndexFunc(diagnostics, func(d api.Diagnostic) bool { return d.Code == test.code })
		if i < 0 || len(diagnostics[i].Fixes) == 0 || !diagnostics[i].Fixes[0].Runs {
			t.Errorf("%s\nhas no %s with a fix that runs: %+v", test.program, test.code, diagnostics)
		} else if fixed, _ := core.Apply(original, diagnostics[i].Fixes[0]); !strings.Contains(fixed.Program, test.want) {
			t.Errorf("%s\nwas not fixed to %s:\n%s", test.program, test.want, fixed.Program)
		}
	}
}

func TestCorrectProgramsGetNoWarning(t *testing.T) {
	for _, test := range []struct{ release, program string }{
		{"2.2", `orders.where($("product").isNotEqual("user")).select(lit("user"), concat("user", $("user")))`},
		{"2.2", `orders.select(map("user", $("user")), $("amount").dividedBy(2.0))`},
		{"2.2", `people.as("name", "years")`},
		{"2.2", `people.unionAll(orders.select($("user"), $("amount")))`},
		{"1.11", `orders.where("(amount > 1 || user = 'a') && amount < 9")`},
		{"1.11", `orders.where("amount < 9 && amount > 1 || user = 'a'")`},
		{"2.2", taps + tumble + counts},
	} {
		r := request(test.release, test.program)
		r.SkipFixes = true
		if answer := core.Run(r); answer.Outcome != api.Ran || len(answer.Diagnostics) > 0 {
			t.Errorf("%s\n%s: %+v", test.program, answer.Outcome, answer.Diagnostics)
		}
	}
}
