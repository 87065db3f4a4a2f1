package program

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// isBatch reports whether a value comes from the DataSet API, for which no stream can stand in.
func isBatch(unknown *host.Unknown) bool {
	what := unknown.Failure.Message + " " + unknown.Type.Name
	return strings.Contains(what, "BatchTableEnvironment") || strings.HasPrefix(what, "ExecutionEnvironment.") ||
		strings.HasSuffix(what, "DataSet")
}

// Supply implements [interp.Observer]. What code elsewhere hands to the program is taken for what the program uses it as.
func (r *run) Supply(c *host.Call) {
	foreign := func(v host.Value) *host.Unknown {
		if unknown, ok := v.(*host.Unknown); ok && unknown.Foreign && !isBatch(unknown) {
			return unknown
		}
		return nil
	}
	asStream := func(unknown *host.Unknown, at source.Range) host.Value {
		return r.streams.Assigned(host.Variable{Range: at}, unknown, true)
	}
	if unknown := foreign(c.Receiver); unknown != nil && unknown.Type.Name == "" {
		switch role := guess.RoleOfReceiver(c.Name); {
		case role == guess.Environment:
			c.Receiver = r.env()
		case role == guess.TableEnvironment || strings.HasSuffix(c.Name, "Stream") && slices.Contains(tableUses, c.Name) &&
			(r.isA(host.RefOf(c.Arg(0)), "Table") || foreign(c.Arg(0)) != nil):
			c.Receiver = r.foreignTableEnv(unknown.Failure)
		case slices.Contains(guess.StreamSteps, c.Name) && slices.ContainsFunc(unknown.Operands, r.isEnvironment) || c.Name == "toTable":
			c.Receiver = asStream(unknown, c.ReceiverRange)
		}
	}
	if unknown := foreign(c.Arg(0)); unknown != nil && (c.Name == "fromDataStream" || c.Name == "fromChangelogStream") {
		c.Args[0].Value = asStream(unknown, c.Args[0].Range)
	}
	if unknown := foreign(c.Arg(1)); unknown != nil && (c.Name == "registerDataStream" ||
		c.Name == "createTemporaryView" && (len(c.Args) > 2 || r.isA(unknown.Type, host.DataStreamClass))) {
		c.Args[1].Value = asStream(unknown, c.Args[1].Range)
	}
	if c.Name == "executeSql" || c.Name == "sqlUpdate" {
		r.fillOptions(c)
	}
	if strings.HasSuffix(c.Name, "Stream") && slices.Contains(tableUses, c.Name) {
		r.supplyRowClass(c)
	}
}

// supplyRowClass converts a table to rows where the program converts it to a class that nobody declares.
func (r *run) supplyRowClass(c *host.Call) {
	replace := func(t *typeinfo.Ref) bool {
		if t.Name == "" || t.Class != nil || r.machine.Library.Declares(host.Box(t.Name)) ||
			strings.HasPrefix(t.Name, "org.apache.flink.") {
			return false
		}
		r.job.Note(diag.Warn(c.FromName(), "drafted-class.output", "class", typeinfo.SimpleName(t.Name)))
		*t = typeinfo.Ref{Name: typeinfo.RowClass}
		return true
	}
	if len(c.TypeArgs) > 0 {
		replace(&c.TypeArgs[0])
	}
	for i, arg := range c.Args {
		if literal, ok := arg.Value.(host.ClassLiteral); ok && replace(&literal.Type) {
			c.Args[i].Value = literal
		}
	}
}

func (r *run) isEnvironment(v host.Value) bool { return host.ClassOf(v) == host.EnvironmentClass }

// foreignTableEnv stands in for a table environment that is made elsewhere, and so may already hold tables.
func (r *run) foreignTableEnv(maker *diag.Failure) host.Value {
	if r.unseen == nil {
		r.unseen = maker
	}
	return r.tableEnv()
}

