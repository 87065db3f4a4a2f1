package interp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/java/javaprops"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// Files and streams are foreign, with one exception: the usual ways of reading a resource that was added to the program
// give its text. Whatever stands for it on the way, be it a path, a stream or bytes, is an Unknown that carries a resource.

// resource is what is left to read of an added file.
type resource struct {
	rest source.Mapped
	// isOneToken says that a Scanner has a delimiter that never matches.
	isOneToken bool
}

func (*resource) JavaClass() string { return "java.io.InputStream" }

const resourceStep = "resource"

func resourceOf(v Value) *resource {
	unknown, ok := v.(*host.Unknown)
	for ok && unknown.Step == "as" && len(unknown.Operands) == 1 {
		unknown, ok = unknown.Operands[0].(*host.Unknown)
	}
	if !ok || unknown.Step != resourceStep {
		return nil
	}
	return unknown.Operands[0].(*resource)
}

func (r *resource) carried(c *host.Call) Value {
	carrier := host.Foreign(typeinfo.Ref{}, c.Name)
	carrier.Failure.At(c.Range)
	carrier.Step, carrier.Operands = resourceStep, []Value{r}
	return carrier
}

// namedResource returns the added file whose path is, or ends, or is the end of, the one that a value holds.
func (in *Interpreter) namedResource(v Value) *resource {
	written, _ := host.Mapped(v)
	if !(api.File{Name: written.Text}).IsResource() {
		return nil
	}
	wanted := path.Clean("/" + strings.TrimPrefix(written.Text, "classpath:"))
	var found []source.File
	for _, file := range in.Job.Files.List[1:] {
		if name := "/" + file.Name; name == wanted {
			found = []source.File{file}
			break
		} else if strings.HasSuffix(name, wanted) || strings.HasSuffix(wanted, name) {
			found = append(found, file)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return &resource{rest: source.Written(in.Job.Code(found[0].Range), found[0].Range)}
}

// useResource makes a call of a library that opens or reads an added file, and reports whether it was one.
func (in *Interpreter) useResource(c *host.Call, isForeign bool) (Value, bool) {
	if in.Phase != host.Building || len(in.Job.Request.Files) == 0 {
		return nil, false
	}
	is := func(names string) bool { return slices.Contains(strings.Fields(names), c.Name) }
	own, given := resourceOf(c.Receiver), resourceOf(c.Arg(0))
	r := cmp.Or(own, given)
	if _, isClass := c.Receiver.(host.ClassLiteral); r == nil && isClass && c.Name == "getClassLoader" {
		return host.Foreign(typeinfo.Ref{}, "ClassLoader"), true
	} else if r == nil && (isForeign || isClass) && (len(c.Args) == 1 || !is("new get of")) {
		r = in.namedResource(c.Arg(0))
	}
	entries, isMap := c.Receiver.(*host.Map)
	switch {
	case r == nil:
	case is("toString") && given != nil, is("readString readFileToString resourceToString copyToString readUtf8Str readUtf8String mkString") && (own == nil || len(c.Args) == 0),
		is("new") && !isForeign && given != nil, is("next") && r.isOneToken:
		return new(r.rest), true
	case is("hasNext") && r.isOneToken:
		return r.rest.Text != "", true
	case is("useDelimiter") && (c.Text(0) == `\A` || c.Text(0) == `\z`):
		r.isOneToken = true
		return c.Receiver, true
	case is("readLine"):
		return r.readLine(), true
	case is("lines getLines readAllLines readLines"):
		lines := &host.List{Class: cmp.Or(map[string]string{"lines": "java.util.stream.Stream", "getLines": "scala.collection.immutable.List"}[c.Name], "java.util.ArrayList")}
		for reader := *r; reader.rest.Text != "" && c.Spend(1) == nil; {
			lines.Items = append(lines.Items, reader.readLine())
		}
		return lines, true
	case is("load") && isMap:
		for _, entry := range javaprops.Parse(r.rest.Text) {
			entries.Put(entry[0], entry[1])
		}
		return nil, true
	case is("close") && own != nil:
		return nil, true
	case is("getResource getResourceAsStream fromResource fromFile fromURL fromInputStream toURI toPath toFile getPath getFile " +
		"openStream getInputStream newInputStream newBufferedReader readAllBytes toByteArray requireNonNull checkNotNull"), is("new get of") && isForeign:
		return new(*r).carried(c), true
	}
	return nil, false
}

// readLine returns the next line without its end, or null.
func (r *resource) readLine() Value {
	if r.rest.Text == "" {
		return nil
	}
	line, rest, _ := strings.Cut(r.rest.Text, "\n")
	read := r.rest.Slice(0, len(strings.TrimSuffix(line, "\r")))
	r.rest = r.rest.Slice(len(r.rest.Text)-len(rest), len(r.rest.Text))
	return &read
}
