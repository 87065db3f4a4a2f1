package exprtext

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/release"
	"tableplay/core/types"
)

// generator makes random trees. With later set, they use what only the DSL of later releases can say.
type generator struct {
	*rand.Rand
	later bool
}

func pick[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) name() string {
	if g.later && g.IntN(4) == 0 {
		return pick(g, "unit price", `a"b\`, "true", "😀")
	}
	return pick(g, "a", "price", "$f0", "价格", "as", "to", "over", "null", "p", "*", "rowtime", "HOUR")
}

func (g generator) ref() *expr.Node { return &expr.Node{Kind: expr.Ref, Name: g.name()} }

func (g generator) dataType(depth int) *types.Type {
	switch choice := g.IntN(8); {
	case choice == 0 && depth > 0:
		return types.ArrayOf(g.dataType(depth - 1))
	case choice == 1 && depth > 0:
		return types.MapOf(g.dataType(depth-1), g.dataType(depth-1))
	case choice == 2:
		return pick(g, types.Bytes(), types.ArrayOf(types.Of(types.Integer).WithNotNull(true)))
	}
	const words = "BYTE SHORT INT LONG FLOAT DOUBLE BOOLEAN STRING SQL_DATE SQL_TIME SQL_TIMESTAMP INTERVAL_MONTHS INTERVAL_MILLIS"
	return namedType(pick(g, strings.Fields(words)...))
}

func (g generator) leaf() *expr.Node {
	return pick(g, g.ref(), g.ref(), g.ref(), boolLiteral(g.IntN(2) == 0),
		Text(pick(g, "", "it's", `"q" \ $x`, "北京\n")),
		literal(value.Int(pick[int64](g, 0, 9, -5, -2147483648)), types.Of(types.Integer)),
		literal(value.Int(pick[int64](g, 1, -7, 1700000000000)), types.Of(types.BigInt)),
		literal(value.Float(pick(g, 2.0, -0.5, 1e21, 1e-7)), types.Of(types.Double)),
		literal(value.Float(pick(g, 1.5, -3)), types.Of(types.Float)),
		decimalLiteral(apd.New(pick[int64](g, 12500, 7000), -g.Int32N(3))),
		intervalLiteral(pick[int64](g, 1, 90, -2), pick(g, "hour", "minutes", "millis", "years")),
		rowsLiteral(3),
		&expr.Node{Kind: expr.Literal, Type: g.dataType(1)})
}

func (g generator) trees(count, depth int) []*expr.Node {
	nodes := make([]*expr.Node, count)
	for i := range nodes {
		nodes[i] = g.tree(depth - 1)
	}
	return nodes
}

func (g generator) tree(depth int) *expr.Node {
	if depth <= 0 {
		return g.leaf()
	}
	one := func() *expr.Node { return g.tree(depth - 1 - g.IntN(2)) }
	unit := func(enum string) *expr.Node {
		return &expr.Node{Kind: expr.Symbol, Enum: enum, Name: pick(g, "DAY", "YEAR")}
	}
	return pick(g,
		func() *expr.Node { return newCall(pick(g, operators...).function, one(), one()) },
		func() *expr.Node { return newCall(pick(g, operators...).function, one(), one()) },
		func() *expr.Node { return newCall(pick(g, "not", "minusPrefix", "distinct", "asc", "flatten"), one()) },
		func() *expr.Node { return newCall("as", one(), Text(g.name())) },
		func() *expr.Node { return newCall("as", one(), Text(g.name()), Text(g.name())) },
		func() *expr.Node {
			return newCall("cast", one(), &expr.Node{Kind: expr.TypeLiteral, Type: g.dataType(2)})
		},
		func() *expr.Node { return newCall("ifThenElse", g.trees(3, depth)...) },
		func() *expr.Node { return newCall("log", g.trees(1+g.IntN(2), depth)...) },
		func() *expr.Node {
			return newCall("trim", boolLiteral(true), boolLiteral(g.IntN(2) == 0), one(), one())
		},
		func() *expr.Node { return newCall(pick(g, "extract", "floor", "ceil"), unit(timeIntervalUnit), one()) },
		func() *expr.Node { return newCall("timestampDiff", unit(timePointUnit), one(), one()) },
		func() *expr.Node { return newCall("get", one(), Text("f")) },
		func() *expr.Node { return newCall("over", one(), g.ref()) },
		func() *expr.Node { return newCall("withColumns", newCall("rangeTo", g.ref(), g.ref())) },
		func() *expr.Node { return newCall(pick(g, "unboundedRow", "currentRange")) },
		func() *expr.Node {
			return &expr.Node{Kind: expr.Lookup, Name: "myFunction", Args: g.trees(g.IntN(3), depth)}
		},
		func() *expr.Node { return g.declared(depth) },
		func() *expr.Node { return g.declared(depth) },
	)()
}

// declared calls any function of the DSL whose arguments are all expressions.
func (g generator) declared(depth int) *expr.Node {
	for {
		m := pick(g, surface.Methods(pick(g, methods, methods, statics))...)
		count := len(m.Params)
		if !m.Static {
			count++
		}
		call := newCall(functionOf(m.Name), make([]*expr.Node, count)...)
		isNew := g.later && !release.V1_11.Has(m.Releases) && release.Default.Has(m.Releases) && conversionType(m.Name) == nil
		plain := strings.Trim(strings.NewReplacer("InType", "", "Object", "").Replace(strings.Join(m.Params, "")), " ") == ""
		if plain && m.Name != "over" && m.Name != "not" && (isNew || builtIn(call) != "") {
			call.Args = g.trees(count, depth)
			return call
		}
	}
}

func TestPrintingThenParsingGivesTheSameTree(t *testing.T) {
	for seed := range uint64(1500) {
		g := generator{rand.New(rand.NewPCG(seed, 0)), seed%3 == 0}
		tree := g.tree(4)
		for _, syntax := range []expr.Syntax{expr.Java, expr.Scala, expr.String} {
			printer := Printer{Syntax: syntax, Release: release.Default}
			text := printer.Print(tree)
			if len(printer.Lacking) > 0 && syntax == expr.String && g.later {
				continue
			}
			parsed, err := Parse(text, syntax)
			if err != nil || len(parsed) != 1 || len(printer.Lacking) > 0 {
				t.Fatalf("seed %d: %s\nprinted %s\nlacking %d, error %v", seed, Notation(tree), text, len(printer.Lacking), err)
			}
			if got, want := Notation(parsed[0]), Notation(tree); got != want {
				t.Fatalf("seed %d: printed %s\n got %s\nwant %s", seed, text, got, want)
			}
		}
	}
}
