package typeinfo

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Reflect is DataTypes.of(Class), which toDataStream(table, Class) uses too: the Table API's own reading of a class.
// Its rules are not the POJO rules. The result is External, and its Table is the data type.
func Reflect(ref Ref) (*Type, error) {
	reflection := reflector{}
	info, reason := reflection.reflect(ref)
	if reason != nil {
		kind := "class "
		if ref.Class != nil && ref.Class.Form == InterfaceClass {
			kind = "interface "
		}
		return nil, reason.Wrap(diag.ValidationException,
			"Could not extract a data type from '%s%s'. Please pass the required data type manually or allow RAW types.", kind, ref.Name)
	}
	info.External = true
	return info, nil
}

type reflector struct {
	open    []*Class
	visited int
}

func (e *reflector) reflect(ref Ref) (*Type, *diag.Failure) {
	known := func(info *Type, column *types.Type) (*Type, *diag.Failure) {
		typed := *info
		typed.Table = column.WithNotNull(ref.isPrimitive())
		return &typed, nil
	}
	atom := AtomicOf(ref.Name)
	switch {
	case ref.Dims == 1 && ref.Name == "byte":
		return known(ArrayOf(Byte, true), types.Bytes())
	case ref.Dims > 0:
		elemRef := ref
		elemRef.Dims--
		elem, failure := e.reflect(elemRef)
		if failure != nil {
			return nil, failure
		}
		array := ArrayOf(elem, elemRef.isPrimitive())
		return known(array, types.ArrayOf(elem.Table).WithConversion(array.Class))
	case atom == BigDecimal:
		return nil, unreadable(ref.Name, "Values of '%s' need fixed precision and scale.").Explain("class-not-extractable.decimal")
	case atom != nil && atom.Root() != types.Raw:
		return known(atom, atom.atomType(9))
	case e.visited > maxClasses:
		return nil, tooManyClasses()
	case ref.Name == "java.util.List" && len(ref.Args) == 1, ref.Name == "java.util.Map" && len(ref.Args) == 2:
		return e.collection(ref)
	case ref.Class != nil:
		return e.class(ref)
	case strings.HasPrefix(ref.Name, javaTuple) && len(ref.Args) == 0:
		return nil, unreadable("T0", "Unresolved type variable '%s'. A data type cannot be extracted from a type variable. "+
			"The original content might have been erased due to Java type erasure.").Explain("class-not-extractable.tuple")
	case strings.HasPrefix(ref.Name, javaTuple):
		members := make([]Member, len(ref.Args))
		for i, field := range numbered("f", 0, make([]*Type, len(ref.Args))) {
			members[i] = Member{Name: field.Name, Type: ref.Args[i]}
		}
		return e.composite(&Type{Kind: Tuple, Class: ref.Name}, members)
	case strings.HasPrefix(ref.Name, "scala.Tuple"):
		return nil, unreadable(RowClass, "Scala tuples are not supported. Use case classes or '%s' instead.").
			Explain("class-not-extractable.tuple")
	case ref.Name == "java.lang.Object":
		return nil, unreadable(ref.Name, "Cannot extract a data type from a pure '%s' class. Usually, this indicates that class "+
			"information is missing or got lost. Please specify a more concrete class or treat it as a RAW type.")
	}
	return nil, diag.Unsupported("DataTypes.of(%s.class)", SimpleName(ref.Name))
}

func unreadable(class, format string) *diag.Failure {
	failure := diag.Validation(format, class)
	return failure.Explain("class-not-extractable", "class", SimpleName(class), "reason", failure.Message)
}

func (e *reflector) collection(ref Ref) (*Type, *diag.Failure) {
	e.visited++
	parts := make([]*Type, len(ref.Args))
	for i, arg := range ref.Args {
		var failure *diag.Failure
		if parts[i], failure = e.reflect(arg); failure != nil {
			return nil, failure
		}
	}
	if len(parts) == 1 {
		list := ListOf(parts[0])
		list.Table = types.ArrayOf(parts[0].Table).WithConversion(list.Class)
		return list, nil
	}
	entries := MapOf(parts[0], parts[1])
	entries.Table = types.MapOf(parts[0].Table, parts[1].Table)
	return entries, nil
}

