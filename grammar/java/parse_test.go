package java_test

import (
	"strings"
	"testing"

	"tableplay/grammar/internal/treetest"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

var trees = []struct{ text, want string }{
	{`x = a + b * c - d >> 2 >= e;`,
		`Assign(x ((((a + (b * c)) - d) >> 2) >= e))`},
	{`x >>>= a ? b : c ? d : e;`,
		`Assign(>>> x Conditional(a b Conditional(c d e)))`},
	{`Map<String, List<int[]>> m = new HashMap<>(), n[];`,
		`Var(Map<String, List<int[]>> m New(HashMap<>)), Var(Map<String, List<int[]>>[] n)`},
	{`f(a < b, c > d);`,
		`Call(f [(a < b), (c > d)])`},
	{`x = (int) -a + (b) - c + (T<U>) d.e;`,
		`Assign(x (((Cast(int Unary(- a)) + Paren(b)) - c) + Cast(T<U> Select(d e))))`},
	{`f((Assigner<C> & Serializable) (e, t) -> e.ts, x -> { return; });`,
		`Call(f [Cast(Assigner<C> Lambda([Param(e), Param(t)] Select(e ts))), Lambda([Param(x)] Block([Return()]))])`},
	{`f(int[]::new, List<String>::size, a.b::c, Row[].class);`,
		`Call(f [MethodRef(int[] new), MethodRef(List<String> size), MethodRef(Select(a b) c), ClassLiteral(Row[])])`},
	{`WatermarkStrategy.<C>of(-2147483648, 0xFFFFFFFF, 1_0L, 1.f, .5e1, 'a', "\u00e9\101\n");`,
		`Call(WatermarkStrategy of [C] [-2147483648, -1, 10:int64, 1:float32, 5:float64, 97:jvm.Char, "éA\n"])`},
	{`if (a) b(); else if (c) { d(); } else do e(); while (f); g();`,
		`If(a Call(b) If(c Block([Call(d)]) While(f Call(e) DoFirst))), Call(g)`},
	{`l: for (int i = 0; i < n; i++) for (var x : xs) continue l;`,
		`Labeled(l Loop([Var(int i 0)] (i < n) [Unary(++ i Postfix)] ForEach(Param(x) xs Jump(Continue l))))`},
	{`try (A a = b(); c) { } catch (final D | E e) { throw e; } finally { }`,
		`Try([Var(A a Call(b)), c] Block() [Case([BindPattern(e D), BindPattern(e E)] [Throw(e)])] Block())`},
	{`x = switch (a) { case 1, 2 -> b; case P(var c, _) when c > 0 -> { yield c; } default -> throw e; };`,
		`Assign(x Switch(a [Case([ValuePattern(1), ValuePattern(2)] [b]), Case([ExtractPattern(P [BindPattern(c), WildcardPattern()])] (c > 0) [Block([Yield(c)])]), Case([WildcardPattern()] [Throw(e)])]))`},
	{`switch (a) { case B: c(); break; default: }`,
		`Switch(a [Case([ValuePattern(B)] [Call(c), Jump()] FallsThrough), Case([WildcardPattern()] FallsThrough)])`},
	{`x = a instanceof B<?> b && !c;`,
		`Assign(x (InstanceOf(a BindPattern(b B<?>)) && Unary(! c)))`},
	{`x = new int[2][]; int[] y = {1, 2,};`,
		`Assign(x NewArray(int[][] [2])), Var(int[] y NewArray([1, 2]))`},
	{`@A(b = {1}) public sealed class C<T extends D> extends E implements F permits G { static { } C() { } }`,
		`Class(([public, sealed] [Annotation(A [NamedArg(b NewArray([1]))])]) class C [T] E [F] [Initializer(Static Block()), Method(C Constructor Block())])`},
	{`record R(int a, String... b) { R { } } enum E { A(1) { }, B; int f; }`,
		`Class(record R [Param(a int), Param(b String[] Variadic)] [Method(R Constructor Compact Block())]), Class(enum E [EnumConstant(A [1] Class(class)), EnumConstant(B)] [Var(int f)])`},
	{`f(new M<A, B>() { @Override public <T> B map(A a) throws E { return null; } });`,
		`Call(f [New(M<A, B> Class(class M<A, B> [Method(([public] [Annotation(Override)]) map [T] [Param(a A)] B Block([Return(<nil>:<nil>)]))]))])`},
	{"s = \"\"\"\n    a \\\n      b\n    \"\"\";",
		`Assign(s "a   b\n")`},
}

func TestTrees(t *testing.T) {
	for _, c := range trees {
		file := java.Parse(c.text, 100)
		if got := treetest.Sketch(file.Body); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
		treetest.CheckRanges(t, file)
	}
}

func TestAnErrorSpoilsOnlyItsStatement(t *testing.T) {
	for _, c := range []struct{ broken, marked, expected, repaired string }{
		{`Table t = a.b()`, `)`, `";"`, `Table t = a.b();`},
		{`Table t = a.b($("c");`, `(`, `")"`, `Table t = a.b($("c"));`},
		{`Table t = a.b($("c";`, `(`, `")"`, `Table t = a.b($("c"));`},
		{`Table t = a.b(c d);`, `d`, `"," or ")"`, `Table t = a.b(c, d);`},
		{`Table t = a.b(c));`, `)`, `an opening bracket before it`, `Table t = a.b(c);`},
		{`Table t = a.b("c);`, `"c);`, `a closing "`, `Table t = a.b("c");`},
		{`Table t = a.b('cd');`, `'cd'`, `one character between single quotes`, `Table t = a.b("cd");`},
		{`Table t = a.b(“c”);`, `“`, `"\""`, `Table t = a.b("c");`},
		{`Table t = a.b(3000000000);`, `3000000000`, `a number that fits an int, or an L after it`, `Table t = a.b(3000000000L);`},
		{`Table t = a.b(c,);`, `)`, `an expression`, ``},
		{`Table t = a.;`, `;`, `a name`, ``},
		{`Table t = a.`, `.`, `a name`, ``},
		{`Table t = ;`, `;`, `an expression`, ``},
	} {
		text := "int before;\n" + c.broken + "\nTable after = t;\n"
		file := java.Parse(text, 0)
		if len(file.Body) != 3 || len(file.Errors) != 1 {
			t.Errorf("%s: got %s", c.broken, treetest.Sketch(file.Body))
			continue
		}
		bad := file.Body[1].(*jvm.Bad)
		if marked := bad.Err.Range.In(text); marked != c.marked || bad.Err.Expected != c.expected || bad.Declares.Name != "t" {
			t.Errorf("%s: marked %q, declares %q: %v", c.broken, marked, bad.Declares.Name, bad.Err)
		}
		if repaired, _ := source.Apply(text, bad.Err.Repair); c.repaired != "" && strings.Split(repaired, "\n")[1] != c.repaired {
			t.Errorf("%s: repaired to %s", c.broken, repaired)
		}
	}
}

func TestStringsKnowWhereTheyWereWritten(t *testing.T) {
	text := `s = "a\"b\u0041 name";`
	value := java.Parse(text, 0).Body[0].(*jvm.ExprStmt).X.(*jvm.Assign).Value.(*jvm.String).Value
	start := strings.Index(value.Text, "name")
	if got := value.Locate(source.Range{Start: start, End: start + 4}).In(text); got != "name" {
		t.Errorf("located %q", got)
	}
}

func TestDeepTextIsRefused(t *testing.T) {
	for _, unit := range []string{"(", "{", "a<", "if (a) ", "- ", "a.", "a + ", "a -> ", "l: ", "A<B>.", "? extends "} {
		file := java.Parse("x = "+strings.Repeat(unit, 5000)+"a;", 0)
		if len(file.Errors) == 0 || !file.Errors[0].TooDeep {
			t.Errorf("%q: got %v", unit, file.Errors)
		}
	}
}

func TestManyDimensionsAreRefused(t *testing.T) {
	dims := strings.Repeat("[]", 5000)
	for _, text := range []string{"int" + dims + " a;", "int a" + dims + ";"} {
		if file := java.Parse(text, 0); len(file.Errors) == 0 || !file.Errors[0].TooDeep {
			t.Errorf("%.20s: got %v", text, file.Errors)
		}
	}
}

func TestNestedRecoveryEnds(t *testing.T) {
	text := strings.Repeat("int x =\nf(() -> { ", 30) + strings.Repeat("}) + 1x;", 30)
	if file := java.Parse(text, 0); len(file.Errors) == 0 {
		t.Error("no error")
	}
}

func TestASpoiltElseIsNotTriedWithoutEnd(t *testing.T) {
	for _, unit := range []string{"if (a) x(); else if (a) do ", "if (a) if (a) x(); else "} {
		if file := java.Parse(strings.Repeat(unit, 30), 0); len(file.Errors) == 0 {
			t.Errorf("%q: no error", unit)
		}
	}
}

func TestAnErrorAtTheEndOfALongListIsPlaced(t *testing.T) {
	text := "f(" + strings.Repeat("a, ", 6000) + "b c);"
	if file := java.Parse(text, 0); len(file.Errors) != 1 || file.Errors[0].Range.In(text) != "c" {
		t.Errorf("got %v", file.Errors)
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range trees {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) { treetest.CheckRanges(t, java.Parse(text, 7)) })
}
