package tableapi

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session/option"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

const streamEnvironmentClass = apiPackage + "bridge.java.StreamTableEnvironment"

// environment is a TableEnvironment or a StreamTableEnvironment. Each has its own views; all share the job's options.
type environment struct {
	job *job.Job
	// bridged marks a StreamTableEnvironment.
	bridged bool
	// mode is the one that it was made for, and modeAt the name of the call that chose it, if one did.
	mode   logical.EnvironmentMode
	modeAt source.Range
	// created is the call of create, settings its EnvironmentSettings argument, and variable what first held the result.
	created, settings source.Range
	variable          host.Variable
	// views are kept here while the job's are another environment's.
	views []*catalog.View
}

// enter makes the environment's views and mode the job's.
func (e *environment) enter() {
	if current, ok := e.job.Environment.(*environment); ok && current != e {
		current.views, e.job.Views = e.job.Views, e.views
	}
	e.job.Environment, e.job.Mode, e.job.ModePlace = e, e.mode, e.modeAt
}

// environmentBodies are the environment's methods, each entering its receiver first.
func environmentBodies() bodies {
	bodyOf := byName(environmentMethods)()
	return func(method surface.Method) host.Func {
		body := bodyOf(method)
		if body == nil {
			return nil
		}
		return func(c *host.Call) (host.Value, error) {
			if e, ok := c.Receiver.(*environment); ok {
				e.enter()
			}
			return body(c)
		}
	}
}

func (e *environment) JavaClass() string {
	if e.bridged {
		return streamEnvironmentClass
	}
	return apiPackage + "TableEnvironment"
}

// Assigned remembers the variable, for fixes.
func (e *environment) Assigned(variable host.Variable) (host.Value, error) {
	if e.variable.Name == "" {
		e.variable = variable
	}
	return e, nil
}

func environmentClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"TableEnvironment", release.Always, environmentBodies),
		{Name: apiPackage + "TableEnvironment", Declare: rejectBridgeMethods},
		listed(streamEnvironmentClass, release.Always, environmentBodies, "TableEnvironment"),
	}
}

func environmentMethods() map[string]host.Func {
	return map[string]host.Func{
		"create":         create,
		"getConfig":      host.Returning(tableConfig{}),
		"fromValues":     on((*environment).fromValues),
		"fromDataStream": on((*environment).fromDataStream), "fromChangelogStream": on((*environment).fromChangelogStream),
		"toAppendStream toRetractStream toDataStream toChangelogStream": toStream,
		"from scan": on((*environment).from),
		"createTemporaryView createView registerTable registerDataStream":                       on((*environment).createView),
		"createTemporaryTable createTable":                                                      on((*environment).createTable),
		"registerTableSource registerTableSink":                                                 registerForeignTable,
		"dropTemporaryView dropTemporaryTable dropView dropTable":                               dropView,
		"listTables listViews listTemporaryTables listTemporaryViews":                           listViews,
		"registerFunction createFunction createTemporaryFunction createTemporarySystemFunction": registerFunction,
		"dropFunction dropTemporaryFunction dropTemporarySystemFunction":                        dropFunction,
		"useCatalog useDatabase":                                                                use,
		"registerCatalog":                                                                       registerCatalog,
		"getCurrentCatalog": func(c *host.Call) (host.Value, error) {
			return c.Job.Namespace.Qualify("")[0], nil
		},
		"getCurrentDatabase": func(c *host.Call) (host.Value, error) {
			return c.Job.Namespace.Qualify("")[1], nil
		},
		"sqlQuery": on(func(e *environment, c *host.Call) (host.Value, error) {
			return e.table(sqlbind.Query(sqlCall(c), c.Mapped(0)))
		}),
		"executeSql sqlUpdate": on((*environment).executeSQL),
		"explainSql explain":   on((*environment).explain),
		"insertInto":           on((*environment).insertInto),
		"execute":              passOver,
		"connect":              connect,
		"createStatementSet":   on(func(e *environment, _ *host.Call) (host.Value, error) { return &statementSet{env: e}, nil }),
	}
}

func create(c *host.Call) (host.Value, error) {
	e := &environment{job: c.Job, created: c.Range, bridged: c.Library.IsA(host.ClassOf(c.Arg(0)), "StreamExecutionEnvironment")}
	for _, arg := range c.Args {
		var options map[string]string
		switch given := arg.Value.(type) {
		case settings:
			e.mode, e.modeAt, e.settings, options = given.mode, given.modeAt, arg.Range, given.options
		case *host.Configuration:
			options = given.Options
		}
		maps.Copy(c.Job.Config, options)
		if e.mode != logical.NoEnvironment {
			delete(c.Job.Config, option.RuntimeMode)
		} else if strings.EqualFold(options[option.RuntimeMode], "BATCH") {
			e.mode = logical.BatchEnvironment
		}
	}
	switch {
	case c.Job.Is(option.RuntimeMode, "AUTOMATIC") && c.Job.Options.Mode == "":
		return nil, diag.Table("Unsupported mode 'AUTOMATIC' for 'execution.runtime-mode'. Only an explicit BATCH or STREAMING mode is " +
			"supported in Table API.").At(c.Job.PlaceOf(option.RuntimeMode)).Explain("runtime-mode.automatic")
	case e.bridged && e.mode == logical.BatchEnvironment && !c.Job.Has(release.BatchStreamEnvironment):
		return nil, diag.Table("StreamTableEnvironment can not run in batch mode for now, please use TableEnvironment.").
			At(e.modeAt).
			Explain("batch-only.environment", "release", c.Job.Release).
			Propose(diag.Say("batch-only.streaming"), fix.Rename(e.modeAt, "inStreamingMode"))
	case e.mode != logical.NoEnvironment:
	case c.Job.Is(option.RuntimeMode, "BATCH"):
		e.mode = logical.InheritedBatchEnvironment
	default:
		e.mode = logical.StreamingEnvironment
	}
	c.Job.Mode, c.Job.ModePlace = e.mode, e.modeAt
	return e, nil
}

