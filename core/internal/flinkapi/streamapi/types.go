package streamapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
)

type typeConstant struct {
	name string
	info *typeinfo.Type
	// legacy is its name in BasicTypeInfo and its kin.
	legacy string
}

func typeConstants() []typeConstant {
	return []typeConstant{
		{"STRING", typeinfo.String, "STRING_TYPE_INFO"}, {"BOOLEAN", typeinfo.Boolean, "BOOLEAN_TYPE_INFO"},
		{"BYTE", typeinfo.Byte, "BYTE_TYPE_INFO"}, {"SHORT", typeinfo.Short, "SHORT_TYPE_INFO"},
		{"INT", typeinfo.Integer, "INT_TYPE_INFO"}, {"LONG", typeinfo.Long, "LONG_TYPE_INFO"},
		{"FLOAT", typeinfo.Float, "FLOAT_TYPE_INFO"}, {"DOUBLE", typeinfo.Double, "DOUBLE_TYPE_INFO"},
		{"CHAR", typeinfo.Character, "CHAR_TYPE_INFO"}, {"BIG_DEC", typeinfo.BigDecimal, "BIG_DEC_TYPE_INFO"},
		{"BIG_INT", typeinfo.BigInteger, "BIG_INT_TYPE_INFO"}, {"INSTANT", typeinfo.Instant, "INSTANT_TYPE_INFO"},
		{"SQL_DATE", typeinfo.SQLDate, "DATE"}, {"SQL_TIME", typeinfo.SQLTime, "TIME"},
		{"SQL_TIMESTAMP", typeinfo.SQLTimestamp, "TIMESTAMP"},
		{"LOCAL_DATE", typeinfo.LocalDate, "LOCAL_DATE"}, {"LOCAL_TIME", typeinfo.LocalTime, "LOCAL_TIME"},
		{"LOCAL_DATE_TIME", typeinfo.LocalDateTime, "LOCAL_DATE_TIME"},
	}
}

func information(t *typeinfo.Type) (host.Value, error) { return host.TypeInformation{Type: t}, nil }

const typeInfoPackage = "org.apache.flink.api.common.typeinfo."

func typeClasses() []host.Class {
	classes := []host.Class{
		{Name: typesClass, Declare: declareTypes},
		{Name: host.TypeInformationClass, Declare: declareTypeInformation},
		{Name: typeInfoPackage + "TypeHint", Declare: func(m *host.Members) {
			m.Method("getTypeInfo() TypeInformation", func(c *host.Call) (host.Value, error) { return apiOf(c).typeOf(c, c.Receiver) })
		}},
		{Name: "org.apache.flink.api.java.typeutils.RowTypeInfo", Declare: func(m *host.Members) {
			m.Method("new(TypeInformation[], String[])", func(c *host.Call) (host.Value, error) {
				return rowType(c, c.Arg(1), itemsOf(c.Arg(0)))
			})
			m.Method("new(TypeInformation...)", func(c *host.Call) (host.Value, error) { return rowType(c, nil, c.Values(0)) })
		}},
		{Name: "org.apache.flink.api.java.typeutils.TupleTypeInfo", Declare: func(m *host.Members) {
			m.Methods("new(TypeInformation...); static getBasicTupleTypeInfo(Class...)", tupleType)
		}},
		{Name: "org.apache.flink.api.java.typeutils.TypeExtractor", Declare: func(m *host.Members) {
			m.Methods("static getForClass(Class) TypeInformation; static createTypeInfo(Class) TypeInformation", onAPI((*API).typeOfArg))
		}},
		{Name: "org.apache.flink.api.scala.package", Imported: true, Declare: func(m *host.Members) {
			if m.Scala {
				m.Methods("static createTypeInformation() TypeInformation; static implicitly() TypeInformation", onAPI((*API).typeOfArg))
			}
		}},
	}
	for _, name := range []string{"BasicTypeInfo", "SqlTimeTypeInfo", "LocalTimeTypeInfo"} {
		classes = append(classes, host.Class{Name: typeInfoPackage + name, Declare: func(m *host.Members) {
			for _, constant := range typeConstants() {
				m.Field("static "+constant.legacy+" TypeInformation", host.Returning(host.TypeInformation{Type: constant.info}))
			}
		}})
	}
	return classes
}

