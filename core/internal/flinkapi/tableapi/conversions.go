package tableapi

import (
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/jvm"
)

func (e *environment) fromDataStream(c *host.Call) (host.Value, error) {
	return e.table(mapStream(c, c.Arg(0), 1, placeOf(c)))
}

// mapStream makes a table of a stream by the arguments from a position on: none, a schema, or a field list.
// If a step above the stream cannot run, the mapping is still made, for the page to show.
func mapStream(c *host.Call, v host.Value, from int, place streambind.Call) (logical.Node, error) {
	given, hasSchema := c.Arg(from).(schema)
	derived := hasSchema || len(c.Args) == from && !passesEmptyArray(c, from)
	var fields []*expr.Node
	var err error
	if !derived {
		fields, err = expressionList(c, from)
	}
	if described, ok := v.(host.Stream); ok {
		described.Expect(plainReferences(fields))
	}
	stream, upstream := c.Stream(v)
	place.Stream = variableOf(c, stream)
	switch {
	case stream == nil:
		return nil, upstream
	case derived:
		return streambind.FromDataStream(c.Job.Context(), stream, given.Schema, place)
	case err != nil:
		return nil, err
	}
	return streambind.FromFields(c.Job.Context(), stream, fields, place)
}

// plainReferences returns the names in a field list, but for those of time attributes, which may be new columns.
func plainReferences(fields []*expr.Node) (names []string) {
	for _, field := range fields {
		if field.Name == "as" && len(field.Args) > 0 {
			field = field.Args[0]
		}
		if field.Kind == expr.Ref && field.Name != "*" {
			names = append(names, field.Name)
		}
	}
	return names
}

func (e *environment) fromChangelogStream(c *host.Call) (host.Value, error) {
	return e.mapChangelog(c, c.Arg(0))
}

func (e *environment) mapChangelog(c *host.Call, v host.Value) (host.Value, error) {
	stream, upstream := c.Stream(v)
	if stream == nil {
		return nil, upstream
	}
	given, _ := c.Arg(1).(schema)
	mode, _ := c.Arg(2).(changelogMode)
	place := placeOf(c)
	place.Stream = variableOf(c, stream)
	return e.table(streambind.FromChangelogStream(c.Job.Context(), stream, given.Schema, mode.kinds, place))
}

// toStream is each of the four conversions, called on an environment or, in Scala, on the table.
func toStream(c *host.Call) (host.Value, error) {
	t, onTable := c.Receiver.(*table)
	options := c.Values(0)
	if !onTable {
		var err error
		if t, err = argument[*table](c, 0); err != nil {
			return nil, err
		}
		options = options[1:]
	}
	target := streambind.Target{Kind: map[string]logical.SinkKind{
		"toAppendStream": logical.AppendStream, "toRetractStream": logical.RetractStream,
		"toDataStream": logical.DataStream, "toChangelogStream": logical.ChangelogStream,
	}[c.Name]}
	for _, option := range options {
		if err := addOption(c, &target, option); err != nil {
			return nil, err
		}
	}
	if target.Info == nil && (target.Kind == logical.AppendStream || target.Kind == logical.RetractStream) {
		target.Info = c.Extract(scalaElement(c, target.Kind))
	}
	if target.Info != nil && typeinfo.SimpleName(target.Info.Class) == "RowData" && target.Info.Declared == nil {
		return nil, diag.Unsupported("a stream of RowData")
	}
	stream, err := streambind.ToStream(c.Job.Context(), t.node, target, placeOf(c))
	if err != nil {
		return nil, err
	}
	return c.WrapStream(stream), nil
}

func addOption(c *host.Call, target *streambind.Target, option host.Value) (err error) {
	switch option := option.(type) {
	case schema:
		target.Schema = option.Schema
	case changelogMode:
		target.Mode = option.kinds
	case conflictStrategy:
		target.OnConflict = conflictArgument(c)
	case dataType:
		if option.class != nil {
			target.Info = c.Extract(*option.class)
		} else {
			target.Type, err = typeOf(c, option)
		}
	default:
		if target.Info = c.TypeOf(option); target.Info == nil {
			return blockedOrNull(option)
		}
	}
	return err
}

// scalaElement returns the T of toAppendStream[T], which Scala may also infer from the variable's declared type.
func scalaElement(c *host.Call, kind logical.SinkKind) typeinfo.Ref {
	if len(c.TypeArgs) > 0 {
		return c.TypeArgs[0]
	}
	if c.Assigning != nil && len(c.Assigning.Type.Args) == 1 {
		element := c.Assigning.Type.Args[0]
		if kind == logical.RetractStream && len(element.Args) == 2 {
			return element.Args[1]
		}
		return element
	}
	return typeinfo.Ref{Name: typeinfo.RowClass}
}

// passesEmptyArray reports whether the call has an argument at a position that was spread into none.
func passesEmptyArray(c *host.Call, position int) bool {
	written, ok := c.Syntax.(*jvm.Call)
	return ok && len(written.Args) > position
}
