package jdk

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// checkJSONAnnotations refuses to bind or write an object whose class tells a JSON library to do more than rename a field that is read.
func checkJSONAnnotations(c *host.Call, class *typeinfo.Class, writes bool) error {
	checked := host.JobState[map[jsonUse]error](c.Machine)
	if err, known := (*checked)[jsonUse{class, writes}]; known {
		return err
	}
	var err error
	if decl := c.Program.SyntaxAt(class.NameRange); decl != nil {
		jvm.Any(decl, func(annotation *jvm.Annotation) bool {
			if !isFollowed(annotation, writes) {
				err = diag.Unsupported("@%s", jvm.SimpleName(annotation.Name)).At(annotation.Range)
			}
			return err != nil
		})
	}
	if *checked == nil {
		*checked = map[jsonUse]error{}
	}
	(*checked)[jsonUse{class, writes}] = err
	return err
}

type jsonUse struct {
	class  *typeinfo.Class
	writes bool
}

func isFollowed(annotation *jvm.Annotation, writes bool) bool {
	name := jvm.SimpleName(annotation.Name)
	hasOther := func(arguments ...string) bool {
		return slices.ContainsFunc(annotation.Args, func(arg jvm.Expr) bool {
			named, ok := arg.(*jvm.NamedArg)
			return ok && !slices.Contains(arguments, named.Name.Name)
		})
	}
	switch name {
	case "JsonProperty", "JsonAlias", "SerializedName", "JSONField":
		return !writes && !hasOther("value", "name", "alternate", "alternateNames", "ordinal", "index")
	case "JsonInclude", "JsonPropertyOrder":
		return !writes
	case "JsonIgnoreProperties":
		return !jvm.Any(annotation, func(*jvm.String) bool { return true })
	case "JsonPropertyDescription", "JsonClassDescription":
		return true
	}
	return !strings.HasPrefix(strings.ToLower(name), "json") && name != "Expose"
}
