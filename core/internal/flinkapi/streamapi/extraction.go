package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

const invalidTypes = "org.apache.flink.api.common.functions.InvalidTypesException"

// isKnown reports whether we can tell what Flink makes of a type: it is the program's, the JDK's or Flink's, all through.
func (a *API) isKnown(ref typeinfo.Ref) bool {
	if isTuple(ref) && len(ref.Args) == 0 {
		return false
	}
	known := ref.Class != nil || a.Library.Declares(host.Box(ref.Name))
	return known && !slices.ContainsFunc(ref.Args, func(arg typeinfo.Ref) bool { return isTuple(ref) && !a.isKnown(arg) })
}

func isTuple(ref typeinfo.Ref) bool {
	return strings.HasPrefix(ref.Name, host.TuplePrefix) || strings.HasPrefix(ref.Name, host.ScalaTuplePrefix)
}

// extract is Extract, but heeds Scala's implicit values.
func (a *API) extract(ref typeinfo.Ref) *typeinfo.Type {
	if implicit := a.implicitTypes[ref.Name]; implicit != nil && ref.Dims == 0 && len(ref.Args) == 0 {
		return implicit
	}
	return a.Extract(ref)
}

// elementType returns the type of inline elements: in Java that of the first, in Scala what the compiler infers.
func (a *API) elementType(c *host.Call, elements []host.Arg) (*typeinfo.Type, error) {
	if a.Scala() {
		return a.inferredType(c, elements)
	}
	first := elements[0]
	if first.Value == nil {
		failure := host.NullPointer().At(first.Range)
		if a.Job.Has(release.HelpfulNullPointers) {
			failure.Message = `Cannot invoke "java.lang.Class.getName()" because "type" is null`
		}
		return nil, failure
	}
	t, failure := a.typeOfObject(first.Value, 0)
	if failure == nil {
		return t, nil
	}
	if failure.Verdict == diag.Rejected {
		overload := "fromElements(Collection, TypeInformation)"
		if c.Name == "fromData" {
			overload = "fromData(Collection, TypeInformation)"
		}
		failure.Wrap("java.lang.RuntimeException", "Could not create TypeInformation for type %s; please specify the "+
			"TypeInformation manually via StreamExecutionEnvironment#%s", host.ClassOf(first.Value), overload)
		a.offerStatedType(failure, c)
	}
	return nil, failure.At(first.Range)
}

func (a *API) inferredType(c *host.Call, elements []host.Arg) (*typeinfo.Type, error) {
	var ref typeinfo.Ref
	for _, element := range elements {
		if unknown, ok := element.Value.(*host.Unknown); ok {
			return nil, unknown.Err()
		}
		ref = unify(ref, host.RefOf(element.Value), true)
	}
	if len(c.TypeArgs) > 0 {
		ref = c.TypeArgs[0]
	} else if c.Assigning != nil && len(c.Assigning.Type.Args) > 0 {
		ref = c.Assigning.Type.Args[0]
	}
	if !a.isKnown(ref) {
		return nil, diag.Unsupported("%s", c.Name).Explain("unknown-class.result", "step", c.Name)
	}
	return a.extract(ref), nil
}

// unify returns the type that Scala gives to values of two types. Only at the top does it widen numbers.
func unify(a, b typeinfo.Ref, widens bool) typeinfo.Ref {
	numbers := []string{"java.lang.Integer", "java.lang.Long", "java.lang.Float", "java.lang.Double"}
	rankA, rankB := slices.Index(numbers, a.Name), slices.Index(numbers, b.Name)
	switch {
	case a.Name == "" || b.Name == "":
		if a.Name == "" {
			return b
		}
		return a
	case a.Name == b.Name && len(a.Args) == len(b.Args):
		a.Args = slices.Clone(a.Args)
		for i := range a.Args {
			a.Args[i] = unify(a.Args[i], b.Args[i], false)
		}
		return a
	case a.Name == b.Name:
		return a
	case widens && rankA >= 0 && rankB >= 0:
		return typeinfo.Ref{Name: numbers[max(rankA, rankB)]}
	}
	return typeinfo.Ref{Name: host.ObjectClass}
}

// typeOfObject is what Flink makes of an object: it looks into tuples and rows, and otherwise goes by the class.
func (a *API) typeOfObject(v host.Value, depth int) (*typeinfo.Type, *diag.Failure) {
	const deepest = 32
	var items []host.Value
	switch v := v.(type) {
	case *host.Unknown:
		return nil, v.Err()
	case *host.Tuple:
		if at := slices.Index(v.Items, nil); at >= 0 {
			return nil, diag.Reject(invalidTypes, "Automatic type extraction is not possible on candidates with null values. "+
				"Please specify the types directly.").Explain("bad-elements.null-first", "field", at)
		}
		items = v.Items
	case *host.Row:
		if v.NamedOnly {
			return nil, diag.Reject("java.lang.IllegalArgumentException",
				"Accessing a field by position is not supported in name-based field mode.").Explain("bad-elements.named-row")
		}
		if slices.Contains(v.Items, nil) {
			return typeinfo.GenericOf(typeinfo.RowClass), nil
		}
		items = v.Items
	default:
		ref := host.RefOf(v)
		ref.Args = nil
		return a.Extract(ref), nil
	}
	fields := make([]*typeinfo.Type, len(items))
	for i, item := range items {
		var failure *diag.Failure
		if depth >= deepest || !a.Job.Budget.Spend(1) {
			return nil, diag.Unsupported("%s", host.ClassOf(v))
		}
		if fields[i], failure = a.typeOfObject(item, depth+1); failure != nil {
			return nil, failure
		}
	}
	if _, isRow := v.(*host.Row); isRow {
		return typeinfo.RowOf(nil, fields...), nil
	}
	return typeinfo.TupleOf(fields...), nil
}
