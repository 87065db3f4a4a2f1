package interp

import (
	"errors"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// absorb decides what an expression's failure comes to. On a real record it is thrown. While building or in a dry run
// it becomes an Unknown of the expression's type, so that the rest of the program can still be run and checked.
func (in *Interpreter) absorb(err error, at source.Range, t typeinfo.Ref) (Value, error) {
	failure, ok := errors.AsType[*diag.Failure](err)
	if !ok {
		return nil, err
	}
	failure.At(in.written(at))
	if failure.Thrown.IsZero() {
		failure.Thrown = in.written(at)
	}
	thrown := failure.Verdict == diag.Rejected && failure.Stage != diag.Compile
	switch {
	case in.Phase == host.Running || isFatal(failure):
		return nil, failure
	case thrown && in.Phase == host.DryRun:
		return &host.Unknown{Type: t, Step: failure.Class}, nil
	case thrown && in.trying > 0 && failure.Because(diag.Thrown):
		return nil, failure
	case in.Phase == host.Building || failure.Stage == diag.Compile:
		in.fail(failure)
	}
	return &host.Unknown{Type: t, Failure: failure}, nil
}

// fail records a failure, unless a loop or a second dry run has already met it.
func (in *Interpreter) fail(failure *diag.Failure) {
	const most = 100
	for _, known := range in.Job.Failures {
		if known.Range == failure.Range && known.Exception == failure.Exception {
			return
		}
	}
	if len(in.Job.Failures) < most {
		in.Job.Fail(failure)
	}
}

// isFatal reports whether an error ends the whole run.
func isFatal(err error) bool {
	failure, ok := errors.AsType[*diag.Failure](err)
	return ok && failure.Verdict == diag.PastLimit
}

// derive returns the Unknown result of a step, some of whose operands are unknown.
func derive(t typeinfo.Ref, step string, operands ...Value) *host.Unknown {
	derived := &host.Unknown{Type: t, Step: step, Operands: operands}
	for _, operand := range operands {
		if unknown, ok := operand.(*host.Unknown); ok && derived.Failure == nil {
			derived.Failure, derived.Foreign = unknown.Failure, unknown.Foreign
		}
	}
	return derived
}

func isUnknown(v Value) bool {
	_, unknown := v.(*host.Unknown)
	return unknown
}

// merge returns, of the values of two branches, the one that says more about their type and origin.
func merge(a, b Value) Value { return mergeWithin(a, b, new(limit.CallDepth)) }

// mergeWithin looks into only so many tuples, since one may hold itself.
func mergeWithin(a, b Value, tuplesLeft *int) Value {
	if x, ok := a.(*host.Tuple); ok && *tuplesLeft > 0 {
		*tuplesLeft--
		if y, ok := b.(*host.Tuple); ok && len(x.Items) == len(y.Items) {
			merged := &host.Tuple{Scala: x.Scala, Items: make([]Value, len(x.Items))}
			for i := range x.Items {
				merged.Items[i] = mergeWithin(x.Items[i], y.Items[i], tuplesLeft)
			}
			return merged
		}
	}
	if rankA, rankB := rankOf(host.ClassOf(a)), rankOf(host.ClassOf(b)); rankA > 0 && rankB > 0 && rankA != rankB {
		return derive(promoted(a, b), "as", a, b)
	}
	if informativeness(b) > informativeness(a) {
		return b
	}
	return a
}

func informativeness(v Value) int {
	var parts []Value
	switch v := v.(type) {
	case nil:
		return 0
	case *host.Unknown:
		if v.Type.Name == "" {
			return 1
		}
		return 3
	case *host.List:
		return 2 + min(len(v.Items), 1)
	case *object:
		parts = v.values
	case *host.Row:
		parts = v.Items
	}
	score := 2
	for _, part := range parts {
		if isUnknown(part) {
			score += 2
		}
	}
	return score
}
