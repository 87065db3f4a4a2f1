package tableapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// definedFunction is an object of a function class of the program's. Only the shapes that have been recorded on Flink
// are bound: arguments of text, numbers and booleans, and results of those or of flat composites of them.
type definedFunction struct {
	*typed.UserFunction
	machine *host.Machine
	object  host.Instance
	// generics are the type arguments of Flink's class: the result, and then the accumulator.
	generics []typeinfo.Ref
}

// functionObject returns a function object as it is, or a new one of a class, or nil.
func functionObject(c *host.Call, v host.Value) host.Instance {
	object, _ := v.(host.Instance)
	if literal, ok := v.(host.ClassLiteral); ok && literal.Type.Class != nil &&
		slices.ContainsFunc(literal.Type.Class.Constructors, func(m typeinfo.Method) bool { return m.Public && len(m.Params) == 0 }) {
		object, _ = c.Program.Blank(literal.Type.Class) // its failure is already in the job
	}
	return object
}

// userFunction returns the function of an object or a class that the program declares, or nil.
func userFunction(c *host.Call, v host.Value, name string) *typed.UserFunction {
	object := functionObject(c, v)
	if object == nil || !object.Class().Public || object.Class().Inner {
		return nil
	}
	for _, super := range object.Supertypes() {
		kind, _ := strings.CutPrefix(super.Name, tablePackage+"functions.")
		if !slices.Contains([]string{"ScalarFunction", "TableFunction", "AggregateFunction", "TableAggregateFunction"}, kind) {
			continue
		}
		f := &typed.UserFunction{Name: name, Aggregates: strings.Contains(kind, "Aggregate"), GivesRows: strings.HasPrefix(kind, "Table")}
		applied := c.Name == "apply" || c.Name == "distinct"
		f.Legacy = c.Name == "registerFunction" || applied && (f.Aggregates || !c.Job.Has(release.NewFunctionsEverywhere))
		f.Bind = (&definedFunction{f, c.Machine, object, slices.Concat(super.Args, make([]typeinfo.Ref, 2))}).bind
		return f
	}
	return nil
}

func isPlain(t *types.Type) bool {
	return t.Is(types.CharacterStrings | types.Integers | types.Approximates | 1<<types.Boolean)
}

func (f *definedFunction) bind(args []*typed.Expr, dialect typed.Dialect) (*typed.Code, error) {
	j := f.machine.Job
	code := &typed.Code{UserFunction: f.UserFunction}
	unsupported := diag.UserFunction(f.Name)
	method, params := f.overload(args)
	if method == nil {
		given := make([]string, len(args))
		for i, arg := range args {
			given[i] = arg.Type.String()
		}
		unsupported.NoOverload = true
		return nil, unsupported.Explain("user-function.arguments", "name", f.Name, "types", given)
	}
	for i, param := range params {
		code.Params = append(code.Params, param.LegacyType().WithNotNull(args[i].Type.NotNull))
	}
	info, result := f.resultType(method)
	if result == nil {
		return nil, unsupported.Explain("user-function.types", "name", f.Name, "release", j.Release)
	}
	if f.Legacy && !f.Aggregates && !f.GivesRows {
		primitive := host.Unbox(method.Result.Name) == method.Result.Name
		result = result.WithNotNull(primitive && (dialect == typed.SQL || j.Has(release.PrimitiveResultsAreNotNull)))
	}
	code.Result = result
	if f.GivesRows {
		fields := result.Fields
		if !result.IsComposite() {
			fields = []types.Field{{Name: "f0", Type: result}}
			if !f.Legacy && !f.Aggregates && (dialect == typed.SQL || j.Has(release.UnnamedFunctionColumn)) {
				fields[0].Name = "EXPR$0"
			}
		}
		code.Result = types.ArrayOf(types.RowOf(fields...))
	}
	code.Open = func(retracts bool) (typed.Instance, error) { return f.open(method, params, info, retracts) }
	return code, nil
}

