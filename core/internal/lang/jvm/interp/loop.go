package interp

import (
	"cmp"
	"errors"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// execLoop runs a loop, or any other statement that has a label.
func (in *Interpreter) execLoop(stmt jvm.Stmt, label string, s *scope) error {
	switch x := stmt.(type) {
	case *jvm.While:
		if x.DoFirst {
			if done, err := in.turn(x.Body, label, s); done {
				return err
			}
		}
		return in.repeat(x.Cond, x.Body, nil, label, s)
	case *jvm.Loop:
		s = s.child()
		if _, err := in.run(x.Init, s); err != nil {
			return err
		}
		return in.repeat(x.Cond, x.Body, x.Update, label, s)
	case *jvm.ForEach:
		return in.execForEach(x, label, s)
	}
	_, err := in.exec(stmt, s)
	if errors.Is(err, errBreak) && in.label == label {
		return nil
	}
	return err
}

// turn runs the body of a loop once, and reports whether that ends the loop.
func (in *Interpreter) turn(body jvm.Stmt, label string, s *scope) (bool, error) {
	_, err := in.exec(body, s)
	if err == nil {
		return false, in.Spend(1)
	}
	if in.label == "" || in.label == label {
		switch {
		case errors.Is(err, errContinue):
			return false, nil
		case errors.Is(err, errBreak):
			return true, nil
		}
	}
	return true, err
}

// once runs the body of a loop whose count is unknown.
func (in *Interpreter) once(body jvm.Stmt, label string, s *scope) error {
	if in.Phase == host.Building {
		_, err := in.turn(body, label, s)
		return err
	}
	_, err := in.guess(func() (Value, error) { return in.exec(body, s) }, func() (Value, error) { return nil, nil })
	return err
}

func (in *Interpreter) repeat(cond jvm.Expr, body jvm.Stmt, update []jvm.Expr, label string, s *scope) error {
	// A dry run cannot take a break that depends on the record, so it stops after a few turns.
	const dryRunTurns = 64
	least := in.Job.Budget.LoopFloor()
	for turns := 0; in.Phase != host.DryRun || turns < dryRunTurns; turns++ {
		if in.Job.Budget.Left() < least {
			in.Job.Budget.Exhaust()
			return limit.EndlessLoop().At(in.written(cmp.Or[jvm.Node](cond, body).Span()))
		}
		if cond != nil {
			holds, unknown, err := in.test(cond, s)
			if unknown != nil {
				in.noteAssumedLoop(cond, unknown)
				return in.once(body, label, s)
			}
			if !holds {
				return err
			}
		}
		if done, err := in.turn(body, label, s); done || err != nil {
			return err
		}
		if _, err := in.evalAll(update, s); err != nil {
			return err
		}
	}
	return nil
}

func (in *Interpreter) noteAssumedLoop(x jvm.Expr, unknown *host.Unknown) {
	if in.Phase == host.Building && unknown.Foreign {
		in.AssumedCondition = cmp.Or(in.AssumedCondition, x.Span())
		in.Job.Note(diag.Warn(x.Span(), "assumed-condition.loop", "what", unknown.Failure.Message))
		in.Job.StandIn(x.Span(), diag.Say("assumed.loop", "what", unknown.Failure.Message))
	}
}

func (in *Interpreter) evalElements(x jvm.Expr, s *scope) ([]Value, error) {
	v, err := in.eval(x, s)
	if err != nil {
		return nil, err
	}
	items, _, err := in.elements(v, x)
	return items, err
}

// elements returns what a loop goes over. Of an unknown collection that is one unknown element.
func (in *Interpreter) elements(v Value, x jvm.Expr) (items []Value, known bool, err error) {
	if unknown := host.Unreadable(v); unknown != nil {
		v = unknown
	}
	if items, ok := host.Items(v); ok {
		return items, true, nil
	}
	if iterable, ok := v.(host.Iterable); ok {
		return iterable.Items(), true, nil
	}
	if text, ok := host.Text(v); ok {
		return host.Chars(text), true, nil
	}
	if v == nil {
		v, err = in.absorb(host.NullPointer(), x.Span(), typeinfo.Ref{})
	} else if !isUnknown(v) {
		v, err = in.absorb(diag.Unsupported("for (%s)", typeinfo.SimpleName(host.ClassOf(v))), x.Span(), typeinfo.Ref{})
	}
	unknown, _ := v.(*host.Unknown)
	switch {
	case err != nil:
		return nil, false, err
	case in.Phase == host.Running:
		return nil, false, unknown.Err()
	}
	in.noteAssumedLoop(x, unknown)
	return []Value{unknown.Element()}, false, nil
}

func (in *Interpreter) execForEach(x *jvm.ForEach, label string, s *scope) error {
	collection, err := in.eval(x.In, s)
	if err != nil {
		return err
	}
	items, known, err := in.elements(collection, x.In)
	typ, version := in.declaredType(x.Var.Type, s), host.Version(collection)
	for i, item := range items {
		inside := s.child()
		inside.declare(x.Var.Name.Name, in.coerce(item, typ), typ)
		if !known {
			return in.once(x.Body, label, inside)
		}
		if done, err := in.turn(x.Body, label, inside); done || err != nil {
			return err
		}
		if host.Version(collection) != version && host.FailsFast(collection) && in.Phase != host.DryRun {
			return in.endChangedLoop(collection, i+1, len(items), x.In)
		}
	}
	return err
}

// endChangedLoop ends a loop whose collection was changed. It throws unless the iterator takes itself to be at the end:
// that of a list looks at the present size, and that of a map has looked ahead.
func (in *Interpreter) endChangedLoop(collection Value, taken, size int, x jvm.Expr) error {
	if list, ok := collection.(*host.List); ok && list.View == nil {
		size = len(list.Items)
	}
	if taken == size {
		return nil
	}
	_, err := in.absorb(host.ChangedInLoop(), x.Span(), typeinfo.Ref{})
	return err
}

func (in *Interpreter) execFor(x *jvm.For, s *scope) (Value, error) {
	yielded := &host.List{Class: host.SeqClass}
	if err := in.comprehend(x, x.Clauses, s, yielded); err != nil || !x.Yield {
		return nil, err
	}
	return yielded, nil
}

// comprehend runs a Scala for from one of its clauses on.
func (in *Interpreter) comprehend(x *jvm.For, clauses []*jvm.ForClause, s *scope, yielded *host.List) error {
	if len(clauses) == 0 {
		v, err := in.exec(x.Body, s)
		if x.Yield {
			yielded.Items = append(yielded.Items, v)
		}
		return err
	}
	if err := in.descend(x); err != nil {
		return err
	}
	defer func() { in.depth-- }()
	clause := clauses[0]
	var items []Value
	var err error
	switch {
	case clause.Pattern == nil:
		holds, unknown, err := in.test(clause.X, s)
		if !holds && unknown == nil {
			return err
		}
		return in.comprehend(x, clauses[1:], s, yielded)
	case clause.Defines:
		items, err = in.evalAll([]jvm.Expr{clause.X}, s)
	default:
		items, err = in.evalElements(clause.X, s)
	}
	for i := 0; i < len(items) && err == nil; i++ {
		inside := s.child()
		var matches bool
		if matches, err = in.match(clause.Pattern, items[i], inside); matches && err == nil {
			err = in.comprehend(x, clauses[1:], inside, yielded)
		}
	}
	return err
}
