package interp

import (
	"cmp"
	"errors"
	"slices"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// run runs statements in a scope, and returns the value of the last.
func (in *Interpreter) run(stmts []jvm.Stmt, s *scope) (last Value, err error) {
	if in.scala {
		in.hoist(stmts, s)
	}
	for _, stmt := range stmts {
		if last, err = in.exec(stmt, s); err != nil {
			return nil, err
		}
	}
	return last, nil
}

// hoist declares the methods and classes of a Scala block, which may be used before they are written.
func (in *Interpreter) hoist(stmts []jvm.Stmt, s *scope) {
	for _, stmt := range stmts {
		switch decl := stmt.(type) {
		case *jvm.Class:
			s.addClass(in.localClass(decl, s))
		case *jvm.Method:
			m := in.newMethod(decl, nil, s)
			m.captured = s
			s.declarations().methods[m.name] = append(s.declarations().methods[m.name], m)
		}
	}
}

func (in *Interpreter) exec(stmt jvm.Stmt, s *scope) (Value, error) {
	if stmt == nil {
		return nil, nil
	}
	if err := in.descend(stmt); err != nil {
		return nil, err
	}
	v, err := in.execNode(stmt, s)
	in.depth--
	return v, err
}

func (in *Interpreter) execNode(stmt jvm.Stmt, s *scope) (Value, error) {
	switch x := stmt.(type) {
	case *jvm.ExprStmt:
		v, err := in.eval(x.X, s)
		if _, calls := x.X.(*jvm.Call); calls && !in.scala && in.Phase != host.DryRun && isJavaStream(v) { // whose steps we have run, and Java does not
			return in.absorb(diag.Unsupported("%s", in.Job.Code(in.written(x.Range))), x.Range, typeinfo.Ref{})
		}
		if _, assigns := x.X.(*jvm.Assign); !assigns && in.Phase == host.Building {
			in.passOver(v, x.Range, false)
			if in.calls <= 1 {
				in.observer.Unassigned(v, x.X)
			}
		}
		return v, err
	case *jvm.Var:
		return nil, in.declareVar(x, s)
	case *jvm.Return:
		return nil, in.leave(errReturn, x.X, s)
	case *jvm.If:
		return in.execIf(x, s)
	case *jvm.Block:
		return in.run(x.Stmts, s.child())
	case *jvm.While, *jvm.Loop, *jvm.ForEach:
		return nil, in.execLoop(stmt, "", s)
	case *jvm.For:
		return in.execFor(x, s)
	case *jvm.Switch:
		return in.execSwitch(x, s)
	case *jvm.Try:
		return in.execTry(x, s)
	case *jvm.Throw:
		return in.execThrow(x, s)
	case *jvm.Yield:
		return nil, in.leave(errYield, x.X, s)
	case *jvm.Jump:
		in.label = x.Label
		if x.Continue {
			return nil, errContinue
		}
		return nil, errBreak
	case *jvm.Labeled:
		return nil, in.execLoop(x.Body, x.Label, s)
	case *jvm.Class:
		s.addClass(in.localClass(x, s))
	case *jvm.Bad:
		return nil, in.execBad(x, s)
	}
	return nil, nil
}

func (in *Interpreter) leave(jump error, x jvm.Expr, s *scope) error {
	v, err := in.eval(x, s)
	if err != nil {
		return err
	}
	in.carried = v
	return jump
}

func (in *Interpreter) execBad(bad *jvm.Bad, s *scope) error {
	v, err := in.absorb(in.observer.Unreadable(bad), bad.Range, typeinfo.Ref{})
	if err == nil && bad.Declares.Name != "" {
		if in.Phase == host.Building {
			v = in.observer.Assigned(host.Variable{Name: bad.Declares.Name, Range: bad.Declares.Range}, v)
		}
		s.declare(bad.Declares.Name, v, nil)
	}
	return err
}

// test evaluates a condition. The Unknown is set if it cannot be decided, which on a real record is a failure.
func (in *Interpreter) test(cond jvm.Expr, s *scope) (bool, *host.Unknown, error) {
	v, err := in.eval(cond, s)
	if v == nil && err == nil {
		v, err = in.absorb(in.nullUnboxed(cond, s), cond.Span(), booleanType)
	}
	unknown, _ := v.(*host.Unknown)
	if unknown != nil && in.Phase == host.Running {
		return false, nil, unknown.Err().At(cond.Span())
	}
	const mostTested = 64
	if unknown != nil && in.Phase == host.DryRun && len(in.Tested) < mostTested {
		in.Tested = append(in.Tested, unknown)
	}
	return v == true, unknown, err
}

func (in *Interpreter) execIf(x *jvm.If, s *scope) (Value, error) {
	holds, unknown, err := in.test(x.Cond, s)
	switch {
	case err != nil:
		return nil, err
	case unknown != nil && in.Phase == host.DryRun:
		return in.guess(
			func() (Value, error) { return in.exec(x.Then, s) },
			func() (Value, error) { return in.exec(x.Else, s) })
	case unknown != nil:
		holds = in.assume(x, unknown)
	}
	if holds {
		return in.exec(x.Then, s)
	}
	return in.exec(x.Else, s)
}

// assume picks a branch of main whose condition depends on the world outside: the one that lets the job go on.
func (in *Interpreter) assume(x *jvm.If, unknown *host.Unknown) bool {
	if exits(x.Then) {
		in.PassOverAt(x.Cond.Span().To(x.Then.Span()), "setup.guard")
		return false
	}
	if unknown.Foreign && (x.Else == nil || !exits(x.Else)) {
		in.AssumedCondition = cmp.Or(in.AssumedCondition, x.Cond.Span())
		in.Job.Note(diag.Warn(x.Cond.Span(), "assumed-condition", "what", unknown.Failure.Message))
		in.Job.StandIn(x.Cond.Span(), diag.Say("assumed.condition", "what", unknown.Failure.Message))
	}
	return true
}

// exits reports whether a statement ends by throwing, returning nothing or calling exit.
func exits(stmt jvm.Stmt) bool {
	switch x := stmt.(type) {
	case *jvm.Block:
		return slices.ContainsFunc(x.Stmts, exits)
	case *jvm.Throw:
		return true
	case *jvm.Return:
		return x.X == nil
	case *jvm.ExprStmt:
		call, ok := x.X.(*jvm.Call)
		return ok && call.Name.Name == "exit"
	}
	return false
}

// guess dry-runs each branch of a choice that cannot be decided. It jumps only if all of them do.
func (in *Interpreter) guess(branches ...func() (Value, error)) (Value, error) {
	in.guessing++
	defer func() { in.guessing-- }()
	var result Value
	var jump error
	jumps := 0
	for _, branch := range branches {
		v, err := branch()
		switch {
		case isFatal(err):
			return nil, err
		case errors.Is(err, errReturn):
			in.maybe = merge(in.maybe, in.carried)
		case errors.Is(err, errYield):
			v, err = in.carried, nil
		}
		result = merge(result, v)
		if err != nil {
			jump, jumps = err, jumps+1
		}
	}
	if jumps < len(branches) {
		jump = nil
	}
	return result, jump
}

func (in *Interpreter) evalConditional(x *jvm.Conditional, s *scope) (Value, error) {
	holds, unknown, err := in.test(x.Cond, s)
	switch {
	case err != nil:
		return nil, err
	case unknown != nil:
		v, err := in.guess(
			func() (Value, error) { return in.eval(x.Then, s) },
			func() (Value, error) { return in.eval(x.Else, s) })
		if in.Phase == host.Building {
			v = derive(host.RefOf(v), "?:", unknown, v)
		}
		return v, err
	}
	taken := x.Then
	if !holds {
		taken = x.Else
	}
	v, err := in.eval(taken, s)
	if err != nil || v != nil && rankOfValue(v) == 0 {
		return v, err
	}
	switch t := in.staticType(x, s); {
	case !isPrimitive(t) || v == nil && (in.Phase == host.DryRun || isNull(x.Then) || isNull(x.Else)):
		return v, nil
	case v == nil:
		return in.absorb(in.nullUnboxed(taken, s), taken.Span(), t)
	default:
		return host.Cast(v, t.Name), nil
	}
}

func isNull(x jvm.Expr) bool {
	literal, ok := jvm.Unparen(x).(*jvm.Literal)
	return ok && literal.Value == nil
}
