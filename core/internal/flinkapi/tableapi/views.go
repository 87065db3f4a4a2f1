package tableapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// pathArgument reads the argument at a position as a path. Most of the deprecated methods parse nothing.
func pathArgument(c *host.Call, i int) (tablebind.Path, error) {
	if _, ok := host.Text(c.Arg(i)); !ok {
		return nil, blockedOrNull(c.Arg(i))
	}
	const longest = 3
	if strings.HasPrefix(c.Name, "register") && c.Name != "registerDataStream" {
		return tablebind.Path{c.Text(i)}, nil
	} else if c.Name == "scan" && len(c.Args) <= longest {
		return texts(c, i), nil
	}
	path, err := tablebind.ParsePath(c.Text(i))
	if err != nil {
		at := c.Args[i].Range
		return nil, diag.AsFailure(err).At(at).Propose(diag.Say("table-path.quote"),
			fix.Rename(at, exprtext.Quote(types.Quote(c.Text(i)))))
	}
	return path, nil
}

func viewNames(j *job.Job) []string {
	names := make([]string, len(j.Views))
	for i, view := range j.Views {
		names[i] = view.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *environment) from(c *host.Call) (host.Value, error) {
	if described, ok := c.Arg(0).(*descriptor); ok {
		view, err := described.declare(c, nil)
		if err != nil {
			return nil, err
		}
		return e.table(view.Read())
	}
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	if view := findView(c, path); view != nil {
		return e.table(view.Read())
	}
	failure := explainUnknownView(diag.Validation("Table %s was not found.", path), c, path, 0)
	if slices.ContainsFunc(c.Job.Tables, func(t *catalog.Table) bool { return t.Name == path.Name() }) {
		failure.Propose(diag.Say("unknown-view.variable", "name", path.Name()), fix.Rename(c.Range, path.Name()))
	}
	return nil, failure
}

func explainUnknownView(failure *diag.Failure, c *host.Call, path tablebind.Path, i int) *diag.Failure {
	if id := c.Job.Namespace.Qualify(path...); c.Job.IsExternal(id) {
		return diag.Unsupported("%s", id).At(c.Args[i].Range)
	}
	names := viewNames(c.Job)
	failure.At(c.Args[i].Range).Explain("unknown-view", "name", keyOf(c, path), "views", names)
	near := diag.Nearest(keyOf(c, path), names)
	if near != "" {
		failure.Explain("unknown-view.misspelt", "name", keyOf(c, path), "near", near)
	} else if len(names) == 1 {
		near = names[0]
	} else {
		return failure
	}
	return failure.Propose(diag.Say("unknown-view.use", "name", near), fix.Rename(c.Args[i].Range, exprtext.Quote(near)))
}

// createView registers a table or a stream. If that fails, the name is registered with the failure.
func (e *environment) createView(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	node, err := e.viewed(c, path)
	temporary := c.Name != "createView"
	switch first, failure := c.Job.CheckName(c.Job.Namespace.Qualify(path...), temporary); {
	case err != nil || failure == nil:
	case first == nil:
		return nil, failure.At(c.Args[0].Range)
	case c.Bool(2):
		return false, nil
	default:
		return nil, explainTaken(failure, c, path, first)
	}
	c.Job.Views = append(c.Job.Views, &catalog.View{
		Name: keyOf(c, path), Range: c.Args[0].Range, Temporary: temporary, Read: func() (logical.Node, error) { return node, err },
	})
	if err != nil {
		c.Job.AddBlocked(keyOf(c, path), "", diag.AsFailure(err), c.Args[0].Range)
		return nil, err
	}
	c.Job.AddTable(keyOf(c, path), node, c.Args[0].Range)
	return true, nil
}

func (e *environment) viewed(c *host.Call, path tablebind.Path) (logical.Node, error) {
	if blocked := c.Blocked(); blocked != nil {
		return nil, blocked
	}
	t, isTable := c.Arg(1).(*table)
	if isTable {
		if scan, ok := t.node.(*logical.Scan); ok && scan.Identifier == "" {
			nameSource(c, scan, path)
		}
	}
	switch {
	case !isTable:
		place := placeOf(c)
		place.Table = keyOf(c, path)
		node, err := mapStream(c, c.Arg(1), 2, place)
		if err == nil {
			source := node
			for len(source.Info().Inputs) > 0 {
				source = source.Info().Inputs[0]
			}
			nameSource(c, source, path)
		}
		return node, err
	case t.env != e:
		return nil, e.explainForeign(diag.Table("Only table API objects that belong to this TableEnvironment can be registered."),
			t, c.Args[1].Range)
	}
	return t.node, nil
}

func explainTaken(failure *diag.Failure, c *host.Call, path tablebind.Path, first *catalog.View) *diag.Failure {
	drop := fix.Format("%s.dropTemporaryView(%s)", fix.Written(c.ReceiverRange), fix.Written(c.Args[0].Range))
	return failure.At(c.Args[0].Range).Explain("unknown-view.taken", "name", keyOf(c, path)).
		See(first.Range, diag.Say("unknown-view.first")).
		Propose(diag.Say("unknown-view.drop"), fix.InsertStatement(c.Range.Start, drop))
}

// registerForeignTable registers a TableSource or a TableSink. It has columns only if the program lists them,
// and makes none of them a rowtime or proctime attribute.
func registerForeignTable(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	fields := &fieldList{}
	fields.gather(c, c.Values(1), 0)
	if len(fields.Columns) == 0 || c.Job.Facts.DeclaresTimeAttribute {
		blockView(c, keyOf(c, path), diag.Unsupported("%s", c.Name).At(c.FromName()))
		return nil, nil
	}
	c.PassOverAt(c.Args[len(c.Args)-1].Range, "table-setup.connector")
	_, err = (&descriptor{schema: &fields.Schema, options: connector.Options{"connector.type": {Value: c.Name}}}).declare(c, path)
	return nil, err
}

// gather finds the columns among all that went into a connector: a schema, arrays of names and types, or calls of field.
func (l *fieldList) gather(c *host.Call, values []host.Value, depth int) {
	const deepest = 200
	for i, v := range values {
		if depth > deepest || !c.Job.Budget.Spend(1) {
			return
		}
		switch v := v.(type) {
		case tableSchema:
			l.addAll(v.columns)
			return
		case *host.Array:
			if i+1 < len(values) && l.addFields(c, v, values[i+1]) == nil {
				return
			}
		case *host.Unknown:
			if v.Step == "field" && len(v.Operands) == 3 {
				l.gather(c, v.Operands[:1], depth+1)
				_ = l.addFields(c, v.Operands[1], v.Operands[2]) // a column that is left out is reported where it is used
			} else if len(l.Columns) == 0 {
				l.gather(c, v.Operands, depth+1)
			}
		}
	}
}

func blockView(c *host.Call, name string, failure *diag.Failure) {
	c.Job.Views = append(c.Job.Views, &catalog.View{
		Name: name, Range: c.FromName(), Temporary: true, Blocked: failure, Read: func() (logical.Node, error) { return nil, failure },
	})
}

func dropView(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	view := findView(c, path)
	if view == nil || view.Temporary != strings.Contains(c.Name, "Temporary") ||
		(view.Definition == nil) != strings.HasSuffix(c.Name, "View") {
		return false, nil
	}
	c.Job.Views = slices.DeleteFunc(c.Job.Views, func(other *catalog.View) bool { return other == view })
	return true, nil
}

func listViews(c *host.Call) (host.Value, error) {
	names := slices.DeleteFunc(viewNames(c.Job), func(name string) bool {
		view := c.Job.View(name)
		return strings.Contains(c.Name, "Temporary") && !view.Temporary ||
			strings.HasSuffix(c.Name, "Views") && view.Definition != nil
	})
	return host.StringArray(names), nil
}

// use is useCatalog and useDatabase.
func use(c *host.Call) (host.Value, error) {
	enter := c.Job.UseDatabase
	if c.Name == "useCatalog" {
		enter = c.Job.UseCatalog
	}
	if failure := enter(c.Text(0)); failure != nil {
		return nil, failure.At(c.Args[0].Range)
	}
	return nil, nil
}

// registerCatalog adds a catalog that is kept elsewhere, so that a table missing from it is no error of the program's.
func registerCatalog(c *host.Call) (host.Value, error) {
	c.Job.Namespace.Spaces = append(c.Job.Namespace.Spaces, catalog.Space{Path: c.Text(0), External: true})
	c.PassOver("table-setup.catalog")
	return nil, nil
}

func keyOf(c *host.Call, path tablebind.Path) string { return c.Job.Namespace.Qualify(path...).Key() }

func findView(c *host.Call, path tablebind.Path) *catalog.View {
	return c.Job.LookUp(c.Job.Namespace.Qualify(path...))
}
