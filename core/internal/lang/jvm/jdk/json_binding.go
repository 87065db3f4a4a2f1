package jdk

import (
	"slices"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// bindJSON converts part of a document to a type, as leniently as the libraries do.
func bindJSON(c *host.Call, v host.Value, t typeinfo.Ref) (host.Value, error) {
	primitive := host.Unbox(t.Name)
	text, isText := host.Text(v)
	switch list, isList := v.(*host.List); {
	case v == nil:
		return host.Zero(t), nil
	case isList && (t.Dims > 0 || len(t.Args) == 1):
		items := make([]host.Value, len(list.Items))
		for i, item := range list.Items {
			var err error
			if items[i], err = bindJSON(c, item, host.ElementType(t)); err != nil {
				return nil, err
			}
		}
		if t.Dims > 0 {
			return &host.Array{Elem: host.ElementType(t), Items: items}, nil
		}
		return &host.List{Class: arrayListClass, Items: items}, nil
	case t.Class != nil:
		return bindObject(c, v, t.Class)
	case t.Name == host.StringClass && !isText:
		return toJSON(c, v, false)
	case primitive == "boolean":
		return v == true || strings.EqualFold(text, "true") || v == int32(1), nil
	case primitive != "" && isText:
		return parseNumber(text, primitive)
	case primitive != "":
		return convertNumber(v, primitive), nil
	case t.Name == typeinfo.BigDecimal.Class:
		return newDecimal(&host.Call{Machine: c.Machine, Args: []host.Arg{{Value: v}}})
	case c.Library.IsA(t.Name, "Temporal") || c.Library.IsA(t.Name, typeinfo.UtilDate.Class):
		if millis, ok := host.Integer(v); ok {
			if host.IsOldDate(t.Name) {
				return dateAt(c, t.Name, time.UnixMilli(millis)), nil
			}
			return temporal(t.Name, time.UnixMilli(millis).UTC()), nil
		}
		at, failure := javatime.ParseTimestamp(strings.TrimSuffix(strings.Replace(text, "T", " ", 1), "Z"))
		if failure != nil {
			return nil, malformed(c, "can not cast to "+typeinfo.SimpleName(t.Name)+", value : "+text)
		}
		if host.IsOldDate(t.Name) {
			c.DefaultZone()
			return c.Showing(t.Name, at), nil
		}
		return temporal(t.Name, at), nil
	case t.Name == jsonNodeClass:
		return &jsonNode{v}, nil
	case t.Name != "" && !c.Library.Declares(t.Name):
		return nil, diag.Unsupported("%s", typeinfo.SimpleName(t.Name))
	}
	return v, nil
}

// bindObject fills an object's fields from the keys that match them, whatever their letter case and underscores.
func bindObject(c *host.Call, v host.Value, class *typeinfo.Class) (host.Value, error) {
	if class.Form == typeinfo.EnumClass {
		return c.Program.Constant(class, host.ToString(v)), nil
	}
	document, ok := v.(*host.Map)
	if !ok {
		return nil, malformed(c, "expected an object for "+typeinfo.SimpleName(class.Name))
	}
	if err := checkJSONAnnotations(c, class, false); err != nil {
		return nil, err
	}
	object, err := c.Program.Blank(class)
	fold := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	if c.Receiver != nil { // only fastjson is so forgiving
		fold = func(name string) string { return name }
	}
	members := membersOf(class)
	for _, entry := range document.Entries() {
		for _, member := range members {
			if err == nil && (fold(member.Name) == fold(textOf(entry.Key)) || isRenamed(c, member, textOf(entry.Key))) {
				var bound host.Value
				bound, err = bindJSON(c, entry.Value, member.Type)
				object.SetField(member.Name, bound)
			}
		}
	}
	return object, err
}

// isRenamed reports whether the annotation before a field gives it a key, as @JsonProperty("user_id") does.
func isRenamed(c *host.Call, member typeinfo.Member, key string) bool {
	var annotations []*jvm.Annotation
	switch decl := c.Program.SyntaxAt(member.NameRange).(type) {
	case *jvm.Var:
		annotations = decl.Annotations
	case *jvm.Param:
		annotations = decl.Annotations
	}
	return slices.ContainsFunc(annotations, func(annotation *jvm.Annotation) bool {
		return jvm.Any(annotation, func(name *jvm.String) bool { return name.Value.Text == key })
	})
}

func membersOf(class *typeinfo.Class) []typeinfo.Member {
	var members []typeinfo.Member
	for depth := 0; class != nil && depth < deepestJSON; depth++ {
		members = append(members, class.Members...)
		if class.Super == nil {
			break
		}
		class = class.Super.Class
	}
	return slices.DeleteFunc(members, func(member typeinfo.Member) bool { return member.Static || member.Transient })
}
