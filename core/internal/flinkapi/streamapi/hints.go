package streamapi

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

const typesClass = "org.apache.flink.api.common.typeinfo.Types"

// spellInfo writes a type as a Java expression of Types, or returns "".
func spellInfo(t *typeinfo.Type) string {
	for _, constant := range typeConstants() {
		if constant.info.Class == t.Class && t.Kind == typeinfo.Atomic {
			return "Types." + constant.name
		}
	}
	parts := make([]string, len(t.Fields))
	for i, field := range t.Fields {
		if parts[i] = spellInfo(field.Type); parts[i] == "" && t.Kind != typeinfo.POJO {
			return ""
		}
	}
	switch {
	case t.Kind == typeinfo.Tuple:
		return "Types.TUPLE(" + strings.Join(parts, ", ") + ")"
	case t.Kind == typeinfo.Row:
		return "Types.ROW(" + strings.Join(parts, ", ") + ")"
	case t.Kind == typeinfo.POJO:
		return "Types.POJO(" + typeinfo.SimpleName(t.Class) + ".class)"
	case t.Kind == typeinfo.List && spellInfo(t.Elem) != "":
		return "Types.LIST(" + spellInfo(t.Elem) + ")"
	}
	return ""
}

// erasure returns Flink's refusal of a lambda whose generic result the compiler has erased.
func (a *API) erasure(c *host.Call, generic, functionInterface string, meant typeinfo.Ref) *diag.Failure {
	failure := diag.Reject(invalidTypes, "The return type of function '%s' could not be determined automatically, due to "+
		"type erasure. You can give type information hints by using the returns(...) method on the result of the "+
		"transformation call, or by letting your function implement the 'ResultTypeQueryable' interface.", a.program.Frame(c.NameRange)).
		CausedBy(invalidTypes, "The generic type parameters of '%s' are missing. In many cases lambda methods don't provide "+
			"enough information for automatic type extraction when Java generics are involved. An easy workaround is to use an "+
			"(anonymous) class instead that implements the 'org.apache.flink.api.common.functions.%s' interface. Otherwise the "+
			"type has to be specified explicitly using type information.", generic, functionInterface).
		Explain("erased-lambda-type", "step", c.Name, "generic", generic).At(c.NameRange)
	if !a.isKnown(meant) {
		return failure
	}
	t := a.Extract(meant)
	if a.Library.IsA(meant.Name, host.ListClass) && len(meant.Args) == 1 {
		t = typeinfo.ListOf(a.Extract(meant.Args[0]))
	}
	if info := spellInfo(t); info != "" {
		call := ".returns(" + info + ")"
		failure.Propose(diag.Say("erased-lambda-type.fix", "call", call), fix.Insert(c.Range.End, fix.Plain(call)))
	}
	return failure
}

// offerStatedType proposes to state the type of inline elements, where the variable's declaration gives it.
func (a *API) offerStatedType(failure *diag.Failure, c *host.Call) {
	if c.Assigning == nil || len(c.Assigning.Type.Args) == 0 || !a.isKnown(c.Assigning.Type.Args[0]) || c.Parens.IsZero() {
		return
	}
	info := spellInfo(a.Extract(c.Assigning.Type.Args[0]))
	if info == "" {
		return
	}
	edits := []diag.Intent{fix.Rename(c.NameRange, "fromCollection")}
	if c.Name == "fromCollection" {
		edits = append(edits, fix.Insert(c.Parens.End-1, fix.Plain(", "+info)))
	} else {
		edits = append(edits, fix.Insert(c.Parens.Start+1, fix.Plain("Arrays.asList(")), fix.Insert(c.Parens.End-1, fix.Plain("), "+info)))
	}
	failure.Propose(diag.Say("bad-elements.state-type", "type", info), edits...)
}

// checkDeclaredElements is javac's refusal of inline elements, or of their tuple's fields, that are not of the declared type.
// The fix is for numbers that lack a suffix, and mends all of them.
func (a *API) checkDeclaredElements(c *host.Call, elements []host.Arg) *diag.Failure {
	call, ok := c.Syntax.(*jvm.Call)
	if a.Scala() || !ok || c.Assigning == nil || len(c.Assigning.Type.Args) == 0 || len(call.Args) != len(elements) {
		return nil
	}
	var failure *diag.Failure
	check := func(x jvm.Expr, declared typeinfo.Ref) {
		var actual string
		switch x := x.(type) {
		case *jvm.Literal:
			actual = host.ClassOf(x.Value)
		case *jvm.String:
			actual = host.StringClass
		}
		if actual == "" || actual == declared.Name || declared.Dims > 0 || typeinfo.AtomicOf(declared.Name) == nil {
			return
		}
		mismatch := a.LiteralMismatch(x.Span(), actual, declared.Name)
		if failure == nil {
			failure = mismatch
		} else if len(failure.Fixes) > 0 && len(mismatch.Fixes) > 0 {
			failure.Fixes[0].Intents = append(failure.Fixes[0].Intents, mismatch.Fixes[0].Intents...)
		}
	}
	declared := c.Assigning.Type.Args[0]
	for i, written := range call.Args {
		var fields []jvm.Expr
		switch x := written.(type) {
		case *jvm.Call:
			if owner, _ := jvm.Dotted(x.X); strings.HasPrefix(owner, "Tuple") {
				fields = x.Args
			}
		case *jvm.New:
			fields = x.Args
		}
		if _, isTuple := elements[i].Value.(*host.Tuple); !isTuple || len(fields) != len(declared.Args) {
			fields = nil
		}
		for j, field := range fields {
			check(field, declared.Args[j])
		}
		check(written, declared)
	}
	return failure
}

// untypedCases is scalac's refusal of map { case .. } and its kin on a stream, whose overloads hide the parameter's type.
// A whole file that has it was compiled by a Scala that takes it.
func (a *API) untypedCases(c *host.Call) error {
	call, ok := c.Syntax.(*jvm.Call)
	if !ok || len(call.Args) != 1 || !a.program.IsSnippet() {
		return nil
	}
	cases, ok := call.Args[0].(*jvm.CaseLambda)
	if !ok || len(cases.Cases) == 0 {
		return nil
	}
	return diag.CompileError("missing parameter type for expanded function").
		At(c.NameRange).Explain("wrong-arguments.cases", "step", c.Name).
		Propose(diag.Say("no-such-method.fix", "name", "_ match { … }"), fix.Insert(cases.Cases[0].Range.Start, fix.Plain("_ match { ")),
			fix.Insert(cases.Cases[len(cases.Cases)-1].Range.End, fix.Plain(" }")))
}
