package tableapi

import (
	"cmp"
	"strconv"

	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// table is a Table.
type table struct {
	env  *environment
	node logical.Node
	// ordering is set after orderBy, offset and fetch.
	ordering *tablebind.Ordering
	// height counts the operations that led to the table, which a loop could make too many to walk.
	height int
	// name is the view that toString registered.
	name string
}

func (*table) JavaClass() string { return apiPackage + "Table" }

// Assigned lists the table under its variable's name.
func (t *table) Assigned(variable host.Variable) (host.Value, error) {
	t.env.job.AddTable(variable.Name, t.node, variable.Range)
	return t, nil
}

// String registers the table under a made-up name, which is what lets "SELECT * FROM " + table work.
func (t *table) String() string {
	if j := t.env.job; t.name == "" {
		t.env.enter()
		for n := 0; t.name == "" || j.View(t.name) != nil; n++ {
			t.name = "UnnamedTable$" + strconv.Itoa(n)
		}
		j.Views = append(j.Views, &catalog.View{Name: t.name, Temporary: true, Read: t.read})
	}
	return t.name
}

func (t *table) read() (logical.Node, error) { return t.node, nil }

// then returns the table that an operation on t gives.
func (t *table) then(node logical.Node, err error) (host.Value, error) {
	if err != nil {
		return nil, err
	}
	if t.height >= limit.CallDepth {
		return nil, limit.TooDeep(limit.CallDepth)
	}
	return &table{env: t.env, node: node, height: t.height + 1}, nil
}

func tableClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"Table", release.Always, byName(tableMethods)),
		listed(apiPackage+"GroupedTable", release.Always, byName(groupedMethods)),
		listed(apiPackage+"WindowGroupedTable", release.Always, byName(groupedMethods)),
		listed(apiPackage+"AggregatedTable", release.Always, byName(groupedMethods)),
		listed(apiPackage+"FlatAggregateTable", release.Always, byName(groupedMethods)),
	}
}

func tableMethods() map[string]host.Func {
	addColumns := func(replace bool) host.Func {
		return operation(expressionList, func(op tablebind.Op, input logical.Node, fields []*expr.Node) (logical.Node, error) {
			return op.AddColumns(input, fields, replace)
		})
	}
	return map[string]host.Func{
		"select": operation(expressionList, tablebind.Op.Select), "as": on((*table).as),
		"addColumns": addColumns(false), "addOrReplaceColumns": addColumns(true),
		"renameColumns": operation(expressionList, tablebind.Op.RenameColumns), "dropColumns": operation(expressionList, tablebind.Op.DropColumns),
		"filter where": operation(oneExpression, tablebind.Op.Filter),
		"map":          operation(oneExpression, tablebind.Op.Map), "flatMap": operation(oneExpression, tablebind.Op.FlatMap),
		"distinct": on(func(t *table, c *host.Call) (host.Value, error) { return t.then(opOf(c).Distinct(t.node), nil) }),
		"groupBy":  on((*table).groupBy), "window": on((*table).window),
		"aggregate flatAggregate": on(func(t *table, c *host.Call) (host.Value, error) {
			return grouped{table: t, Grouping: tablebind.Grouping{Input: t.node}}.aggregate(c)
		}),
		"join": join(logical.Inner), "leftOuterJoin": join(logical.LeftOuter),
		"rightOuterJoin": join(logical.RightOuter), "fullOuterJoin": join(logical.FullOuter),
		"joinLateral": joinLateral(logical.Inner), "leftOuterJoinLateral": joinLateral(logical.LeftOuter),
		"createTemporalTableFunction": on((*table).temporalFunction),
		"union":                       setOperation(logical.SetUnion, false), "unionAll": setOperation(logical.SetUnion, true),
		"intersect": setOperation(logical.SetIntersect, false), "intersectAll": setOperation(logical.SetIntersect, true),
		"minus": setOperation(logical.SetMinus, false), "minusAll": setOperation(logical.SetMinus, true),
		"toChangelog fromChangelog": operation(expressionList, tablebind.Op.ChangelogFunction),
		"orderBy":                   on((*table).orderBy), "offset fetch limit": on((*table).limit),
		"execute": on((*table).execute), "insertInto": on((*table).insertInto), "executeInsert": on((*table).executeInsert),
		"explain printExplain": on((*table).explain),
		"printSchema": on(func(t *table, c *host.Call) (host.Value, error) {
			c.Job.Prints = append(c.Job.Prints, catalog.Print{Text: streambind.PrintSchema(c.Job.Context(), t.node) + "\n"})
			return nil, nil
		}),
		"getSchema getResolvedSchema": on(func(t *table, c *host.Call) (host.Value, error) { return schemaOf(c, t.node), nil }),
	}
}

// operation returns the body of a method that reads its expressions, and builds one operation of them.
func operation[T any](read func(*host.Call, int) (T, error), build func(tablebind.Op, logical.Node, T) (logical.Node, error)) host.Func {
	return on(func(t *table, c *host.Call) (host.Value, error) {
		expressions, err := read(c, 0)
		if err != nil {
			opOf(c).Offer(t.node)
			return nil, err
		}
		return t.then(build(opOf(c), t.node, expressions))
	})
}

// as takes names as they are, except that 1.11 parses a single string if the table has several columns.
func (t *table) as(c *host.Call) (host.Value, error) {
	_, isText := host.Text(c.Arg(0))
	if !isText || c.Job.Has(release.StringExpressions) && len(c.Args) == 1 && len(t.node.Info().Columns) > 1 {
		return operation(expressionList, tablebind.Op.Alias)(c)
	}
	aliases, err := nodesOf(c, c.Args)
	if err != nil {
		return nil, err
	}
	return t.then(opOf(c).Alias(t.node, aliases))
}