// declareTypes serves all of Flink's classes named Types. The Table API's has methods where the others have fields.
func declareTypes(m *host.Members) {
	for _, constant := range append(typeConstants(), typeConstant{name: "DECIMAL", info: typeinfo.BigDecimal},
		typeConstant{name: "JAVA_BIG_DEC", info: typeinfo.BigDecimal}) {
		m.Field("static "+constant.name+" TypeInformation", host.Returning(host.TypeInformation{Type: constant.info}))
		m.Method("static "+constant.name+"() TypeInformation", host.Returning(host.TypeInformation{Type: constant.info}))
	}
	m.Method("static TUPLE(TypeInformation...) TypeInformation", tupleType)
	m.Method("static ROW(TypeInformation...) TypeInformation", func(c *host.Call) (host.Value, error) {
		return rowType(c, nil, c.Values(0))
	})
	m.Method("static ROW_NAMED(String[], TypeInformation...) TypeInformation", func(c *host.Call) (host.Value, error) {
		return rowType(c, c.Arg(0), c.Values(1))
	})
	m.Method("static ROW(String[], Object[]) TypeInformation", func(c *host.Call) (host.Value, error) {
		return rowType(c, c.Arg(0), itemsOf(c.Arg(1)))
	})
	container := func(signature string, of func(parts []*typeinfo.Type) *typeinfo.Type) {
		m.Method("static "+signature+" TypeInformation", func(c *host.Call) (host.Value, error) {
			parts, err := typesOf(c, c.Values(0))
			if err != nil {
				return nil, err
			}
			return information(of(parts))
		})
	}
	container("LIST(TypeInformation)", func(parts []*typeinfo.Type) *typeinfo.Type { return typeinfo.ListOf(parts[0]) })
	container("MAP(TypeInformation, TypeInformation)", func(parts []*typeinfo.Type) *typeinfo.Type {
		return typeinfo.MapOf(parts[0], parts[1])
	})
	container("OBJECT_ARRAY(TypeInformation)", func(parts []*typeinfo.Type) *typeinfo.Type {
		return typeinfo.ArrayOf(parts[0], false)
	})
	container("PRIMITIVE_ARRAY(TypeInformation)", func(parts []*typeinfo.Type) *typeinfo.Type {
		return typeinfo.ArrayOf(parts[0], true)
	})
	container("GENERIC(Class)", func(parts []*typeinfo.Type) *typeinfo.Type {
		return &typeinfo.Type{Kind: typeinfo.Generic, Class: parts[0].Class, Declared: parts[0].Declared}
	})
	m.Methods("static ENUM(Class) TypeInformation; static of() TypeInformation; static CASE_CLASS() TypeInformation", onAPI((*API).typeOfArg))
	m.Method("static POJO(Class) TypeInformation", func(c *host.Call) (host.Value, error) {
		if t := apiOf(c).statedType(c.Arg(0)); t != nil && t.Kind != typeinfo.POJO && len(t.Flaws) > 0 {
			return nil, diag.Reject(invalidTypes, "POJO type expected but was: %s", t).At(c.Args[0].Range).
				Explain("bad-type-information.pojo", "class", typeinfo.SimpleName(t.Class), "flaw", t.Flaws[0].Text).
				See(t.Flaws[0].Range, t.Flaws[0].Text).
				Propose(diag.Say("bad-type-information.mend", "class", typeinfo.SimpleName(t.Class)), fix.MakePOJO(t.Flaws...))
		}
		return apiOf(c).typeOfArg(c)
	})
}

func declareTypeInformation(m *host.Members) {
	m.Method("static of(Object) TypeInformation", func(c *host.Call) (host.Value, error) {
		if literal, ok := c.Arg(0).(host.ClassLiteral); ok && isTuple(literal.Type) && !c.Scala() {
			return nil, classAlone().At(c.Args[0].Range)
		}
		return apiOf(c).typeOfArg(c)
	})
	of := func(read func(t *typeinfo.Type) host.Value) host.Func {
		return func(c *host.Call) (host.Value, error) { return read(c.TypeOf(c.Receiver)), nil }
	}
	m.Method("toString() String", of(func(t *typeinfo.Type) host.Value { return t.String() }))
	m.Method("getArity() int", of(func(t *typeinfo.Type) host.Value { return int32(max(1, len(t.Fields))) }))
	m.Method("getTypeClass() Class", of(func(t *typeinfo.Type) host.Value { return host.ClassLiteral{Type: host.RefOfType(t)} }))
	m.Method("getFieldNames() String[]", of(func(t *typeinfo.Type) host.Value { return host.StringArray(t.Names()) }))
}

