package interp

import (
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/lang/jvm/jdk"
	"tableplay/core/release"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// bystander is an observer that supplies nothing.
type bystander struct{}

func (bystander) Assigned(_ host.Variable, v Value) Value      { return v }
func (bystander) Blocked(*host.Call, *host.Unknown)            {}
func (bystander) Supply(*host.Call)                            {}
func (bystander) Unassigned(Value, jvm.Node)                   {}
func (bystander) Foreign(string, *host.Call)                   {}
func (bystander) Undeclared(*jvm.Name, []string) (Value, bool) { return nil, false }
func (bystander) Unreadable(bad *jvm.Bad) *diag.Failure        { return diag.CompileError("%v", bad.Err) }

// load returns an interpreter with the JDK alone, and the one class of a program, whose last member is to be run.
func load(text string) (*Interpreter, *jvm.Class) {
	isScala, parse := strings.HasPrefix(text, "object"), java.Parse
	if isScala {
		parse = scala.Parse
	}
	in := New(&host.Machine{
		Job:     job.New(&api.Request{Program: text, Release: release.Default.String()}),
		Library: host.NewLibrary(host.NewNatives(release.Default, isScala, jdk.Classes(isScala))),
	}, bystander{})
	file := parse(text, 0)
	in.Load(file)
	class, _ := file.Body[0].(*jvm.Class)
	return in, class
}

// output returns what a program prints, and then its failures.
func output(text string) string {
	in, class := load(text)
	main, _ := class.Members[len(class.Members)-1].(*jvm.Method)
	if failure := diag.AsFailure(in.Start(class, main, nil, nil)); failure != nil {
		in.Job.Fail(failure)
	}
	var out strings.Builder
	for _, printed := range in.Job.Prints {
		out.WriteString(printed.Text)
	}
	for _, failure := range in.Job.Failures {
		out.WriteString(failure.Error())
	}
	return out.String()
}

func TestJava(t *testing.T) {
	const members = `class T { static void p(Object o) { System.out.print(o + " "); }
		static class A { int n = 1; int f() { return n; } } static class B extends A { int f() { return super.f() + 10; } }
		record P(int x, String y) {} enum E { UP, DOWN } class Inner {}`
	for body, want := range map[string]string{
		`p(7 / 2); p(-7 % 3); p(7 / 2.0); p(Integer.MAX_VALUE + 1); p('a' + 1); p(1 + 2 + "x" + 1);`: "3 -1 3.5 -2147483648 98 3x1 ",
		`o: for (int i = 0; i < 3; i++) for (int k = 0; ; k++) { if (k == i) continue o; p(i); }`:    "1 2 2 ",
		`A a = new B(); p(a.f()); p(new P(1, "b")); p(E.DOWN.ordinal());`:                            "11 P[x=1, y=b] 1 ",
		`switch (2) { case 2: p("two"); case 3: p("three"); break; default: p("other"); }`:           "two three ",
		`int k = 3; Function<Integer, Integer> f = n -> n * k; p(f.apply(2));`:                       "6 ",
		`try { p(1 / 0); } catch (RuntimeException e) { p(e.getMessage()); } finally { p("end"); }`:  "/ by zero end ",
		`throw new IllegalStateException("no");`:                                                     "java.lang.IllegalStateException: no",
		`int a = 1; int a = 2;`:                                                                      "variable a is already defined",
		`new Inner();`:                                                                               "non-static variable this cannot be referenced from a static context",
		`T t = new T(); t. /* new */ new Inner(); p("made");`:                                        "made ",
	} {
		if got := output(members + " static void main() { " + body + " } }"); got != want {
			t.Errorf("%s\n got %q\nwant %q", body, got, want)
		}
	}
}

func TestScala(t *testing.T) {
	for body, want := range map[string]string{
		`print(P(1, "b").copy(x = 2))`:                                             "P(2,b)",
		`print(P(1, "b") match { case P(0, _) => "zero"; case P(x, y) => y * 2 })`: "bb",
		`print((for (i <- 1 to 4 if i % 2 == 0) yield i * i).sum)`:                 "20",
		`val (a, b) = (1, 2); print(s"$a-${b + 1}")`:                               "1-3",
	} {
		if got := output("object T { case class P(x: Int, y: String); def main() = { " + body + " } }"); got != want {
			t.Errorf("%s\n got %q\nwant %q", body, got, want)
		}
	}
}

func TestSyntaxAt(t *testing.T) {
	const text = `class T { int get() { return a + 1; } }`
	in, _ := load(text)
	at := func(code string) jvm.Node {
		return in.SyntaxAt(source.Range{End: len(code)}.Shift(strings.Index(text, code)))
	}
	_, isMethod := at("get").(*jvm.Method)
	_, isSum := at("a + 1").(*jvm.Binary)
	if !isMethod || !isSum || at("a +") != nil {
		t.Errorf("got %T, %T and %T", at("get"), at("a + 1"), at("a +"))
	}
}