// other returns the table that is the first argument, which must be of the same environment.
func (t *table) other(c *host.Call) (*table, error) {
	right, err := argument[*table](c, 0)
	if err == nil && right.env != t.env {
		failure := diag.Validation("Only tables from the same TableEnvironment can be joined.")
		return nil, t.env.explainForeign(failure, right, c.Args[0].Range)
	}
	return right, err
}

func (t *table) taller(other *table) *table {
	if other.height > t.height {
		return other
	}
	return t
}

func join(kind logical.JoinKind) host.Func {
	return on(func(t *table, c *host.Call) (host.Value, error) {
		predicate, parseErr := oneExpression(c, 1)
		right, err := t.other(c)
		switch {
		case err != nil:
			return nil, err
		case parseErr != nil:
			opOf(c).Offer(t.node, right.node)
			return nil, parseErr
		}
		return t.taller(right).then(opOf(c).Join(t.node, right.node, c.Args[0].Range, kind, predicate))
	})
}

func joinLateral(kind logical.JoinKind) host.Func {
	return on(func(t *table, c *host.Call) (host.Value, error) {
		call, err := oneExpression(c, 0)
		if err != nil {
			return nil, err
		}
		predicate, err := oneExpression(c, 1)
		if err != nil {
			return nil, err
		}
		return t.then(opOf(c).JoinLateral(t.node, call, kind, predicate))
	})
}

func (t *table) temporalFunction(c *host.Call) (host.Value, error) {
	time, err := oneExpression(c, 0)
	if err != nil {
		return nil, err
	}
	key, err := oneExpression(c, 1)
	if err != nil {
		return nil, err
	}
	function, err := opOf(c).TemporalFunction(t.node, time, key)
	return temporalFunction{function}, err
}

func setOperation(kind logical.SetKind, all bool) host.Func {
	return on(func(t *table, c *host.Call) (host.Value, error) {
		right, err := t.other(c)
		if err != nil {
			return nil, err
		}
		return t.taller(right).then(opOf(c).SetOperation(t.node, right.node, c.Args[0].Range, kind, all))
	})
}

func (t *table) ordered(ordering *tablebind.Ordering, err error) (*table, error) {
	if err != nil {
		return nil, err
	}
	if t.height >= limit.CallDepth {
		return nil, limit.TooDeep(limit.CallDepth)
	}
	return &table{env: t.env, node: ordering.Node(), ordering: ordering, height: t.height + 1}, nil
}

func (t *table) orderBy(c *host.Call) (host.Value, error) {
	fields, err := expressionList(c, 0)
	if err != nil {
		return nil, err
	}
	return t.ordered(opOf(c).OrderBy(t.node, fields))
}

// limit is offset(n), fetch(n), limit(n) and limit(offset, n).
func (t *table) limit(c *host.Call) (host.Value, error) {
	if c.Name == "offset" || len(c.Args) == 2 {
		var err error
		if t, err = t.ordered(opOf(c).Offset(t.node, t.ordering, c.Long(0))); err != nil || c.Name == "offset" {
			return t, err
		}
	}
	return t.ordered(opOf(c).Fetch(t.node, t.ordering, c.Long(len(c.Args)-1)))
}

// grouped is a table between groupBy and select.
type grouped struct {
	tablebind.Grouping
	table *table
}

func (g grouped) JavaClass() string {
	switch {
	case g.Flat:
		return apiPackage + "FlatAggregateTable"
	case g.Aggregate != nil:
		return apiPackage + "AggregatedTable"
	case g.Window != nil:
		return apiPackage + "WindowGroupedTable"
	}
	return apiPackage + "GroupedTable"
}

func (t *table) groupBy(c *host.Call) (host.Value, error) {
	opOf(c).Offer(t.node)
	keys, err := expressionList(c, 0)
	return grouped{tablebind.Grouping{Op: opOf(c), Input: t.node, Keys: keys}, t}, err
}

func groupedMethods() map[string]host.Func {
	return map[string]host.Func{
		"aggregate flatAggregate": on(grouped.aggregate),
		"select": on(func(g grouped, c *host.Call) (host.Value, error) {
			fields, err := expressionList(c, 0)
			if err != nil {
				opOf(c).Offer(g.Input)
				return nil, err
			}
			return g.table.then(opOf(c).SelectGrouped(g.Grouping, fields))
		}),
	}
}

func (g grouped) aggregate(c *host.Call) (host.Value, error) {
	opOf(c).Offer(g.Input)
	var err error
	g.Aggregate, err = oneExpression(c, 0)
	g.Flat = c.Name == "flatAggregate"
	return g, err
}

// explainForeign explains a table of another environment, written at a place.
func (e *environment) explainForeign(failure *diag.Failure, foreign *table, at source.Range) *diag.Failure {
	failure.At(at).Explain("other-environment", "code", fix.Written(at)).
		See(foreign.env.created, diag.Say("other-environment.created"))
	first, second := e, foreign.env
	if second.created.Start < first.created.Start {
		first, second = second, first
	}
	// A snippet's environment is given, not created.
	name := cmp.Or(first.variable.Name, "tEnv")
	return failure.Propose(diag.Say("other-environment.share", "name", name), fix.Rename(second.created, name))
}