// watchCatalog notes a call that could not be made and that may have registered something.
// If it is the table environment's own, it is never shown as passed over.
func (r *run) watchCatalog(c *host.Call, result *host.Unknown) {
	isTableEnv := func(v host.Value) bool {
		_, native := v.(host.Native)
		return native && r.isA(host.RefOf(v), "TableEnvironment")
	}
	if result.Failure == nil || result.Failure.Verdict != diag.NotSupported {
		return
	}
	if r.unseenChange == nil && slices.ContainsFunc(append(c.Values(0), c.Receiver), isChangeable) {
		r.unseenChange = result.Failure
	}
	_, isNative := c.Receiver.(host.Native)
	isGap := !result.Foreign
	if isNative && result.Foreign && strings.HasPrefix(host.ClassOf(c.Receiver), "org.apache.flink.table.") &&
		!strings.Contains(host.ClassOf(c.Receiver), "Settings") {
		result.Foreign = false
		r.job.Fail(result.Failure.At(c.Range))
	}
	registers := isTableEnv(c.Receiver) && !r.isA(result.Type, "Table") && !r.isA(result.Type, host.DataStreamClass)
	if r.unseen == nil && (registers || slices.ContainsFunc(c.Values(0), isTableEnv)) {
		r.unseen, r.unseenIsGap = result.Failure, isGap
	}
}

func isChangeable(v host.Value) bool {
	switch v := v.(type) {
	case *host.List, *host.Array, host.Instance:
		return true
	case *host.Map:
		return v.Class != "java.util.Properties"
	}
	return false
}

// withdrawUnfounded withdraws the refusals that may come of code that we cannot see, of a branch that we had to pick,
// or of a release that we do not have.
func (r *run) withdrawUnfounded() {
	for _, failure := range r.job.Failures {
		cause, key := "", "unknown-class.catalog"
		inCode := failure.Stage == diag.Build && (failure.Because(diag.Thrown) || failure.Because(diag.ListedElements))
		switch {
		case failure.Verdict != diag.Rejected:
		case r.unseen != nil && (failure.Because(diag.MissingObject) || strings.HasSuffix(failure.Class, ".CatalogException")):
			cause = r.unseen.Message
			if r.unseenIsGap {
				key = "unsupported.earlier"
			}
		case inCode && r.unseenChange != nil:
			cause = r.unseenChange.Message
		case inCode && r.clues.Called["has"] && r.clues.Called["fromArgs"]:
			cause = "args"
		case inCode && !r.interpreter.AssumedCondition.IsZero():
			cause = r.job.Code(r.interpreter.AssumedCondition)
		case r.pick.Ancient && failure.Because(diag.MissingMethod):
			what := r.job.Code(failure.Range)
			failure.Explain("not-in-release.ancient", "what", what).During(diag.Build).Withdraw(what)
		}
		if cause != "" {
			failure.Explain(key, "what", cause, "exception", failure.Error()).Withdraw(cause)
		}
	}
}

// Unassigned implements [interp.Observer]. A table that is built and dropped, or returned, is still worth showing.
func (r *run) Unassigned(v host.Value, written jvm.Node) {
	at := written.Span()
	unknown, _ := v.(*host.Unknown)
	switch table, ok := v.(host.Assignable); {
	case !r.isA(host.RefOf(v), "Table"):
	case ok:
		_, _ = table.Assigned(host.Variable{Range: at}) // naming a table cannot fail
		r.warnIfDiscarded(written)
	case unknown != nil && unknown.Failure != nil:
		r.job.AddBlocked("", "", unknown.Failure, at)
	}
}

// warnIfDiscarded is for a statement that only builds a table. If it starts from a variable that is used again later,
// it was probably meant to change that variable's table.
func (r *run) warnIfDiscarded(statement jvm.Node) {
	const bytesPerNode = 4 // the whole tree is searched
	name, at := jvm.RootName(statement), statement.Span()
	if name == "" || r.job.Budget.Search(len(r.job.Tables)+r.main.Range.End/bytesPerNode) != nil ||
		!slices.ContainsFunc(r.job.Tables, func(t *catalog.Table) bool { return t.Name == name }) ||
		!jvm.Any(r.main, func(use *jvm.Name) bool { return use.Name == name && use.Range.Start >= at.End }) {
		return
	}
	note := r.job.Note(diag.Warn(at, "discarded-table", "variable", name))
	if !r.machine.Scala() && !jvm.Any(r.main, func(v *jvm.Var) bool { return v.Name.Name == name && v.Has("final") }) {
		note.Propose(diag.Say("discarded-table.keep", "variable", name), fix.Insert(at.Start, fix.Plain(name+" = ")))
	}
}
