package tableapi

import (
	"slices"
	"strings"

	"tableplay/grammar/jvm"
)

// annotationOf returns the simple name and the arguments of an annotation. One within another is a call in Java and a new in Scala.
func annotationOf(node jvm.Node) (name string, args []jvm.Expr) {
	switch x := node.(type) {
	case *jvm.Annotation:
		name, args = x.Name, x.Args
	case *jvm.New:
		name, args = x.Type.Name, x.Args
	case *jvm.Call:
		if nested, ok := strings.CutPrefix(x.Name.Name, "@"); ok {
			name, args = nested, x.Args
		}
	}
	return jvm.SimpleName(name), args
}

// onlyArgument returns the value of a hint that has one argument, of the given key. The key "" is for an unnamed one.
func onlyArgument(node jvm.Node, hint, key string) jvm.Expr {
	name, args := annotationOf(node)
	if name != hint || len(args) != 1 {
		return nil
	}
	switch named, isNamed := args[0].(*jvm.NamedArg); {
	case isNamed && named.Name.Name == key:
		return named.Value
	case !isNamed && key == "":
		return args[0]
	}
	return nil
}

// isAnyInputHint reports whether a node is @DataTypeHint(inputGroup = ANY).
func isAnyInputHint(node jvm.Node) bool {
	group, _ := jvm.Dotted(onlyArgument(node, "DataTypeHint", "inputGroup"))
	return jvm.SimpleName(group) == "ANY"
}

// resultHint returns the type that a function class states for its result, by @FunctionHint(output = ..) or by
// @DataTypeHint on eval, or nil. Understood is false if the class has any further hint that we do not model.
func resultHint(class jvm.Node) (stated *jvm.String, understood bool) {
	understood = true
	var ofEval []*jvm.Annotation
	jvm.Walk(class, func(node jvm.Node) bool {
		if method, ok := node.(*jvm.Method); ok && method.Name.Name == "eval" {
			ofEval = method.Annotations
		}
		if name, _ := annotationOf(node); !strings.HasSuffix(name, "Hint") || isAnyInputHint(node) {
			return true
		}
		var hint jvm.Node = onlyArgument(node, "FunctionHint", "output")
		if annotation, ok := node.(*jvm.Annotation); ok && hint == nil && slices.Contains(ofEval, annotation) {
			hint = annotation
		}
		text, isText := onlyArgument(hint, "DataTypeHint", "").(*jvm.String)
		stated, understood = text, understood && isText && stated == nil
		return false
	})
	return stated, understood
}