// table returns a table that starts from a source.
func (e *environment) table(node logical.Node, err error) (host.Value, error) {
	if err == nil {
		err = e.checkMode()
	}
	if err != nil {
		return nil, err
	}
	return &table{env: e, node: node}, nil
}

// checkMode stops at once on a release whose batch mode is not modelled, since its refusals are not known either.
func (e *environment) checkMode() error {
	if e.job.InBatch() && !e.job.Has(release.RecordedBatchMode) {
		return e.job.CheckMode()
	}
	return nil
}

func (e *environment) fromValues(c *host.Call) (host.Value, error) {
	args := c.Args
	var rowType *types.Type
	if _, typed := c.Arg(0).(dataType); typed {
		var err error
		if rowType, err = typeOf(c, c.Arg(0)); err != nil {
			return nil, err
		}
		args = args[1:]
	}
	if len(args) == 1 {
		if _, isArray := args[0].Value.(*host.Array); !isArray {
			args = spreadList(args[0])
		}
	}
	rows, err := nodesOf(c, args)
	if err != nil {
		return nil, err
	}
	return e.table(opOf(c).Values(rowType, rows))
}

// spreadList returns the elements of an Iterable as arguments, and any other argument as it is.
func spreadList(arg host.Arg) []host.Arg {
	items, ok := host.Items(arg.Value)
	if entries, isMap := arg.Value.(*host.Map); !ok || isMap && !entries.IsSet {
		return []host.Arg{arg}
	}
	args := make([]host.Arg, len(items))
	for i, item := range items {
		args[i] = host.Arg{Value: item, Range: arg.Range}
	}
	return args
}

func sqlCall(c *host.Call) sqlbind.Call {
	j, at := c.Job, c.FromName()
	return sqlbind.Call{
		Context: j.Context(), At: at, Method: c.Name, PassOver: func() { c.PassOverAt(at, "sql.passed-over") },
		Sample: func(d *catalog.Definition) (*logical.Stream, error) { return stored.Sample(j, d) },
	}
}

func (e *environment) executeSQL(c *host.Call) (host.Value, error) {
	submitted := len(c.Job.Submissions)
	known, call := slices.Clone(c.Job.Functions), sqlCall(c)
	query, err := sqlbind.Execute(call, c.Mapped(0))
	if all := c.Job.Functions; len(all) > 0 && !slices.Contains(known, all[len(all)-1]) {
		LoadFunction(c, all[len(all)-1])
	}
	if err != nil || query == nil {
		return submittedSince(c, submitted), err
	}
	if err = e.checkMode(); err != nil {
		return nil, err
	}
	return (&table{env: e, node: query}).execute(c)
}

// rejectBridgeMethods explains the calls that only a StreamTableEnvironment has.
func rejectBridgeMethods(m *host.Members) {
	for _, method := range surface.In(m.Release, surface.Methods("StreamTableEnvironment")) {
		bridges := method.Result == "DataStream" || strings.Contains(strings.Join(method.Params, " "), "DataStream")
		if method.Class == "StreamTableEnvironment" && bridges {
			m.Rejected(signature(method), plainEnvironment)
		}
	}
}

func plainEnvironment(c *host.Call) (host.Value, error) {
	failure := c.NoSuchMethod(apiPackage+"TableEnvironment").Explain("plain-table-environment", "method", c.Name)
	failure.Fixes = nil
	e, ok := c.Receiver.(*environment)
	if !ok {
		return nil, failure
	}
	arguments := []fix.Code{fix.Plain(cmp.Or(c.Job.Facts.StreamEnvironment, "env"))}
	if !e.settings.IsZero() {
		arguments = append(arguments, fix.Written(e.settings))
	}
	edits := []diag.Intent{fix.Replace(e.created, fix.Call("StreamTableEnvironment.create", arguments...))}
	if strings.HasSuffix(e.variable.Type.Name, "TableEnvironment") {
		edits = append(edits, fix.Rename(e.variable.TypeRange, "StreamTableEnvironment"))
	}
	return nil, failure.See(e.created, diag.Say("plain-table-environment.created")).
		Propose(diag.Say("plain-table-environment.bridge"), edits...)
}
