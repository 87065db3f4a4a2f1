package jdk

import (
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

// TestNatives calls each method as the interpreter would, and compares its result or its exception with Java's.
func TestNatives(t *testing.T) {
	m := &host.Machine{
		Job:     job.New(&api.Request{Release: release.Default.String()}),
		Library: host.NewLibrary(host.NewNatives(release.Default, false, Classes(false))),
	}
	type static string
	call := func(receiver host.Value, name string, args ...host.Value) host.Value {
		c := &host.Call{Machine: m, Name: name}
		for _, arg := range args {
			c.Args = append(c.Args, host.Arg{Value: arg})
		}
		var result host.Value
		var err error
		if class, ok := receiver.(static); ok {
			result, _, err = m.CallStatic(c, m.Library.Find(string(class)))
		} else {
			c.Receiver = receiver
			result, _, err = m.CallMethod(c)
		}
		if err != nil {
			return err.Error()
		}
		return result
	}
	decimal := func(text string) host.Value { return call(static("BigDecimal"), "new", text) }
	for want, got := range map[string]host.Value{
		"[a, , b]":   call("a,,b,,", "split", ","),
		"3":          call("a😀", "length"),
		"b-a":        call("a-b", "replaceAll", `(\w)-(\w)`, "$2-$1"),
		" 2.50|x":    call(static("String"), "format", "%5.2f|%s", 2.5, "x"),
		"2":          call(static("Math"), "floorMod", int32(-7), int32(3)),
		"3.30":       call(decimal("1.10"), "multiply", decimal("3")),
		"2024-02-29": call(call(static("LocalDate"), "parse", "2024-01-31"), "plusMonths", int64(1)),
		"90000":      call(call(static("Duration"), "ofSeconds", int64(90)), "toMillis"),
		"7":          call(call(static("JSON"), "parseObject", `{"n": "7"}`), "getInteger", "n"),
		`java.lang.NumberFormatException: For input string: "x"`:              call(static("Integer"), "parseInt", "x"),
		"java.lang.StringIndexOutOfBoundsException: begin 1, end 5, length 2": call("ab", "substring", int32(1), int32(5)),
		"java.lang.ArithmeticException: Rounding necessary":                   call(decimal("1.5"), "setScale", int32(0)),
	} {
		if host.DeepString(got) != want {
			t.Errorf("got %s, want %s", host.DeepString(got), want)
		}
	}
}
