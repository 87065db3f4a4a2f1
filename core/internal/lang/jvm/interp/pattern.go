package interp

import (
	"errors"
	"slices"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func boundNames(pattern jvm.Pattern) []jvm.Ident {
	var names []jvm.Ident
	jvm.Walk(pattern, func(node jvm.Node) bool {
		if bind, ok := node.(*jvm.BindPattern); ok && bind.Name.Name != "" {
			names = append(names, bind.Name)
		}
		return true
	})
	return names
}

func (in *Interpreter) execSwitch(x *jvm.Switch, s *scope) (Value, error) {
	subject, err := in.eval(x.Subject, s)
	if err != nil {
		return nil, err
	}
	if subject == nil && !in.scala && in.Phase != host.DryRun && !jvm.Any(x, func(p *jvm.ValuePattern) bool { return isNull(p.X) }) {
		return in.absorb(host.NullPointer(), x.Subject.Span(), typeinfo.Ref{})
	}
	if !in.scala && in.mixesNumbers(x, s) {
		return nil, diag.Unsupported("a switch expression whose arms are numbers of different types").At(x.Span())
	}
	v, err := in.runCases(x.Cases, subject, s, x.Subject.Span())
	switch {
	case errors.Is(err, errYield):
		return in.carried, nil
	case errors.Is(err, errBreak) && in.label == "":
		return nil, nil
	}
	return v, err
}

// mixesNumbers reports whether a switch gives both whole numbers and fractions. Whether Java then widens them depends on
// where the switch stands.
func (in *Interpreter) mixesNumbers(x *jvm.Switch, s *scope) bool {
	var whole, fraction bool
	for _, arm := range x.Cases {
		if len(arm.Body) != 1 || arm.FallsThrough {
			continue
		}
		if result, ok := arm.Body[0].(*jvm.ExprStmt); ok {
			switch result.X.(type) {
			case *jvm.Literal, *jvm.Name, *jvm.Binary:
				rank := rankOfType(in.staticType(result.X, s))
				whole, fraction = whole || rank > 0 && rank < rankOf("java.lang.Float"), fraction || rank >= rankOf("java.lang.Float")
			}
		}
	}
	return whole && fraction
}

func (in *Interpreter) runCases(cases []*jvm.Case, subject Value, s *scope, at source.Range) (Value, error) {
	if unknown, ok := subject.(*host.Unknown); ok && in.Phase != host.DryRun {
		return in.absorb(unknown.Err(), at, typeinfo.Ref{})
	}
	if in.Phase == host.DryRun {
		return in.tryAllCases(cases, subject, s)
	}
	// Java's default is tried last, wherever it stands.
	fallback := -1
	for i, arm := range cases {
		in.Job.Budget.Spend(len(arm.Patterns))
		inside := s.child()
		if !in.scala && slices.ContainsFunc(arm.Patterns, isWildcard) {
			fallback = i
		} else if matches, err := in.matchCase(arm, subject, inside); err != nil {
			return nil, err
		} else if matches {
			return in.runArms(cases[i:], inside)
		}
	}
	switch {
	case fallback >= 0:
		return in.runArms(cases[fallback:], s.child())
	case in.scala:
		return in.absorb(matchError(subject), at, typeinfo.Ref{})
	}
	return nil, nil
}

func isWildcard(pattern jvm.Pattern) bool {
	_, wildcard := pattern.(*jvm.WildcardPattern)
	return wildcard
}

func matchError(v Value) *diag.Failure {
	class := host.ClassOf(v)
	if _, array := v.(*host.Array); array {
		class = "[L" + class + ";"
	}
	return host.Throw("scala.MatchError", "%s (of class %s)", host.ToString(v), class)
}

func (in *Interpreter) runArms(arms []*jvm.Case, s *scope) (v Value, err error) {
	for _, arm := range arms {
		if v, err = in.run(arm.Body, s); err != nil || !arm.FallsThrough {
			break
		}
	}
	return v, err
}

func (in *Interpreter) tryAllCases(cases []*jvm.Case, subject Value, s *scope) (Value, error) {
	branches := []func() (Value, error){func() (Value, error) { return nil, nil }}
	for _, arm := range cases {
		branches = append(branches, func() (Value, error) {
			inside := s.child()
			if matches, err := in.matchCase(arm, subject, inside); !matches {
				return nil, err
			}
			return in.run(arm.Body, inside)
		})
	}
	return in.guess(branches...)
}

func (in *Interpreter) matchCase(arm *jvm.Case, v Value, s *scope) (bool, error) {
	for _, pattern := range arm.Patterns {
		if matches, err := in.match(pattern, v, s); err != nil {
			return false, err
		} else if matches && arm.Guard == nil {
			return true, nil
		} else if matches {
			holds, unknown, err := in.test(arm.Guard, s)
			return holds || unknown != nil, err
		}
	}
	return false, nil
}

// destructure is Scala's val with a pattern.
func (in *Interpreter) destructure(pattern jvm.Pattern, v Value, s *scope) error {
	matches, err := in.match(pattern, v, s)
	if matches || err != nil {
		return err
	}
	v, err = in.absorb(matchError(v), pattern.Span(), typeinfo.Ref{})
	for _, name := range boundNames(pattern) {
		s.declare(name.Name, v, nil)
	}
	return err
}

// match tests a value against a pattern, and declares the pattern's names. An Unknown matches everything.
func (in *Interpreter) match(pattern jvm.Pattern, v Value, s *scope) (bool, error) {
	switch p := pattern.(type) {
	case *jvm.ValuePattern:
		return in.matchValue(p, v, s)
	case *jvm.BindPattern:
		typ := in.declaredType(p.Type, s)
		if typ != nil && !isUnknown(v) && !in.isInstance(v, *typ) {
			return false, nil
		}
		if exception, ok := v.(*host.Exception); ok && exception.Own != nil {
			v = exception.Own
		}
		if p.Name.Name != "" {
			s.declare(p.Name.Name, in.coerce(v, typ), typ)
		}
		if p.Inner != nil {
			return in.match(p.Inner, v, s)
		}
	case *jvm.OrPattern:
		return in.matchCase(&jvm.Case{Patterns: p.Options}, v, s)
	case *jvm.ExtractPattern:
		return in.matchParts(p, v, s)
	}
	return true, nil
}

func (in *Interpreter) matchValue(p *jvm.ValuePattern, v Value, s *scope) (bool, error) {
	if name, ok := jvm.Dotted(p.X); ok {
		if o, ok := v.(*object); ok && o.constant.Name != "" {
			return o.constant.Name == jvm.SimpleName(name), nil
		}
		if enum, ok := v.(host.Enum); ok {
			return enum.Name == jvm.SimpleName(name), nil
		}
		if isUnknown(v) {
			return true, nil
		}
	}
	wanted, err := in.eval(p.X, s)
	if equal, numeric, _ := arithmetic("==", v, wanted); numeric {
		return equal == true, err
	}
	return isUnknown(v) || host.Equal(v, wanted), err
}

func (in *Interpreter) matchParts(p *jvm.ExtractPattern, v Value, s *scope) (bool, error) {
	patterns := p.Args
	parts, ok, err := in.takeApart(p, v, s)
	if !ok || err != nil {
		return false, err
	}
	if last := len(patterns) - 1; last >= 0 && takesRest(patterns[last]) && len(parts) >= last {
		parts = append(parts[:last:last], &host.List{Class: host.SeqClass, Items: parts[last:]})
	}
	if len(parts) != len(patterns) {
		return false, nil
	}
	for i, pattern := range patterns {
		if matches, err := in.match(pattern, parts[i], s); !matches || err != nil {
			return false, err
		}
	}
	return true, nil
}

func takesRest(pattern jvm.Pattern) bool {
	if bind, ok := pattern.(*jvm.BindPattern); ok {
		pattern = bind.Inner
	}
	wildcard, ok := pattern.(*jvm.WildcardPattern)
	return ok && wildcard.Rest
}

// takeApart returns the parts that an extractor finds in a value.
func (in *Interpreter) takeApart(p *jvm.ExtractPattern, v Value, s *scope) ([]Value, bool, error) {
	name := jvm.SimpleName(p.Name)
	if found, ok, _ := in.findSlot(name, s); ok && in.Library.Responds(*found.value, "unapplySeq") && !isUnknown(v) {
		c := in.call(&jvm.Call{At: p.At}, "unapplySeq", p.Range)
		c.Args = []host.Arg{{Value: v}}
		groups, err := in.send(*found.value, c, s)
		parts, matched := host.Items(groups)
		return parts, matched, err
	}
	class := in.findClass(p.Name, s)
	switch v := v.(type) {
	case *host.Unknown:
		return in.unknownParts(p, class, v), true, nil
	case *host.Tuple:
		return v.Items, name == "" || name == typeinfo.SimpleName(host.ClassOf(v)), nil
	case *object:
		if class == nil || !v.class.descendsFrom(class) {
			return nil, false, nil
		}
		return v.components(class), true, nil
	case *host.Exception:
		return []Value{v}, name == "NonFatal", nil
	case *host.List:
		if failed := v.Class == host.TryClass && v.Thrown != nil; failed || name == "Failure" {
			return []Value{v.Thrown}, failed && name == "Failure", nil
		}
		if (name == "::" || name == "+:") && len(v.Items) > 0 {
			return []Value{v.Items[0], &host.List{Class: v.Class, Items: v.Items[1:]}}, true, nil
		}
	}
	parts, ok := host.Items(v)
	return parts, ok && class == nil, nil
}

// components returns the fields that a case class or a record lists in its header.
func (o *object) components(c *class) []Value {
	parts := make([]Value, len(c.decl.Params))
	for i, p := range c.decl.Params {
		parts[i], _ = o.Field(p.Name.Name)
	}
	return parts
}

func (in *Interpreter) unknownParts(p *jvm.ExtractPattern, class *class, v *host.Unknown) []Value {
	if class != nil && len(class.decl.Params) == len(p.Args) {
		return in.standIn(retyped(v, typeinfo.Ref{Name: class.name, Class: in.describe(class)})).components(class)
	}
	parts := make([]Value, len(p.Args))
	for i := range parts {
		t := host.ElementType(v.Type)
		if p.Name == "" && i < len(v.Type.Args) {
			t = v.Type.Args[i]
		} else if isString(v) {
			t = stringType
		}
		parts[i] = derive(t, host.IndexStep, v, int32(i))
	}
	return parts
}