// overload returns the method whose parameters are of the arguments' types, or else the only one to which they widen.
func (f *definedFunction) overload(args []*typed.Expr) (found *typeinfo.Method, params []*typeinfo.Type) {
	name, first, widened := "eval", 0, 0
	if f.Aggregates {
		name, first = "accumulate", 1
	}
	for _, method := range f.object.Class().Methods {
		if method.Name != name || !method.Public || len(method.Params) != first+len(args) {
			continue
		}
		var atoms []*typeinfo.Type
		exact := true
		for i, param := range method.Params[first:] {
			atom, given := typeinfo.AtomicOf(param.Type.Name), args[i].Type
			if param.Type.Name == host.ObjectClass && !f.Legacy && jvm.Any(f.machine.Program.SyntaxAt(method.NameRange), isAnyInputHint) {
				atom = typeinfo.OfColumn(given, nil)
			}
			if atom == nil || param.Type.Dims > 0 || !isPlain(atom.LegacyType()) ||
				!f.Legacy && !given.NotNull && typeinfo.IsPrimitive(param.Type.Name) {
				break
			}
			wanted := atom.LegacyType().WithNotNull(false)
			same := given.Root == wanted.Root || given.Is(types.CharacterStrings) && wanted.Is(types.CharacterStrings)
			if same || !f.Legacy && given.Is(types.Numbers) && types.CastsImplicitly(given, wanted) {
				atoms, exact = append(atoms, atom), exact && same
			}
		}
		if len(atoms) == len(args) {
			found, params = &method, atoms
			if exact {
				return found, params
			}
			widened++
		}
	}
	if widened > 1 {
		return nil, nil
	}
	return found, params
}

// resultType returns the class and the type of what a method gives or collects. The type is nil if we cannot be sure of it.
func (f *definedFunction) resultType(method *typeinfo.Method) (info *typeinfo.Type, t *types.Type) {
	j, class, ref := f.machine.Job, f.object.Class(), f.generics[0]
	if !f.Aggregates && !f.GivesRows {
		ref = method.Result
	}
	hinted, understood := resultHint(f.machine.Program.SyntaxAt(class.NameRange))
	switch {
	case f.object.Has("getTypeInference") || f.object.Has("getParameterTypes") || f.object.Has("emitUpdateWithRetract"):
	case f.Legacy && f.object.Has("getResultType"):
		var signature []host.Value
		if !f.Aggregates && !f.GivesRows {
			signature = append(signature, &host.Array{})
		}
		stated, _ := f.object.Invoke("getResultType", signature...) // its failure is already in the job
		info = f.machine.TypeOf(stated)
	case f.Legacy && len(ref.Args) > 0 && !f.Aggregates && !f.GivesRows: // Flink sees only the erased class
	case f.Legacy:
		info = f.machine.Extract(ref)
	case !understood || !f.isReflected():
	case hinted != nil:
		if t, _ = sqlbind.ParseType(j.Context(), source.Unmapped(hinted.Value.Text)); t != nil {
			info = typeinfo.OfColumn(t, nil)
		}
	default:
		if info, _ = typeinfo.Reflect(ref); info != nil && (f.GivesRows || !info.IsComposite() || j.Has(release.NewFunctionsEverywhere)) {
			t = info.Table
		}
	}
	if f.Legacy && info != nil {
		t = info.LegacyType()
		if t = t.WithNotNull(false); t.IsComposite() {
			for i := range t.Fields {
				t.Fields[i].Type = t.Fields[i].Type.WithNotNull(false)
			}
		}
	}
	isOdd := func(field types.Field) bool {
		return !isPlain(field.Type) || field.Type.NotNull && !j.Has(release.PrimitiveResultsAreNotNull)
	}
	if t == nil || t.IsComposite() && slices.ContainsFunc(t.Fields, isOdd) ||
		!t.IsComposite() && (!isPlain(t) || f.GivesRows && !f.Legacy && !j.Has(release.NewFunctionsEverywhere)) {
		return nil, nil
	}
	return info, t
}

// isReflected reports whether Flink's reflection can read the function's type arguments, which Scala's primitives hide.
func (f *definedFunction) isReflected() bool {
	if f.Aggregates {
		if _, err := typeinfo.Reflect(f.generics[1]); err != nil || !f.machine.Job.Has(release.NewFunctionsEverywhere) {
			return false
		}
	}
	return !typeinfo.IsPrimitive(f.generics[0].Name)
}

// checkSerializable refuses a function object, or the object that a class literal makes, that Java cannot serialize.
// The path is the one that it is registered under, or "" for a call.
func checkSerializable(c *host.Call, arg host.Arg, path string) error {
	object := functionObject(c, arg.Value)
	if object == nil || !c.Job.Has(release.NewFunctionsEverywhere) || c.Name == "registerFunction" {
		return nil
	}
	flaw := c.Program.Unserializable(object)
	if flaw == nil {
		return nil
	}
	failure := diag.Validation("Function class 'class %s' is not serializable. Make sure that the class is self-contained "+
		"(i.e. no references to outer classes) and all inner fields are serializable as well.", object.Class().Name)
	switch {
	case strings.Contains(c.Name, "System"):
		failure.Message = "Could not register temporary system function '" + path + "' due to implementation errors."
	case strings.Contains(c.Name, "Temporary"):
		failure.Message = "Could not register temporary catalog function 'default_catalog.default_database." + path +
			"' due to implementation errors."
	}
	return flaw.Refuse(c, flaw.Cause(failure), arg.Range)
}
