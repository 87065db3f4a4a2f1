package tableapi

import (
	"cmp"
	"slices"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// result is a TableResult. Its sink is nil for a statement that gives no rows.
type result struct {
	sink *logical.Sink
	node logical.Node
	// inserts are those that the statement submitted.
	inserts []*catalog.Submission
}

// waitFor marks the inserts as ones whose failure the program hears of.
func (r result) waitFor(way catalog.Wait) {
	for _, insert := range r.inserts {
		insert.Wait = cmp.Or(insert.Wait, way)
	}
}

func (result) JavaClass() string { return apiPackage + "TableResult" }

// pipeline is a TablePipeline: a table, and the table to write it to.
type pipeline struct {
	table  *table
	target *catalog.View
	// conflict is the strategy that call, which named the target, passed.
	conflict logical.OnConflict
	call     source.Range
}

func (pipeline) JavaClass() string { return apiPackage + "TablePipeline" }

// statementSet is a StatementSet. Each insert is recorded as it is added.
type statementSet struct {
	env     *environment
	inserts []*catalog.Submission
}

func (s *statementSet) JavaClass() string {
	if s.env.bridged && s.env.job.Has(release.StreamStatementSets) {
		return apiPackage + "bridge.java.StreamStatementSet"
	}
	return apiPackage + "StatementSet"
}

// tableSchema is a TableSchema or a ResolvedSchema.
type tableSchema struct {
	class, text string
	columns     []types.Field
}

func (s tableSchema) JavaClass() string { return s.class }

func (s tableSchema) String() string { return s.text }

func resultClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"TableResult", release.Always, byName(resultMethods)),
		{Name: rowIteratorClass, Declare: declareRowIterator},
		listed(apiPackage+"TablePipeline", release.TablePipelines, byName(pipelineMethods)),
		listed(apiPackage+"StatementSet", release.Always, byName(statementSetMethods)),
		listed(apiPackage+"bridge.java.StreamStatementSet", release.StreamStatementSets, byName(statementSetMethods), "StatementSet"),
		listed(apiPackage+"TableSchema", release.Always, byName(tableSchemaMethods)),
		listed(tablePackage+"catalog.ResolvedSchema", release.ResolvedSchemas, byName(tableSchemaMethods)),
	}
}

func (t *table) execute(c *host.Call) (host.Value, error) {
	sink, err := streambind.Collect(c.Job.Context(), t.node, placeOf(c))
	return result{sink: sink, node: t.node}, err
}

func resultMethods() map[string]host.Func {
	return map[string]host.Func{
		"print": on(func(r result, c *host.Call) (host.Value, error) {
			if c.Job.Has(release.SchemaConversions) {
				r.waitFor(catalog.PrintsCount)
			}
			printed := catalog.Print{Sink: r.sink}
			if r.sink == nil {
				printed.Text = "OK\n"
			}
			c.Job.Prints = append(c.Job.Prints, printed)
			return nil, nil
		}),
		"await": on(func(r result, c *host.Call) (host.Value, error) {
			r.waitFor(catalog.Awaits)
			return passOver(c)
		}),
		"collect": on(result.collect),
		"getTableSchema getResolvedSchema": on(func(r result, c *host.Call) (host.Value, error) {
			if r.node == nil {
				return nil, diag.Unsupported("the schema of a statement's result")
			}
			return schemaOf(c, r.node), nil
		}),
	}
}

// target returns the table that the argument at a position names or describes, to insert into.
func target(c *host.Call, i int) (*catalog.View, error) {
	if unknown, ok := c.Arg(i).(*host.Unknown); ok {
		return &catalog.View{Read: func() (logical.Node, error) { return nil, unknown.Err() }}, nil
	}
	if described, ok := c.Arg(i).(*descriptor); ok {
		return described.declare(c, nil)
	}
	path, err := pathArgument(c, i)
	if err != nil {
		return nil, err
	}
	if view := findView(c, path); view != nil {
		return view, nil
	}
	return nil, explainUnknownView(c.Job.MissingSink(c.Job.Release, c.Job.Namespace.Qualify(path...)), c, path, i)
}

// pipeline returns the pipeline into the table that an argument names. A descriptor without a schema takes the table's.
func (t *table) pipeline(c *host.Call, i int) (pipeline, error) {
	t.env.enter()
	if described, ok := c.Arg(i).(*descriptor); ok {
		c.Args[i].Value = described.orColumnsOf(t.node)
	}
	view, err := target(c, i)
	return pipeline{table: t, target: view, conflict: conflictArgument(c), call: c.FromName()}, err
}

func (p pipeline) execute(c *host.Call) (host.Value, error) {
	known := len(c.Job.Submissions)
	err := sqlbind.Insert(c.Job.Context(), c.Name, false, p.table.node, p.target, p.conflict, c.FromName())
	_ = bind.OfferStrategies(diag.AsFailure(err), func(word string) diag.Intent {
		return fix.AddArgument{Call: p.call, Code: fix.ConflictStrategy(word)}
	})
	return submittedSince(c, known), err
}

