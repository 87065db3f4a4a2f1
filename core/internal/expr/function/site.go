package function

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// code makes the closure for one call.
type code func(s *site) Eval

// site is one call that is being compiled, and later run.
type site struct {
	*Session
	*typed.Expr
	evals   []Eval
	refusal *diag.Failure
	warned  bool
	// lost counts the texts that a cast has made NULL.
	lost int
}

// body computes a call from the values of its arguments. It must not keep the slice.
type body func(s *site, args []value.Value) value.Value

// strict is code that gives NULL if any argument is NULL.
func strict(f body) code { return func(s *site) Eval { return s.apply(f, true) } }

// lenient is code that sees NULL arguments.
func lenient(f body) code { return func(s *site) Eval { return s.apply(f, false) } }

// apply returns the closure that evaluates the arguments, pays for their size, and calls f. SkipNulls makes it [strict].
func (s *site) apply(f body, skipNulls bool) Eval {
	args := make([]value.Value, len(s.evals))
	return func(row value.Row) value.Value {
		anyNull, work := false, 0
		for i, eval := range s.evals {
			args[i] = eval(row)
			anyNull, work = anyNull || args[i].IsNull(), work+size(args[i])
		}
		if anyNull && skipNulls || s.Failure != nil || !s.afford(work) {
			return value.Null
		}
		if v := f(s, args); s.afford(size(v)) {
			return v
		}
		return value.Null
	}
}

// size is roughly the bytes of a string or collection.
func size(v value.Value) int {
	switch v.Kind() {
	case value.StringKind:
		return len(v.Str())
	case value.ListKind:
		return 16 * len(v.List())
	case value.MapKind:
		return 32 * len(v.Entries())
	}
	return 0
}

// afford pays for handling so many bytes, or fails the job.
func (s *site) afford(bytes int) bool {
	switch {
	case bytes < 16:
		return true
	case bytes > limit.ValueBytes:
		s.raise(limit.ValueTooLarge())
	case s.Budget != nil && !s.Budget.Spend(bytes/16):
		s.raise(limit.Exhausted())
	}
	return s.Failure == nil
}

func (s *site) typeOf(i int) *types.Type { return s.Args[i].Type }

// summary shows a type as the code generator does.
func (s *site) summary(t *types.Type) string { return generatedInterval(t).Summary(s.Release) }

// generatedInterval returns a type as the code generator has it, which knows one interval of each kind.
func generatedInterval(t *types.Type) *types.Type {
	if t.Is(types.Intervals) {
		return throughTypeInformation(t).WithNotNull(t.NotNull)
	}
	return t
}

func (s *site) isLiteral(i int) bool { return s.Args[i].Kind == typed.Literal }

// raise fails the running job.
func (s *site) raise(failure *diag.Failure) value.Value {
	if s.Failure == nil {
		if failure.Text.IsZero() {
			failure.Explain("function-failed", "function", s.shownName(), "reason", failure.Message)
		}
		s.Failure = failure.At(s.Range).During(diag.Run)
	}
	return value.Null
}

func (s *site) throw(class, format string, args ...any) value.Value {
	return s.raise(diag.Reject(class, format, args...))
}

// refuse fails the planning of the job.
func (s *site) refuse(failure *diag.Failure) Eval {
	if s.refusal == nil {
		if failure.Text.IsZero() {
			failure.Explain("planner-refusal", "function", s.shownName(), "types", typeNames(s.Args))
			explainMixedTimestamps(failure, s)
		}
		s.refusal = failure.At(s.Range).During(diag.Plan)
	}
	return constant(value.Null)
}

// warn says something about this call, the first time.
func (s *site) warn(note func() *diag.Note) {
	if !s.warned && s.Warn != nil {
		s.warned = true
		s.Warn(note())
	}
}

// odd warns that Flink gives a value which is plainly not the right one.
func (s *site) odd(key string, args ...any) {
	s.warn(func() *diag.Note { return diag.Warn(s.Range, key, args...) })
}

func (s *site) shownName() string {
	f := Named(s.Name)
	names := append(f.Methods(), f.Statics()...)
	if s.Dialect == typed.SQL && s.NameRange.IsZero() {
		names = f.SQLNames()
	}
	return append(names, f.Name)[0]
}

func (s *site) show(v value.Value, t *types.Type) string {
	const most = 40
	shown := []rune(value.Printer{Release: release.Latest, Zone: s.Zone}.Print(v, t))
	if len(shown) > most {
		return string(shown[:most]) + "…"
	}
	return string(shown)
}

// The exceptions that functions throw most.
const (
	arithmeticException   = "java.lang.ArithmeticException"
	illegalArgument       = "java.lang.IllegalArgumentException"
	runtimeException      = "java.lang.RuntimeException"
	nullPointer           = "java.lang.NullPointerException"
	classCast             = "java.lang.ClassCastException"
	compileException      = "org.codehaus.commons.compiler.CompileException"
	tableRuntimeException = "org.apache.flink.table.api.TableRuntimeException"
)

// generatedException returns the class that generated code throws.
func (s *site) generatedException() string {
	if s.Release.Has(release.TableRuntimeExceptions) {
		return tableRuntimeException
	}
	return runtimeException
}

// noCode is the planner's refusal of a call for whose argument types it has no implementation.
func (s *site) noCode(operator string) Eval {
	c := call{release: s.Release}
	return s.unsupportedCall(operator, c.summaries(typesOf(s.Args)))
}

func (s *site) unsupportedCall(operator, argumentTypes string) Eval {
	return s.refuse(diag.Reject(cast.CodeGenException,
		"Unsupported call: %s(%s) \nIf you think this function should be supported, "+
			"you can create an issue and start a discussion for it.",
		operator, argumentTypes))
}

// brokenCode stands for generated code that does not compile, which fails the job as it starts. Flink's message names
// a line of that code.
func (s *site) brokenCode() Eval {
	s.refuse(diag.Reject(compileException, "The code generated for %s does not compile", s.shownName()))
	s.refusal.During(diag.Run)
	return constant(value.Null)
}

// meetsRaw reports whether a call has a RAW argument where the function needs another type. The API lets a legacy type pass.
func (f *Function) meetsRaw(e *typed.Expr) bool {
	for i, arg := range e.Args {
		if arg.Type.Root == types.Raw && !slices.ContainsFunc(f.takes.signatures, func(s signature) bool {
			return len(s.params) > 0 && arg.Type.Is(s.param(i).family)
		}) {
			return true
		}
	}
	return false
}

func (s *site) refuseRaw(f *Function) Eval {
	switch {
	case f.Name == "cardinality":
		return s.refuse(diag.Reject(cast.CodeGenException, "Expect an array or a map."))
	case f.Group == "text":
		return s.brokenCode()
	}
	return s.noCode(strings.ToUpper(f.Name))
}
