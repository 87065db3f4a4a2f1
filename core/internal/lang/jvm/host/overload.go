package host

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
)

// What it costs an argument to fit a parameter. The overload that costs least is picked.
const (
	misfit       = -1
	widenCost    = 2
	anyCost      = 20
	variadicCost = 200
	implicitCost = 1000
	rejectedCost = 1 << 20
)

// primitiveRanks orders the numeric primitives by what each can be widened to.
var primitiveRanks = map[string]int{"byte": 1, "short": 2, "char": 2, "int": 3, "long": 4, "float": 5, "double": 6}

// fit returns the cost of passing v for a parameter, or misfit.
func (l *Library) fit(v Value, param string) int {
	if param == "Object" || param == "?" {
		return anyCost
	}
	switch v := v.(type) {
	case nil:
		if _, numeric := primitiveRanks[param]; numeric || param == "boolean" {
			return anyCost * 2 // a box that holds null: the call will throw
		}
		return 1
	case string:
		if param == "String" {
			return 0
		}
	case *Unknown:
		return l.fitType(v.Type, param)
	case *Array:
		return l.fitArray(v, param)
	case Instance:
		return l.fitInstance(v, param)
	case Function:
		if param == "Function" {
			return 0
		}
		return misfit
	}
	return l.fitClass(ClassOf(v), param)
}

func (l *Library) fitClass(class, param string) int {
	if param == "Object" {
		return anyCost
	}
	if primitive := Unbox(class); primitive != "" {
		from, to := primitiveRanks[primitive], primitiveRanks[param]
		switch {
		case primitive == param:
			return 0
		case from > 0 && to > from && param != "char":
			return widenCost + to - from
		}
		class = Box(primitive)
	}
	return l.distance(class, param)
}

// fitType is fit for a value of which only the type is known. One that may have unseen ancestors fits anything.
func (l *Library) fitType(t typeinfo.Ref, param string) int {
	elem, wantsArray := strings.CutSuffix(param, "[]")
	switch {
	case t.Dims > 0 && wantsArray:
		t.Dims--
		return l.fit(&Unknown{Type: t}, elem)
	case t.Dims > 0:
		return misfit
	case t.Name == "" || t.Name == ObjectClass:
		return 1
	}
	if cost := l.fitClass(t.Name, param); cost != misfit || l.Declares(Box(t.Name)) || wantsArray {
		return cost
	}
	if param == "Function" || !l.Declares(Box(l.Type(param).Name)) {
		return 1
	}
	return anyCost
}

func (l *Library) fitArray(array *Array, param string) int {
	elem, ok := strings.CutSuffix(param, "[]")
	switch {
	case !ok && l.scala:
		return l.distance(ScalaArrayClass, param)
	case !ok:
		return misfit
	case elem == "Object" && typeinfo.IsPrimitive(array.Elem.Name) && array.Elem.Dims == 0:
		return misfit
	case array.Elem.Name == "" && len(array.Items) > 0:
		return l.fit(array.Items[0], elem)
	}
	return l.fit(&Unknown{Type: array.Elem}, elem)
}

func (l *Library) fitInstance(object Instance, param string) int {
	for _, super := range object.Supertypes() {
		if typeinfo.SimpleName(super.Name) == param || l.IsA(super.Name, param) {
			return 1
		}
	}
	if param == "Function" {
		return widenCost
	}
	// We cannot see what an undeclared parent extends, but it is none of the classes that we declare.
	hasUnseen := slices.ContainsFunc(object.Supertypes(), func(super typeinfo.Ref) bool {
		return super.Class == nil && !l.Declares(super.Name) && strings.HasPrefix(super.Name, "org.apache.flink.")
	})
	if hasUnseen && l.find(param) == nil && Unbox(param) == "" && !strings.HasSuffix(param, "[]") {
		return anyCost
	}
	return misfit
}

// conversion returns the implicit conversion that makes v fit a parameter, or nil.
func (l *Library) conversion(v Value, param string) *Method {
	return l.bestConversion(v, func(class string) bool { return l.IsA(class, param) })
}

func (l *Library) bestConversion(v Value, suits func(class string) bool) *Method {
	if !l.scala || v == nil {
		return nil
	}
	var best *Method
	least := 0
	for _, class := range l.imported {
		conversions := l.membersOf(class).conversions
		if len(conversions) == 0 || !suits(class.name) {
			continue
		}
		for _, method := range conversions {
			if cost := l.fit(v, method.signature().params[0]); cost != misfit && (best == nil || cost < least) {
				best, least = method, cost
			}
		}
	}
	return best
}

// passesArray reports whether the last argument is a whole array for a variadic parameter.
func (l *Library) passesArray(s *signature, args []Arg) bool {
	if !s.variadic || len(args) != len(s.params) {
		return false
	}
	last := args[len(args)-1]
	if last.Spread {
		return true
	}
	if l.scala || last.Whole {
		return false
	}
	if unknown, ok := last.Value.(*Unknown); ok && unknown.Type.Dims == 0 {
		return false
	}
	return last.Value != nil && l.fit(last.Value, s.params[len(s.params)-1]+"[]") != misfit
}

// cost returns what it costs to call a method with these arguments, or misfit.
func (l *Library) cost(method *Method, args []Arg) int {
	s := method.signature()
	total := 0
	switch {
	case len(args) == 1 && len(s.params) == 1 && s.params[0] == "int" && args[0].Declared != nil &&
		args[0].Declared.Name == "java.lang.Integer" && len(l.Overloads(method.Class, method.name)) > 1:
		return misfit // List.remove(Object) takes a box as it is
	case l.passesArray(s, args):
		if items, _ := Items(args[len(args)-1].Value); args[len(args)-1].Spread && len(items) > 0 {
			args = append(args[:len(args)-1:len(args)-1], Arg{Value: items[0]})
		} else {
			total, args = anyCost, args[:len(args)-1]
		}
	case s.variadic && len(args) >= len(s.params)-1:
		total = variadicCost
	case len(args) != len(s.params):
		return misfit
	}
	for i := range args {
		param := s.params[min(i, len(s.params)-1)]
		cost := l.fit(args[i].Value, param)
		if cost == misfit {
			if l.conversion(args[i].Value, param) == nil {
				return misfit
			}
			cost = implicitCost
		}
		total += cost
	}
	if method.rejected {
		total += rejectedCost
	}
	return total
}

// pick returns the overload that fits best, or nil. Of equals the first declared wins.
func (l *Library) pick(methods []*Method, c *Call, static bool) *Method {
	var best *Method
	least := 0
	for _, method := range methods {
		if static && !method.Static || !l.scala && c.Syntax != nil && method.Field != c.readsField() {
			continue
		}
		if cost := l.cost(method, c.Args); cost != misfit && (best == nil || cost < least) {
			best, least = method, cost
		}
	}
	return best
}
