package host

import (
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/release"
)

type box struct{ held Value }

func (box) JavaClass() string { return "org.example.Box" }

func boxMachine(scala bool) *Machine {
	which := func(name string) Func { return func(*Call) (Value, error) { return name, nil } }
	classes := []Class{
		{Name: StringClass},
		{Name: "org.example.Box", Complete: true, Imported: true, Declare: func(m *Members) {
			m.Method("put(long) Box", which("long"))
			m.Method("put(String) Box", which("String"))
			m.Method("put(String, int...) Box", func(c *Call) (Value, error) { return len(c.Args), nil })
			m.Method("nest(Box)", func(c *Call) (Value, error) { return c.Arg(0), nil })
			m.Method("open()", func(c *Call) (Value, error) { return c.Receiver, nil })
			m.Method("paint()", nil)
			m.Implicit("int", func(c *Call) (Value, error) { return box{c.Arg(0)}, nil })
		}},
	}
	return &Machine{Job: job.New(&api.Request{}), Library: NewLibrary(NewNatives(release.Default, scala, classes))}
}

func send(m *Machine, receiver Value, name string, values ...Value) (Value, error) {
	c := &Call{Machine: m, Receiver: receiver, Name: name}
	for _, v := range values {
		c.Args = append(c.Args, Arg{Value: v})
	}
	result, _, err := m.CallMethod(c)
	return result, err
}

func TestOverloads(t *testing.T) {
	ints := &Array{Elem: typeinfo.Ref{Name: "int"}, Items: []Value{int32(1), int32(2), int32(3)}}
	tests := []struct {
		name     string
		scala    bool
		receiver Value
		method   string
		args     []Value
		want     Value
	}{
		{"widens a number", false, box{}, "put", []Value{int32(1)}, "long"},
		{"prefers a fixed arity", false, box{}, "put", []Value{"a"}, "String"},
		{"spreads an array", false, box{}, "put", []Value{"a", ints}, 4},
		{"converts an argument", true, box{}, "nest", []Value{int32(7)}, box{int32(7)}},
		{"converts a receiver", true, int32(7), "open", nil, box{int32(7)}},
	}
	for _, test := range tests {
		if got, err := send(boxMachine(test.scala), test.receiver, test.method, test.args...); err != nil || got != test.want {
			t.Errorf("%s: got %v, %v; want %v", test.name, got, err, test.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	unknownBox := &Unknown{Type: typeinfo.Ref{Name: "org.example.Box"}, Failure: diag.Unsupported("x")}
	tests := []struct {
		receiver Value
		method   string
		args     []Value
		code     string
	}{
		{box{}, "opne", nil, "no-such-method"},
		{box{}, "nest", []Value{int32(7)}, "wrong-arguments"},
		{box{}, "paint", nil, "unsupported"},
		{unknownBox, "put", []Value{1.5}, "wrong-arguments"},
		{"text", "anything", nil, "unsupported"},
	}
	for _, test := range tests {
		_, err := send(boxMachine(false), test.receiver, test.method, test.args...)
		if failure := diag.AsFailure(err); failure == nil || failure.Text.Code() != test.code {
			t.Errorf("%s: got %v, want %s", test.method, err, test.code)
		}
	}
}

func TestUnknownArgumentBlocksTheCall(t *testing.T) {
	cause := diag.Unsupported("x")
	got, err := send(boxMachine(false), box{}, "put", &Unknown{Type: typeinfo.Ref{Name: StringClass}, Failure: cause})
	if unknown, ok := got.(*Unknown); err != nil || !ok || unknown.Failure != cause || unknown.Type.Name != "org.example.Box" {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestToString(t *testing.T) {
	fruit := &Map{Class: "java.util.HashMap", Order: HashOrder}
	for _, name := range []string{"pear", "fig", "apple"} {
		fruit.Put(name, int32(len(name)))
	}
	endless := &List{Class: ListClass}
	endless.Items = []Value{endless}
	tests := map[string]Value{
		"+I[a, null, [1]]":         &Row{Items: []Value{"a", nil, &Array{Items: []Value{int32(1)}}}},
		"a,1.0":                    &Row{Bare: true, Items: []Value{"a", 1.0}},
		"(true,Some(x))":           &Tuple{Items: []Value{true, &List{Class: OptionClass, Items: []Value{Char('x')}}}},
		"{apple=5, pear=4, fig=3}": fruit,
	}
	for want, v := range tests {
		if got := ToString(v); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	defer func() {
		if recover() == nil {
			t.Error("a list that holds itself was printed")
		}
	}()
	ToString(endless)
}