// statedType returns the type that a TypeInformation, a class literal or a TypeHint states, or nil.
func (a *API) statedType(v host.Value) *typeinfo.Type {
	switch v := v.(type) {
	case host.TypeInformation:
		return v.Type
	case host.ClassLiteral:
		if a.isKnown(v.Type) {
			return a.Extract(v.Type)
		}
	case host.Instance:
		if supers := v.Supertypes(); len(supers) > 0 && len(supers[0].Args) == 1 && a.isKnown(supers[0].Args[0]) {
			return a.Extract(supers[0].Args[0])
		}
	}
	return nil
}

func (a *API) typeOfArg(c *host.Call) (host.Value, error) {
	if len(c.Args) == 0 && len(c.TypeArgs) > 0 {
		ref := c.TypeArgs[0]
		if ref.Name == host.TypeInformationClass && len(ref.Args) == 1 {
			ref = ref.Args[0]
		}
		return a.typeOf(c, host.ClassLiteral{Type: ref})
	}
	return a.typeOf(c, c.Arg(0))
}

func (a *API) typeOf(c *host.Call, v host.Value) (host.Value, error) {
	if t := a.statedType(v); t != nil {
		return information(t)
	}
	return nil, diag.Unsupported("%s", a.Job.Code(c.Range))
}

func classAlone() *diag.Failure {
	return diag.Reject("org.apache.flink.util.FlinkRuntimeException", "Cannot extract TypeInformation from Class alone, because "+
		"generic parameters are missing. Please use TypeInformation.of(TypeHint) instead, or another equivalent method in the API "+
		"that accepts a TypeHint instead of a Class. For example for a Tuple2<Long, String> pass a "+
		"'new TypeHint<Tuple2<Long, String>>(){}'.").Explain("bad-type-information.class")
}

func itemsOf(v host.Value) []host.Value {
	items, _ := host.Items(v)
	return items
}

func typesOf(c *host.Call, values []host.Value) ([]*typeinfo.Type, error) {
	parts := make([]*typeinfo.Type, len(values))
	for i, v := range values {
		if unknown, ok := v.(*host.Unknown); ok {
			return nil, unknown.Err()
		}
		if parts[i] = c.TypeOf(v); parts[i] == nil {
			return nil, host.NullPointer()
		}
		if err := spendOnType(c, parts[i], 0); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// spendOnType counts the parts of a type as work, since a loop can make one that doubles or deepens at every turn.
func spendOnType(c *host.Call, t *typeinfo.Type, depth int) error {
	switch {
	case t == nil || t.Declared != nil:
		return nil
	case depth >= limit.CallDepth:
		return limit.TooDeep(limit.CallDepth)
	}
	const cost = 16
	if err := c.Spend(cost); err != nil {
		return err
	}
	err := cmp.Or(spendOnType(c, t.Key, depth+1), spendOnType(c, t.Elem, depth+1))
	for i := 0; i < len(t.Fields) && err == nil; i++ {
		err = spendOnType(c, t.Fields[i].Type, depth+1)
	}
	return err
}

func tupleType(c *host.Call) (host.Value, error) {
	fields, err := typesOf(c, c.Values(0))
	if err != nil {
		return nil, err
	}
	return information(typeinfo.TupleOf(fields...))
}

func rowType(c *host.Call, nameArray host.Value, values []host.Value) (host.Value, error) {
	fields, err := typesOf(c, values)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, item := range itemsOf(nameArray) {
		name := host.ToString(item)
		if slices.Contains(names, name) && len(itemsOf(nameArray)) == len(fields) {
			return nil, diag.Reject("java.lang.IllegalArgumentException", "Field names are not unique.").
				Explain("bad-type-information.twice", "name", name)
		}
		names = append(names, name)
	}
	if nameArray != nil && len(names) != len(fields) {
		return nil, diag.Reject("java.lang.IllegalArgumentException", "Number of field types and names is different.").
			Explain("bad-type-information", "names", strings.Join(names, ", "), "count", len(names), "types", len(fields))
	}
	return information(typeinfo.RowOf(names, fields...))
}
