package typeinfo

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

// Extract returns the type information that Flink's TypeExtractor makes of a type; for a Scala case class,
// tuple or collection, what the Scala API's macro makes of it.
// For a type of more than maxClasses classes it panics with the limit's *diag.Failure, which ends the run.
func Extract(ref Ref, r release.Release) *Type {
	return (&extractor{release: r}).extract(ref)
}

// maxClasses bounds one extraction, since classes that each hold the next twice make an exponential tree.
// Tuples count too: type variables can double them in the same way.
const maxClasses = 2000

type extractor struct {
	release release.Release
	// open are the classes being analysed; one that holds itself is generic there.
	open    []*Class
	visited int
}

func (e *extractor) visit() {
	if e.visited++; e.visited > maxClasses {
		panic(tooManyClasses())
	}
}

func tooManyClasses() *diag.Failure {
	return diag.OverLimit(diag.Say("limit.classes", "count", maxClasses))
}

// bindings gives the type variables in scope their arguments.
type bindings map[string]Ref

func (b bindings) resolve(ref Ref) Ref {
	if bound, ok := b[ref.Name]; ok {
		bound.Dims += ref.Dims
		return bound
	}
	if len(ref.Args) > 0 && len(b) > 0 {
		ref.Args = slices.Clone(ref.Args)
		for i, arg := range ref.Args {
			ref.Args[i] = b.resolve(arg)
		}
	}
	return ref
}

func bind(ref Ref) bindings {
	bound := bindings{}
	for i, name := range ref.Class.TypeParams {
		bound[name] = Ref{Name: "java.lang.Object"}
		if i < len(ref.Args) {
			bound[name] = ref.Args[i]
		}
	}
	return bound
}

const javaTuple = "org.apache.flink.api.java.tuple.Tuple"

func (e *extractor) extract(ref Ref) *Type {
	if ref.Dims > 0 {
		ref.Dims--
		return ArrayOf(e.extract(ref), ref.isPrimitive())
	}
	switch atom := AtomicOf(ref.Name); {
	case atom != nil && !strings.HasPrefix(ref.Name, "java.time.Local"):
		// LocalDate and its kin have type information, but only a program that names it gets it.
		return atom
	case ref.Class != nil:
		return e.declared(ref)
	case strings.HasPrefix(ref.Name, javaTuple) && len(ref.Args) > 0:
		return TupleOf(e.each(ref.Args)...)
	case strings.HasPrefix(ref.Name, "scala.Tuple") && len(ref.Args) > 0:
		return ScalaTupleOf(e.each(ref.Args)...)
	case ref.Name == "scala.Array" && len(ref.Args) == 1:
		return ArrayOf(e.extract(ref.Args[0]), ref.Args[0].isPrimitive())
	case e.release.Has(release.CollectionTypeInfo) && !slices.ContainsFunc(ref.Args, func(arg Ref) bool { return len(arg.Args) > 0 }):
		if collection := e.collection(ref); collection != nil {
			return collection
		}
	}
	return GenericOf(ref.Name)
}

func (e *extractor) each(refs []Ref) []*Type {
	if len(refs) > 1 {
		e.visit()
	}
	return lists.Map(refs, e.extract)
}

func (e *extractor) collection(ref Ref) *Type {
	var info *Type
	switch args := e.each(ref.Args); {
	case ref.Name == "java.util.Map" && len(args) == 2:
		info = MapOf(args[0], args[1])
	case len(args) != 1:
		return nil
	case ref.Name == "java.util.List" || ref.Name == "java.util.Collection" || ref.Name == "java.lang.Iterable":
		info = ListOf(args[0])
	case ref.Name == "java.util.Set":
		info = &Type{Kind: Generic, Class: ref.Name, Elem: args[0]}
	default:
		return nil
	}
	info.Nullable = true
	return info
}

func (e *extractor) declared(ref Ref) *Type {
	class := ref.Class
	info := &Type{Kind: Generic, Class: class.Name, Declared: class}
	if e.visit(); slices.Contains(e.open, class) || class.Form == InterfaceClass {
		return info
	}
	e.open = append(e.open, class)
	defer func() { e.open = e.open[:len(e.open)-1] }()

	members, root := class.allMembers(bind(ref))
	switch {
	case class.Form == EnumClass:
		info.Kind = Enum
	case class.Form == ScalaCaseClass:
		info.Kind, info.Fields = CaseClass, e.fields(class.caseMembers(members))
	case strings.HasPrefix(root.Name, javaTuple) && len(members) == 0:
		info.Kind, info.Fields = Tuple, numbered("f", 0, e.each(root.Args))
	default:
		info.Flaws = findFlaws(class, members, e.release)
		if len(info.Flaws) == 0 {
			info.Kind, info.Fields = POJO, e.fields(members)
			slices.SortFunc(info.Fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
		}
	}
	return info
}

func (e *extractor) fields(members []Member) []Field {
	fields := make([]Field, len(members))
	for i, member := range members {
		fields[i] = Field{
			Name: member.Name, Type: e.extract(member.Type), Primitive: member.Type.isPrimitive(), Range: member.NameRange,
		}
	}
	return fields
}
