package program

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// leaveOutUnassigned reads a snippet's "DataStream<T> s;", which nothing assigns, as "DataStream<T> s = ...;".
func leaveOutUnassigned(snippet *jvm.Block) {
	assigned := map[string]bool{}
	jvm.Walk(snippet, func(node jvm.Node) bool {
		if assign, ok := node.(*jvm.Assign); ok {
			name, _ := jvm.Dotted(assign.Target)
			assigned[name] = true
		}
		return true
	})
	for _, stmt := range snippet.Stmts {
		decl, ok := stmt.(*jvm.Var)
		if ok && decl.Value == nil && decl.Type != nil && isStreamClass(decl.Type.Name) && !assigned[decl.Name.Name] {
			end := decl.Name.Range.End
			decl.Value = &jvm.Name{At: jvm.At{Range: source.Range{Start: end, End: end}}, Name: "..."}
		}
	}
}

func isStreamClass(name string) bool {
	return slices.Contains([]string{"DataStream", "DataStreamSource", "SingleOutputStreamOperator"}, jvm.SimpleName(name))
}

func isLeftOut(unknown *host.Unknown) bool {
	if unknown.Step == "as" && len(unknown.Operands) == 1 { // it was given its variable's type
		unknown, _ = unknown.Operands[0].(*host.Unknown)
	}
	return unknown != nil && jvm.IsPlaceholder(unknown.Step)
}

// assignedLeftOut returns what stands in for a variable's value that documentation leaves out.
func (r *run) assignedLeftOut(variable host.Variable, leftOut *host.Unknown) host.Value {
	switch role := r.roleOf(variable, leftOut); role {
	case guess.Environment:
		r.job.Environments[variable.Name] = false
		return r.env()
	case guess.TableEnvironment:
		r.job.Environments[variable.Name] = true
		return r.foreignTableEnv(diag.Unsupported("%s = %s", variable.Name, leftOut.Failure.Message))
	default:
		v := r.streams.Assigned(variable, leftOut, role == guess.Stream)
		if _, stillUnknown := v.(*host.Unknown); !stillUnknown {
			r.job.Note(diag.Inform(variable.Range, "sample-for-undeclared.left-out", "stream", variable.Name))
		}
		return v
	}
}
