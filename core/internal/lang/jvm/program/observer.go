package program

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (r *run) isA(t typeinfo.Ref, class string) bool {
	return t.Dims == 0 && r.machine.Library.IsA(t.Name, class)
}

// Assigned implements [interp.Observer].
func (r *run) Assigned(variable host.Variable, v host.Value) host.Value {
	unknown, _ := v.(*host.Unknown)
	if unknown == nil || unknown.Failure == nil {
		return r.streams.Assigned(variable, v, false)
	}
	if r.isA(unknown.Type, "Table") || unknown.Type.Name == "" && variable.Name == "result" && !unknown.Foreign {
		r.job.AddBlocked(variable.Name, "", unknown.Failure, variable.Range)
		return v
	}
	role := r.roleOf(variable, unknown)
	switch {
	case isBatch(unknown):
		return v
	case isLeftOut(unknown):
		return r.assignedLeftOut(variable, unknown)
	case unknown.Foreign && role == guess.Environment:
		return r.env()
	case unknown.Foreign && role == guess.TableEnvironment:
		return r.foreignTableEnv(unknown.Failure)
	}
	return r.streams.Assigned(variable, v, role == guess.Stream)
}

// roleOf tells what an unknown value is by its type, or without one by the uses of its variable.
func (r *run) roleOf(variable host.Variable, unknown *host.Unknown) guess.Role {
	switch {
	case r.isA(unknown.Type, host.EnvironmentClass):
		return guess.Environment
	case r.isA(unknown.Type, "TableEnvironment"):
		return guess.TableEnvironment
	case unknown.Type.Name == "":
		return r.clues.Roles[variable.Name]
	}
	return guess.NoRole
}

func (r *run) env() host.Value {
	if r.environment == nil {
		r.environment = r.streams.NewEnvironment()
	}
	return r.environment
}

func (r *run) tableEnv() host.Value {
	if r.tableEnvironment == nil {
		c := &host.Call{Machine: r.machine, Name: "create", Args: []host.Arg{{Value: r.env()}}}
		created, _, err := r.machine.CallStatic(c, r.machine.Library.Find("StreamTableEnvironment"))
		r.tableEnvironment = created
		if err != nil {
			r.tableEnvironment = &host.Unknown{Failure: diag.AsFailure(err)}
		}
	}
	return r.tableEnvironment
}

// Undeclared implements [interp.Observer]. A few lines cut from a job lack its environments, and often its stream.
func (r *run) Undeclared(name *jvm.Name, visible []string) (host.Value, bool) {
	role := r.clues.Roles[name.Name]
	switch {
	case r.snippet != nil && name.Name == "env" || role == guess.Environment:
		r.job.Environments[name.Name] = false
		return r.env(), true
	case r.snippet != nil && (name.Name == "tEnv" || role == guess.TableEnvironment):
		r.job.Environments[name.Name] = true
		return r.tableEnv(), true
	case role == guess.TableEnvironment:
		return r.foreignTableEnv(diag.Unsupported("%s", name.Name)), true
	case r.job.Input(name.Name) != nil || role == guess.Stream && r.machine.Nearest(name.Name, visible) == "":
		r.job.Note(diag.Inform(name.Range, "sample-for-undeclared", "stream", name.Name))
		variable := host.Variable{Name: name.Name, Range: name.Range}
		return r.streams.Assigned(variable, host.Foreign(typeinfo.Ref{}, name.Name), true), true
	case name.Name == "args":
		return host.Foreign(typeinfo.Ref{Name: host.StringClass, Dims: 1}, "args"), true
	}
	return nil, false
}

// tableUses are the calls that print, convert or insert a table.
var tableUses = []string{
	"toAppendStream", "toRetractStream", "toDataStream", "toChangelogStream", "executeInsert", "insertInto", "execute",
	"executeSql",
}

// Blocked implements [interp.Observer].
func (r *run) Blocked(c *host.Call, result *host.Unknown) {
	r.streams.Blocked(c)
	r.watchCatalog(c, result)
	r.watchAssertion(c, result)
	if result.Failure == nil || !slices.Contains(tableUses, c.Name) {
		return
	}
	r.blockTarget(c, result.Failure)
	receiver := host.RefOf(c.Receiver)
	switch c.Name {
	case "execute":
		if !r.isA(receiver, "Table") {
			return
		}
	case "executeSql":
		verb, _, _ := strings.Cut(strings.ToUpper(strings.Join(strings.Fields(c.Text(0)), " ")), " ")
		if verb != "SELECT" && verb != "INSERT" && verb != "WITH" {
			return
		}
	}
	if c.Blocked() != nil || c.Name == "executeSql" {
		r.job.AddBlocked("", c.Name, result.Failure, c.FromName())
	}
}

// blockTarget keeps later statements from reading a table whose insert could not be built.
func (r *run) blockTarget(c *host.Call, failure *diag.Failure) {
	if c.Name != "executeInsert" && c.Name != "insertInto" {
		return
	}
	if view := r.job.LookUp(r.job.Namespace.Qualify(strings.Split(c.Text(0), ".")...)); view != nil {
		r.job.Submissions = append(r.job.Submissions, &catalog.Submission{Target: view.Definition, Finished: true, Failure: failure})
	}
}

// Foreign implements [interp.Observer].
func (r *run) Foreign(class string, c *host.Call) { r.clues.Observe(class, c) }

// Unreadable implements [interp.Observer].
func (r *run) Unreadable(bad *jvm.Bad) *diag.Failure {
	if r.unreadable[bad.Err] == nil {
		r.unreadable[bad.Err] = exprtext.SyntaxFailure(bad.Err)
	}
	return r.unreadable[bad.Err]
}

// Frame implements [streamapi.Program].
func (r *run) Frame(at source.Range) string {
	class, method := "", "main"
	jvm.Walk(r.main, func(node jvm.Node) bool {
		switch decl := node.(type) {
		case *jvm.Class:
			if class == "" && decl.Range.Contains(at.Start) {
				class = decl.Name.Name
			}
		case *jvm.Method:
			if decl.Range.Contains(at.Start) && (decl != r.snippet || method == "main") {
				method = decl.Name.Name
			}
		}
		return true
	})
	_, line, _ := r.job.Position(at.Start)
	return fmt.Sprintf("%s(%s.java:%d)", method, class, line)
}

// Class implements [streamapi.Program].
func (r *run) Class(name string) typeinfo.Ref { return r.interpreter.Type(&jvm.Type{Name: name}, nil) }

// IsSnippet implements [streamapi.Program].
func (r *run) IsSnippet() bool { return r.snippet != nil }
