package typeinfo

import (
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// Class is a class of the program as reflection would see it, so with the members that Lombok or the compiler adds.
// Those have a zero Range.
type Class struct {
	// Name is the JVM's: "com.shop.Job$Click".
	Name  string
	Form  Form
	Scala bool
	// Range is the declaration from its first modifier (after annotations) to its closing brace.
	Range, NameRange source.Range
	Public, Abstract bool
	// Inner is a member class that is not static, or a local class.
	Inner      bool
	TypeParams []string
	Super      *Ref
	// Members are the class's own fields, in the order written.
	Members []Member
	// Constructors includes the implicit one, if the class declares none.
	Constructors []Method
	Methods      []Method
	// Annotations holds simple names, such as "Data", with their places.
	Annotations map[string]source.Range
}

// Form is the keyword that declares a class.
type Form uint8

// The forms.
const (
	PlainClass Form = iota
	RecordClass
	ScalaCaseClass
	EnumClass
	InterfaceClass
)

// Ref is a use of a type.
type Ref struct {
	// Name is a primitive ("int"), a JVM class name ("java.lang.String"), or a type variable ("T").
	// Scala's Int, Long and so on are the primitives.
	Name string
	// Class is set if the program declares the class.
	Class *Class
	Args  []Ref
	// Dims counts array dimensions.
	Dims int
}

// Member is a field, or a parameter.
type Member struct {
	Name                             string
	Type                             Ref
	Public, Static, Final, Transient bool
	// Range is the declaration from its first modifier.
	Range, NameRange source.Range

	// Declared is Type before type variables were given their arguments.
	Declared Ref
}

// Method is a method or a constructor.
type Method struct {
	Name           string
	Params         []Member
	Result         Ref // named "void" if there is none
	Public, Static bool
	// Range is the declaration from its first modifier.
	Range, NameRange source.Range
}

// Flaw is a POJO rule that a class breaks.
type Flaw struct {
	Range source.Range
	Text  diag.Text
	// Remedy is the change to Class, or to those of its Members, that makes it keep the rule.
	Remedy  Remedy
	Class   *Class
	Members []Member
}

// Remedy is a kind of change to a class.
type Remedy uint8

// The remedies. MakePublic's one member holds only the ranges of a class or a constructor.
const (
	NoRemedy Remedy = iota
	MakePublic
	MakeStatic
	OpenField
	AddGetter
	AddSetter
	AddConstructor
	AnnotateConstructor
)
