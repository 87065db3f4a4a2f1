package scala_test

import (
	"strings"
	"testing"

	"tableplay/grammar/internal/treetest"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
)

var trees = []struct{ text, want string }{
	{`t.select($"a" + 1 as "b", 'c.rowtime, '*, 'd', -5.abs, 10.seconds)`,
		`Call(t select [((Interpolated($ ["a"]) + 1) as "b"), Select(Symbol(c) rowtime), Symbol(*), 100:jvm.Char, Select(-5 abs), Select(10 seconds)])`},
	{`'a === 1 && !'b || 'c !== 2 :: x :: Nil`,
		`((((Symbol(a) === 1) && Unary(! Symbol(b))) || Symbol(c)) !== (2 :: (x :: Nil)))`},
	{`Tumble over 10.minutes on 'ts as 'w`,
		`(((Tumble over Select(10 minutes)) on Symbol(ts)) as Symbol(w))`},
	{"val a = b +\n  c\nd\n  .e\nf\n-g",
		`Var(([val]) a (b + c)), Select(d e), f, Unary(- g)`},
	{"if (a)\n  b\nelse if (c) d; else e\ndo f\nwhile (g)\nh",
		`If(a b If(c d e)), While(g f DoFirst), h`},
	{`xs.map(_.a + f(_)).filter { x: Int => val y = x; y > 0 }.map { case (a, _) if a => 1; case B | 2 => }`,
		`Call(Call(Call(xs map [Lambda([Param(_$1), Param(_$2)] (Select(_$1 a) + Call(f [_$2])) Placeholders)]) filter [Lambda([Param(x Int)] Block([Var(([val]) y x), (y > 0)]))]) map [CaseLambda([Case([ExtractPattern([BindPattern(a), WildcardPattern()])] a [1]), Case([ValuePattern(B), ValuePattern(2)])])])`},
	{`val (a, b) = c; var d, e: Option[(Int, A => B)] = _; val h :: t = f(g = 1, i: _*)(j)`,
		`Var(([val]) ExtractPattern([BindPattern(a), BindPattern(b)]) c), Var(([var]) Option<Tuple2<Int, Function1<A, B>>> d), Var(([var]) Option<Tuple2<Int, Function1<A, B>>> e), Var(([val]) ExtractPattern(:: [BindPattern(h), BindPattern(t)]) Apply(Call(f [NamedArg(g 1), Spread(i)]) [j]))`},
	{"@A(1)\nprivate case class C[+T <: U](a: Int = 1, var b: T*)(implicit c: D) extends E(a) with F { self =>\n def g: T\n def h(i: I)\n { j } }",
		`Class(([private, case] [Annotation(A [1])]) class C [T] [Param(a Int 1), Param(([var]) b T Variadic), Param(([implicit]) c D)] E [a] [F] [Method(g T), Method(h [Param(i I)] [1] Unit Block([j]))])`},
	{`new A[B](c) { override def d(): E = f }.g[H].i(classOf[J], k[L])`,
		`Call(Select(New(A<B> [c] Class(class A<B> [Method(([override]) d E Block([f]))])) g [H]) i [ClassLiteral(J), Call(k [L])])`},
	{"for { a <- b if c\n d = e } yield f",
		`For([ForClause(BindPattern(a) b), ForClause(c), ForClause(BindPattern(d) Defines e)] Yield f)`},
	{`try a catch { case e: B => throw e } finally c += 1`,
		`Try(Block([a]) [Case([BindPattern(e B)] [Throw(e)])] Block([Assign(+ c 1)]))`},
	{`x match { case y @ C(1, _*) => s"a$b\n${c + 1}$$" }`,
		`Switch(x [Case([BindPattern(y ExtractPattern(C [ValuePattern(1), WildcardPattern(Rest)]))] [Interpolated(s ["a", "\n", "$"] [b, (c + 1)])])])`},
	{"type P = (Int, Long)\nval `a b`: P = \"\"\"\\d\"\"\"\" /* a /* b */ c */",
		`Var(([val]) Tuple2<Int, Long> a b "\\d\"")`},
}

func TestTrees(t *testing.T) {
	for _, c := range trees {
		file := scala.Parse(c.text, 100)
		if got := treetest.Sketch(file.Body); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
		treetest.CheckRanges(t, file)
	}
}

func TestPackagesAndImports(t *testing.T) {
	file := scala.Parse("package a.b\npackage c\nimport d.e._, f.{G, H => I}\nobject O { import j.K }", 0)
	var got []string
	for _, i := range file.Imports {
		got = append(got, i.Path+map[bool]string{true: ".*"}[i.Wildcard]+i.Alias)
	}
	if file.Package != "a.b.c" || strings.Join(got, " ") != "d.e.* f.G f.HI j.K" {
		t.Errorf("package %s, imports %v", file.Package, got)
	}
}

func TestAnErrorSpoilsOnlyItsStatement(t *testing.T) {
	for _, c := range []struct{ broken, expected string }{
		{`val t = a.b($"c"`, `")"`},
		{`val t = a.b("c)`, `a closing "`},
		{`val t = a.`, `a name`},
		{`val t = a +`, `an expression`},
		{`val t =`, `an expression`},
		{`val t = a)`, `an opening bracket before it`},
	} {
		file := scala.Parse("val before = 1\n"+c.broken+"\nval after = t\n", 0)
		if len(file.Body) != 3 || len(file.Errors) != 1 {
			t.Errorf("%s: got %s", c.broken, treetest.Sketch(file.Body))
		} else if bad := file.Body[1].(*jvm.Bad); bad.Err.Expected != c.expected || bad.Declares.Name != "t" {
			t.Errorf("%s: declares %q: %v", c.broken, bad.Declares.Name, bad.Err)
		}
	}
}

func TestDeepTextIsRefused(t *testing.T) {
	for _, unit := range []string{"(", "{", "if (a) ", "a.", "a + ", "a => ", "a = ", "try ", "a :: "} {
		file := scala.Parse("val x = "+strings.Repeat(unit, 5000)+"a", 0)
		if len(file.Errors) == 0 || !file.Errors[0].TooDeep {
			t.Errorf("%q: got %v", unit, file.Errors)
		}
	}
}

func TestDoublingValuesAreRefused(t *testing.T) {
	file := scala.Parse(strings.Repeat("val a, b = { ", 60)+strings.Repeat("}", 60), 0)
	if len(file.Errors) == 0 || !file.Errors[0].TooDeep {
		t.Errorf("got %v", file.Errors)
	}
}

func TestASpoiltElseIsNotTriedWithoutEnd(t *testing.T) {
	for _, unit := range []string{"if (a) x else if (a) do ", "if (a) if (a) x else "} {
		if file := scala.Parse(strings.Repeat(unit, 30), 0); len(file.Errors) == 0 {
			t.Errorf("%q: no error", unit)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range trees {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) { treetest.CheckRanges(t, scala.Parse(text, 7)) })
}
