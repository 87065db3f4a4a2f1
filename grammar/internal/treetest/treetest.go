// Package treetest prints and checks syntax trees, for the tests of the Java and Scala grammars.
package treetest

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Sketch prints statements on one line: each node as its kind, then its non-empty fields in parentheses.
func Sketch(stmts []jvm.Stmt) string { return strings.Trim(sketch(reflect.ValueOf(stmts)), "[]") }

func sketch(v reflect.Value) string {
	if v.IsZero() {
		return ""
	}
	switch n := v.Interface().(type) {
	case jvm.At, source.Range:
		return ""
	case jvm.Ident:
		return n.Name
	case *jvm.Name:
		return n.Name
	case *jvm.Literal:
		return strings.TrimSuffix(fmt.Sprintf("%v:%T", n.Value, n.Value), ":int32")
	case *jvm.String:
		return fmt.Sprintf("%q", n.Value.Text)
	case source.Mapped:
		return fmt.Sprintf("%q", n.Text)
	case *jvm.Type:
		return n.String()
	case *jvm.ExprStmt:
		return sketch(reflect.ValueOf(n.X))
	case *jvm.Binary:
		return "(" + sketch(reflect.ValueOf(n.Left)) + " " + n.Op.Name + " " + sketch(reflect.ValueOf(n.Right)) + ")"
	case *source.SyntaxError:
		return n.Error()
	}
	var parts []string
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		return sketch(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, sketch(v.Index(i)))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case reflect.Struct:
		for field, value := range v.Fields() {
			if value.Kind() == reflect.Bool && value.Bool() {
				parts = append(parts, field.Name)
			} else if text := sketch(value); text != "" && text != "[]" {
				parts = append(parts, text)
			}
		}
		return strings.TrimPrefix(v.Type().Name(), "Modifiers") + "(" + strings.Join(parts, " ") + ")"
	default:
		return fmt.Sprint(v)
	}
}

// CheckRanges fails unless every node and error lies within the text, and Errors lists exactly the Bad nodes.
func CheckRanges(t *testing.T, file *jvm.File) {
	t.Helper()
	within := func(r source.Range) bool {
		return file.Range.Start <= r.Start && r.Start <= r.End && r.End <= file.Range.End
	}
	bad := 0
	jvm.Walk(file, func(n jvm.Node) bool {
		if !within(n.Span()) {
			t.Errorf("%T at %v lies outside %v", n, n.Span(), file.Range)
		}
		if b, ok := n.(*jvm.Bad); ok {
			bad++
			if !b.Err.Range.IsZero() && !within(b.Err.Range) {
				t.Errorf("error %v at %v lies outside %v", b.Err, b.Err.Range, file.Range)
			}
		}
		return true
	})
	if bad != len(file.Errors) {
		t.Errorf("%d Bad nodes, but %d errors", bad, len(file.Errors))
	}
}
