package assist_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/tool/assist"
)

const (
	javaOrders = `Table orders = tEnv.fromDataStream(env.fromElements(Tuple2.of("ann", 3)), $("user"), $("amount"));
tEnv.createTemporaryView("sales", orders);
`
	scalaOrders = `val orders = env.fromElements(("ann", 3)).toTable(tEnv, $"user", $"amount")
`
)

// build builds a statement after the orders, and returns the place of its "|".
func build(release, statement string) (built *job.Job, offset int) {
	request := api.Request{Release: release, Language: api.Java, Program: javaOrders + statement}
	if strings.HasPrefix(statement, "val ") {
		request.Language, request.Program = api.Scala, scalaOrders+statement
	}
	offset = strings.Index(request.Program, "|")
	request.Program = strings.Replace(request.Program, "|", "", 1)
	built = job.New(&request)
	built = program.Build(built)
	return built, offset
}

func TestCompletions(t *testing.T) {
	for _, test := range []struct{ release, statement, offered, withheld string }{
		{"2.2", `Table t = orders.select($("|"));`, "user amount", "sum"},
		{"2.2", `Table t = orders.select($("am|`, "user amount", "sum"},
		{"2.2", `Table t = orders.select($("user"), |);`, "amount concat lit", "sum"},
		{"2.2", `Table t = orders.select($("user")).where($("|"));`, "user", "amount"},
		{"2.2", `Table t = orders.select($("user").|);`, "upperCase max as", "sum abs seconds"},
		{"2.2", `Table t = orders.select($("user").charLength().ab|`, "abs sum", "upperCase"},
		{"2.2", `Table t = orders.groupBy($("user")).select($("user"), $("amount").|);`, "sum avg", "upperCase"},
		{"2.2", `Table t = orders.select(concat($("user"), $("amount").|));`, "cast abs", "upperCase"},
		{"2.2", `Table t = orders.|`, "select groupBy limit", "sum"},
		{"1.11", `Table t = orders.|`, "select fetch", "limit"},
		{"2.2", "Table t = orders.groupBy($(\"user\"))\n    .|", "select aggregate", "where"},
		{"2.2", `Table t = orders.window(Tumble.over(lit(1).days()).|);`, "on", "as"},
		{"2.2", `Table t = tEnv.|`, "fromDataStream sqlQuery", "create"},
		{"2.2", `Table t = orders.select($("user").cast(DataTypes.|));`, "STRING INT", "select"},
		{"2.2", `Table t = tEnv.from("|");`, "sales", "user"},
		{"2.2", `Table t = orders.select(call("|"));`, "upper sum", "user"},
		{"2.2", `Table t = tEnv.fromDataStream(env.fromElements(Tuple2.of(1, 2)), $("|"));`, "f0 f1", "user"},
		{"1.11", `Table t = orders.select("user, |");`, "user amount concat", "isEqual"},
		{"1.11", `Table t = orders.select("user.|");`, "upper count", "sum"},
		{"1.11", `Table t = orders.where("amount.abs.| > 1");`, "sqrt", "upper"},
		{"1.11", `Table t = orders.select("amount.cast(|)");`, "LONG", "amount"},
		{"1.11", `Table t = orders.where("user = 'a|'");`, "", "user"},
		{"2.2", `Table t = tEnv.sqlQuery("SELECT | FROM sales");`, "user amount UPPER SUM", "sales"},
		{"2.2", `Table t = tEnv.sqlQuery("SELECT s.| FROM sales AS s");`, "amount", "UPPER"},
		{"2.2", `Table t = tEnv.sqlQuery("SELECT amount FROM |");`, "sales", "amount"},
		{"2.2", `Table t = orders.select(callSql("1 + |"));`, "amount ABS", "sales"},
		{"2.2", `// orders.|`, "", "select"},
		{"1.20", `val t = orders.select($"|")`, "user amount", "sum"},
		{"1.20", `val t = orders.select('us|)`, "user amount", "sum"},
		{"1.20", `val t = orders.select('user.|)`, "upperCase", "sum"},
		{"1.20", `val t = orders.select($"amount".|)`, "sum", "upperCase"},
	} {
		var labels []string
		for _, completion := range assist.At(build(test.release, test.statement)).Completions {
			labels = append(labels, completion.Label)
		}
		for label := range strings.FieldsSeq(test.offered) {
			if !slices.Contains(labels, label) {
				t.Errorf("%s: %s is not among the %d offered", test.statement, label, len(labels))
			}
		}
		for label := range strings.FieldsSeq(test.withheld) {
			if slices.Contains(labels, label) {
				t.Errorf("%s: %s is offered", test.statement, label)
			}
		}
	}
}