// submittedSince returns the result of the inserts that follow so many submissions.
func submittedSince(c *host.Call, known int) result {
	return result{inserts: slices.Clone(c.Job.Submissions[known:])}
}

func (t *table) executeInsert(c *host.Call) (host.Value, error) { return t.insert(c, 0) }

func (t *table) insert(c *host.Call, i int) (host.Value, error) {
	p, err := t.pipeline(c, i)
	if err != nil {
		return nil, err
	}
	return p.execute(c)
}

// insertInto returns a pipeline. On 1.11 it adds the insert to the job by itself.
func (t *table) insertInto(c *host.Call) (host.Value, error) {
	if c.Job.Has(release.TablePipelines) {
		return t.pipeline(c, 0)
	}
	return t.insert(c, 0)
}

// insertInto is the environment's, which takes the table and the path in either order.
func (*environment) insertInto(c *host.Call) (host.Value, error) {
	if t, ok := c.Arg(0).(*table); ok {
		return t.insert(c, 1)
	}
	t, err := argument[*table](c, 1)
	if err != nil {
		return nil, err
	}
	return t.insert(c, 0)
}

func pipelineMethods() map[string]host.Func {
	return map[string]host.Func{
		"execute":              on(pipeline.execute),
		"explain printExplain": on(pipeline.explain),
	}
}

func statementSetMethods() map[string]host.Func {
	adding := func(add host.Func) host.Func {
		return func(c *host.Call) (host.Value, error) {
			known := len(c.Job.Submissions)
			_, err := add(c)
			if s, ok := c.Receiver.(*statementSet); ok {
				s.inserts = append(s.inserts, c.Job.Submissions[known:]...)
			}
			return c.Receiver, err
		}
	}
	return map[string]host.Func{
		"addInsertSql": adding(on(func(s *statementSet, c *host.Call) (host.Value, error) {
			s.env.enter()
			return s.env.executeSQL(c)
		})),
		"addInsert": adding(on(func(s *statementSet, c *host.Call) (host.Value, error) { return s.env.insertInto(c) })),
		"add": adding(func(c *host.Call) (host.Value, error) {
			p, err := argument[pipeline](c, 0)
			if err != nil {
				return nil, err
			}
			return p.execute(c)
		}),
		"explain printExplain": on((*statementSet).explain),
		"execute attachAsDataStream": on(func(s *statementSet, _ *host.Call) (host.Value, error) {
			executed := result{inserts: s.inserts}
			catalog.SubmitTogether(s.inserts)
			s.inserts = nil
			return executed, nil
		}),
	}
}

func schemaOf(c *host.Call, node logical.Node) tableSchema {
	columns := node.Info().Columns
	if c.Name == "getResolvedSchema" {
		return tableSchema{tablePackage + "catalog.ResolvedSchema", streambind.PrintSchema(c.Job.Context(), node), columns}
	}
	return tableSchema{apiPackage + "TableSchema", streambind.SchemaTree(c.Job.Context(), columns), columns}
}

func tableSchemaMethods() map[string]host.Func {
	get := func(read func(tableSchema) host.Value) host.Func {
		return on(func(s tableSchema, _ *host.Call) (host.Value, error) { return read(s), nil })
	}
	return map[string]host.Func{
		"builder":                      func(*host.Call) (host.Value, error) { return &fieldList{}, nil },
		"toString":                     get(func(s tableSchema) host.Value { return s.text }),
		"getFieldCount getColumnCount": get(func(s tableSchema) host.Value { return host.Cast(int64(len(s.columns)), "int") }),
		"getFieldNames": get(func(s tableSchema) host.Value {
			return host.StringArray(types.Names(s.columns))
		}),
		"getColumnNames": get(func(s tableSchema) host.Value {
			return &host.List{Class: "java.util.ArrayList", Items: host.StringArray(types.Names(s.columns)).Items}
		}),
		"toRowDataType toSourceRowDataType toPhysicalRowDataType toSinkRowDataType": get(func(s tableSchema) host.Value {
			return dataType{resolved: types.RowOf(plainColumns(s.columns)...).WithNotNull(true)}
		}),
		"getColumnDataTypes getFieldDataTypes": on(func(s tableSchema, c *host.Call) (host.Value, error) {
			items := make([]host.Value, len(s.columns))
			for i, column := range s.columns {
				items[i] = dataType{resolved: column.Type}
			}
			if c.Name == "getFieldDataTypes" {
				return &host.Array{Elem: typeinfo.Ref{Name: tablePackage + "types.DataType"}, Items: items}, nil
			}
			return &host.List{Class: "java.util.ArrayList", Items: items}, nil
		}),
		"toRowType": get(func(s tableSchema) host.Value {
			return host.TypeInformation{Type: typeinfo.OfColumn(types.RowOf(plainColumns(s.columns)...), nil)}
		}),
	}
}

// plainColumns returns columns without their time attributes.
func plainColumns(columns []types.Field) []types.Field {
	plain := make([]types.Field, len(columns))
	for i, column := range columns {
		plain[i] = types.Field{Name: column.Name, Type: column.Type.WithAttribute(types.Regular)}
	}
	return plain
}