func (e *reflector) class(ref Ref) (*Type, *diag.Failure) {
	class := ref.Class
	members, _ := class.allMembers(bind(ref))
	order := class.assigningConstructor(members)
	if class.Form == EnumClass {
		return nil, diag.Unsupported("DataTypes.of(%s.class)", SimpleName(class.Name))
	}
	if at, failure := e.brokenRule(class, members, order != nil); failure != nil {
		return nil, failure.See(at, diag.Say("class-not-extractable.here"))
	}
	e.open = append(e.open, class)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	slices.SortFunc(members, func(a, b Member) int {
		if order == nil {
			return strings.Compare(a.Name, b.Name)
		}
		return slices.Index(order, a.Name) - slices.Index(order, b.Name)
	})
	info := &Type{Kind: POJO, Class: class.Name, Declared: class}
	if class.Form == ScalaCaseClass {
		info.Kind = CaseClass
	}
	return e.composite(info, members)
}

func (e *reflector) brokenRule(class *Class, members []Member, assignsAll bool) (source.Range, *diag.Failure) {
	rule := ""
	switch {
	case class.Abstract || class.Form == InterfaceClass:
		rule = "Class '%s' must not be abstract."
	case !class.Public:
		rule = "Class '%s' is not public."
	case class.Inner:
		rule = "Class '%s' is a not a static, globally accessible class."
	case slices.Contains(e.open, class):
		rule = "Cyclic reference detected for class '%s'. Attributes of structured types must not " +
			"(transitively) reference the structured type itself."
	case len(members) == 0:
		rule = "Class '%s' has no fields."
	}
	if rule != "" {
		return class.NameRange, unreadable(class.Name, rule)
	}
	mutable := true
	for _, member := range members {
		field := "Field '" + strings.ReplaceAll(member.Name, "%", "%%") + "' of class '%s' is "
		switch {
		case !member.Public && class.exactGetter(member) == nil && class.Form == PlainClass:
			return member.NameRange, unreadable(class.Name, field+"neither publicly accessible nor does it have a corresponding getter method.")
		case member.Final || class.Form != PlainClass:
			mutable = false
		case !member.Public && class.exactSetter(member) == nil:
			return member.NameRange, unreadable(class.Name,
				field+"mutable but is neither publicly accessible nor does it have a corresponding setter method.")
		}
	}
	hasDefault := slices.ContainsFunc(class.Constructors, func(c Method) bool { return c.Public && len(c.Params) == 0 })
	switch {
	case !assignsAll && !mutable:
		names := make([]string, len(members))
		for i, member := range members {
			names[i] = member.Name
		}
		rule = "Class '%s' has immutable fields and thus requires a constructor that is publicly accessible and assigns all fields: " +
			strings.Join(names, ", ")
	case !assignsAll && !hasDefault:
		rule = "Class '%s' has neither a constructor that assigns all fields nor a default constructor."
	default:
		return source.Range{}, nil
	}
	return class.NameRange, unreadable(class.Name, rule)
}

func (e *reflector) composite(info *Type, members []Member) (*Type, *diag.Failure) {
	e.visited++
	columns := make([]types.Field, len(members))
	for i, member := range members {
		part, failure := e.reflect(member.Type)
		if failure != nil {
			return nil, failure.See(member.NameRange, diag.Say("class-not-extractable.here"))
		}
		info.Fields = append(info.Fields, Field{Name: member.Name, Type: part, Primitive: member.Type.isPrimitive(), Range: member.NameRange})
		columns[i] = types.Field{Name: member.Name, Type: part.Table}
	}
	info.Table = structured(info.Class, columns)
	return info, nil
}