func TestHover(t *testing.T) {
	for _, test := range []struct {
		release, statement, title, typ string
		help                           bool
	}{
		{"2.2", `Table t = orders.select($("us|er"));`, "user", "STRING", false},
		{"2.2", `Table t = orders.select($("user").char|Length().plus(1L));`, "charLength", "INT", true},
		{"2.2", `Table t = orders.groupBy($("user")).select($("amount").s|um().as("n"));`, "sum", "INT", true},
		{"2.2", `Table t = orders.groupBy($("user")).select($("amo|unt").sum());`, "amount", "INT", false},
		{"2.2", `Table t = ord|ers.select($("user"));`, "orders", "(user STRING, amount INT)", false},
		{"2.2", `Table t = orders.s|elect($("user"));`, "select(Expression...)", "(user STRING)", true},
		{"1.11", `Table t = orders.select("amount.a|vg + 0.5 as m");`, "avg", "INT", true},
		{"2.2", `Table t = tEnv.sqlQuery("SELECT A|BS(amount) FROM sales");`, "ABS", "INT", true},
	} {
		hover := assist.At(build(test.release, test.statement)).Hover
		if hover == nil || hover.Title != test.title || hover.Type != test.typ || (hover.Help != "") != test.help {
			t.Errorf("%s: got %+v, want %s: %s", test.statement, hover, test.title, test.typ)
		}
	}
}

func TestSignature(t *testing.T) {
	for _, test := range []struct{ release, statement, want string }{
		{"2.2", `Table t = orders.select($("user").substring(1, |`, "substring[from length] 1"},
		{"2.2", `Table t = orders.join(|);`, "join[Table Expression] 0"},
		{"2.2", `Table t = orders.select($("user"), lit("a,b"), |);`, "select[Expression...] 0"},
		{"1.11", `Table t = orders.select("user.substring(1, |");`, "substring[from length] 1"},
		{"2.2", `Table t = tEnv.sqlQuery("SELECT SUBSTRING('a,b', |) FROM sales");`, "SUBSTRING[s from length] 1"},
	} {
		signature := assist.At(build(test.release, test.statement)).Signature
		if signature == nil {
			t.Errorf("%s: no signature", test.statement)
		} else if got := fmt.Sprint(signature.Name, signature.Parameters, " ", signature.Active); got != test.want {
			t.Errorf("%s: got %s, want %s", test.statement, got, test.want)
		}
	}
}

func treeText(tree api.ExpressionTree) string {
	text := tree.Label + ":" + tree.Type
	for _, child := range tree.Children {
		text += " (" + treeText(child) + ")"
	}
	return text
}

func TestTreeShowsAggregatesInPlace(t *testing.T) {
	tree := assist.At(build("2.2", `Table t = orders.groupBy($("user")).select($("amo|unt").sum().times(0.5).as("half"));`)).Tree
	const want = "as half:DOUBLE (times:DOUBLE (sum:INT (amount:INT)) (0.5:DOUBLE NOT NULL))"
	if tree == nil || treeText(*tree) != want {
		t.Errorf("got %+v, want %s", tree, want)
	}
}

func TestHighlights(t *testing.T) {
	for statement, want := range map[string]string{
		`Table t = orders.select("amount.abs + 1.5 as n, 'x");`:          "amount:column abs:function +:operator 1.5:number as:keyword n:column 'x:string",
		`Table t = tEnv.sqlQuery("SELECT ABS(amount) " + "FROM sales");`: "SELECT:keyword ABS:function amount:column FROM:keyword sales:column",
	} {
		built, _ := build("1.11", statement)
		var got []string
		for _, highlight := range assist.Highlights(built) {
			if code := built.Code(highlight.Range); code != "(" && code != ")" {
				got = append(got, code+":"+highlight.Kind)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", statement, got, want)
		}
	}
}

// An editor asks while the text is being typed, so every prefix must give ranges within it.
func TestEveryPrefixHasAnAnswer(t *testing.T) {
	for _, statement := range []string{
		`Table t = orders.where("user = 'é' && amount.abs > 1").select($("user").as("u")); /* ) */ char c = '"';`,
		`val t = tEnv.sqlQuery("""SELECT (s.user) FROM sales s""").select('user.trim(), 1.days)`,
	} {
		for i := range statement {
			built, offset := build("1.11", statement[:i]+"|")
			if answer := assist.At(built, offset); !answer.Replace.Contains(offset) || answer.Replace.End > len(built.Text) {
				t.Errorf("%q: replaces %v", statement[:i], answer.Replace)
			}
		}
	}
}

// Flink names both sums EXPR$0, so the second seems to stand for itself.
func TestAggregateOfAnUnnamedAggregate(t *testing.T) {
	answer := assist.At(build("2.2", `Table t = orders.select($("amount").sum()).select($("EX|PR$0").sum());`))
	if answer.Hover == nil || answer.Hover.Title != "EXPR$0" || len(answer.Tree.Children) != 1 {
		t.Errorf("got %+v in %+v", answer.Hover, answer.Tree)
	}
}
