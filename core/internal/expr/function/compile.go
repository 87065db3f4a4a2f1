package function

import (
	"slices"
	"time"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Eval computes an expression for a row. If that fails, the result is NULL and the session has a Failure.
type Eval func(row value.Row) value.Value

// Session is what expressions need of the job that they run in. Only Release is required.
type Session struct {
	Release release.Release
	// Zone is table.local-time-zone; nil is UTC.
	Zone *time.Location
	// LegacyCasts is table.exec.legacy-cast-behaviour.
	LegacyCasts bool
	// Now gives the processing time, in milliseconds.
	Now func() int64
	// Start, which a batch job has, is the time of all its clock functions but those of the row.
	Start *int64
	// Watermark gives the current watermark of the operator that is running, if it has had one.
	Watermark func() (millis int64, ok bool)
	// Seed starts the random numbers.
	Seed   int64
	Budget *limit.Budget
	// Warn is told of values that may not be what was meant, at most once for each call in the program.
	Warn func(*diag.Note)
	// Approximates, if set, is told of each call whose last digit may not be the JVM's.
	Approximates func(name string, at source.Range)
	// Failure is the first exception that an Eval has thrown. Check it after each row.
	Failure *diag.Failure

	random *javanum.Random
	// sinkCasts says that the planner casts the whole result to its declared types, which makes it nullable again.
	sinkCasts bool
}

// Compile returns the code for an expression, or the failure with which Flink's planner refuses it.
// The values are of e's type, except that strings are cut to its length only by [Session.CompileSink].
func (s *Session) Compile(e *typed.Expr) (Eval, error) {
	planned, err := s.Plan(e, nil)
	if err != nil {
		return nil, err
	}
	if planned.Type.Root == types.Time && isLiteral(planned) && !s.Release.Has(release.SQLStylePrinting) {
		return constant(wholeSeconds(planned.Value)), nil
	}
	keepsScale := planned.IsCall("truncate") && !s.Release.Has(release.RescaledTruncation)
	if !keepsScale && !types.Interoperable(planned.Type, e.Type) && types.CastsImplicitly(planned.Type, e.Type.WithNotNull(false)) {
		planned = Cast(planned, e.Type.WithNotNull(false))
	}
	eval, failure := s.compile(planned)
	if failure != nil {
		return nil, failure
	}
	converts := planned.IsCall("cast") && !types.EqualIfNullable(planned.Type, planned.Args[0].Type) // and absorbs the sink's cast
	if s.sinkCasts && planned.Type.NotNull && !converts {
		return eval, nil
	}
	return s.written(planned, eval), nil
}

// ExpectSink tells the session, before it compiles a pipeline, the declared and the planned columns of the result.
func (s *Session) ExpectSink(declared, planned []types.Field) {
	s.sinkCasts = !slices.EqualFunc(planned, declared, func(from, to types.Field) bool {
		return types.NeedsNoCast(from.Type, to.Type.WithNotNull(false))
	})
}

// CompileSink returns the code that fits column i of a result to a sink, given the type that [Session.Plan] finds for it.
// It is nil if nothing need be done. If the planned type does not cast implicitly, the caller refuses the sink instead.
func (s *Session) CompileSink(columns []types.Field, i int, planned *types.Type) Eval {
	declared := columns[i].Type.WithNotNull(false)
	if declared.Root == types.Time && !s.Release.Has(release.SQLStylePrinting) {
		at := &site{Session: s, Expr: typed.NewCall("cast", declared, source.Range{})}
		return func(row value.Row) value.Value {
			if hour := row[i].Int() / 3_600_000; hour < 0 || hour > 23 { // no LocalTime has it
				return at.throw("java.time.DateTimeException", "Invalid value for HourOfDay (valid values 0 - 23): %d", hour)
			}
			return row[i]
		}
	}
	if !types.Interoperable(planned, declared) || types.NeedsNoCast(planned, declared) {
		return nil
	}
	column := &typed.Expr{Kind: typed.Column, Index: i, Name: columns[i].Name, Type: planned}
	eval, _ := s.compile(Cast(column, declared))
	return eval
}

// CompileConstantTime returns the code that gives a sink column i, which holds constant times. The planner's TIME has no
// fraction, but it computes with a constant before it cuts that off.
func CompileConstantTime(i int) Eval {
	return func(row value.Row) value.Value { return wholeSeconds(row[i]) }
}

func wholeSeconds(time value.Value) value.Value {
	if time.IsNull() {
		return time
	}
	return value.Int(time.Int() / 1000 * 1000)
}

// generatedType is the type that generated code has for a result. For an element it is that of all elements, even if
// there may be none.
func generatedType(e *typed.Expr) *types.Type {
	if (e.IsCall("at") || e.IsCall("element")) && e.Args[0].Type.Elem != nil {
		return e.Args[0].Type.Elem
	}
	return e.Type
}

// written imitates generated code, which never looks at the null flag of a result that it believes NOT NULL, and so
// writes the placeholder that stands for NULL.
func (s *Session) written(planned *typed.Expr, eval Eval) Eval {
	t := generatedType(planned)
	placeholder := NullPlaceholder(t)
	if !t.NotNull || placeholder.IsNull() || !s.Release.Has(release.NullPlaceholders) || planned.Kind != typed.Call ||
		!planned.Any(func(e *typed.Expr) bool { return !e.Type.NotNull }) {
		return eval
	}
	at := &site{Session: s, Expr: planned}
	return func(row value.Row) value.Value {
		if v := eval(row); !v.IsNull() || s.Failure != nil {
			return v
		}
		at.odd("odd-value.placeholder", "value", "'"+at.show(placeholder, t)+"'")
		return placeholder
	}
}

// NullPlaceholder returns what generated code holds for a NULL of a type. It is NULL where we do not model that.
func NullPlaceholder(t *types.Type) value.Value {
	switch {
	case t.Is(types.Integers | types.Intervals | 1<<types.Date | 1<<types.Time):
		return value.Int(-1)
	case t.Is(types.Approximates):
		return value.Float(-1)
	case t.Is(types.CharacterStrings):
		return value.String("")
	case t.Root == types.Boolean:
		return value.Bool(false)
	}
	return value.Null
}

func (s *Session) compile(e *typed.Expr) (Eval, *diag.Failure) {
	switch e.Kind {
	case typed.Column:
		index := e.Index
		return func(row value.Row) value.Value { return row[index] }, nil
	case typed.Literal, typed.TypeLiteral:
		return constant(e.Value), nil
	}
	f := Named(e.Name)
	if e.Code == nil && (f == nil || f.code == nil) {
		return nil, diag.Unsupported("%s in this place", e.Name).At(e.Range)
	}
	at := &site{Session: s, Expr: e, evals: make([]Eval, len(e.Args))}
	for i, arg := range e.Args {
		if at.evals[i], at.refusal = s.compile(arg); at.refusal != nil {
			return nil, at.refusal
		}
	}
	if e.Code != nil {
		return at.userCode()
	}
	if f.meetsRaw(e) {
		eval := at.refuseRaw(f)
		return eval, at.refusal
	}
	eval := f.code(at)
	return eval, at.refusal
}

func constant(v value.Value) Eval { return func(value.Row) value.Value { return v } }

func (s *Session) casts() cast.Rules {
	return cast.Rules{Release: s.Release, Zone: s.Zone, Legacy: s.LegacyCasts}
}

func (s *Session) now() int64 {
	if s.Now == nil {
		return 0
	}
	return s.Now()
}

func (s *Session) randomNumbers() *javanum.Random {
	if s.random == nil {
		s.random = javanum.NewRandom(s.Seed)
	}
	return s.random
}
