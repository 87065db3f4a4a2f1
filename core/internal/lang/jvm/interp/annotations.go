package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/jvm"
)

// An annotation does nothing unless something reads it. Of the readers that we stand in for, Flink's are checked where a type
// or a function is extracted, the JSON libraries' where an object is bound or written, and Lombok's here.

// lombokArguments lists, for each of Lombok's annotations that takes any, the arguments that are modelled or cannot change a
// result.
var lombokArguments = map[string][]string{
	"Getter": {"onMethod", "onMethod_"}, "Setter": {"onMethod", "onMethod_", "onParam"}, "Data": {}, "Value": {},
	"Accessors": {"chain", "fluent"}, "Builder": {"toBuilder"}, "SuperBuilder": {"toBuilder"},
	"NoArgsConstructor": {"access", "staticName", "force"}, "AllArgsConstructor": {"access", "staticName"},
	"RequiredArgsConstructor": {"access", "staticName"}, "EqualsAndHashCode": {"callSuper", "doNotUseGetters"},
}

// unmodelledAnnotations change a class in ways that we do not follow.
var unmodelledAnnotations = []string{"FieldDefaults", "UtilityClass", "Delegate", "Singular", "NonFinal", "PackagePrivate", "TypeInfo"}

// checkAnnotations gives no verdict on a program that uses a class whose annotations we do not follow.
func (in *Interpreter) checkAnnotations(c *class) {
	annotations := slices.Clone(c.decl.Annotations)
	for _, f := range c.declared {
		annotations = append(annotations, f.modifiers.Annotations...)
	}
	for _, annotation := range annotations {
		if !isModelled(annotation) {
			in.fail(diag.Unsupported("%s", in.Job.Code(in.written(annotation.Range))).At(in.written(annotation.Range)))
		}
	}
}

func isModelled(annotation *jvm.Annotation) bool {
	name := jvm.SimpleName(annotation.Name)
	allowed, isLombok := lombokArguments[name]
	if slices.Contains(unmodelledAnnotations, name) || strings.HasPrefix(annotation.Name, "EqualsAndHashCode.") {
		return false
	}
	return !isLombok || !slices.ContainsFunc(annotation.Args, func(arg jvm.Expr) bool {
		named, ok := arg.(*jvm.NamedArg)
		_, isText := arg.(*jvm.String) // Spring has a @Value too
		return !isText && (!ok || !slices.Contains(allowed, named.Name.Name))
	})
}

// choosesWhatToPrint reports whether Lombok is told to give a class another toString than the usual one.
func (c *class) choosesWhatToPrint() bool {
	annotation := c.decl.Annotation("ToString")
	return annotation != nil && len(annotation.Args) > 0 || slices.ContainsFunc(c.declared, func(f *field) bool {
		return annotated(f.modifiers, "Exclude", "Include")
	})
}
