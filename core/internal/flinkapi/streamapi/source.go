package streamapi

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// external is a source outside the program, or a stream that sample data replaces.
type external struct {
	// generator is the program's own SourceFunction, if that is what the source is.
	generator host.Instance
	// mapper makes the records of a DataGeneratorSource from their numbers, and count is how many it has.
	mapper host.Value
	count  int64
	// timed says that the real records may come with timestamps, as Kafka's do.
	timed bool
	// boundedness says whether the real source ends.
	boundedness logical.Boundedness
	// class is the name of the source's class or variable, which suggests one for its records.
	class string
	// unused is why the program's own records, inline or a table's, could not be computed, if sample data stands in for those.
	unused *diag.Failure
}

// boundednessOf holds the methods whose source may not end. Flink takes any SourceFunction for an endless one.
var boundednessOf = map[string]logical.Boundedness{"socketTextStream": logical.Endless, "addSource": logical.Endless, "fromSource": logical.MaybeBounded}

func (a *API) newSource(c *host.Call) *stream {
	return a.add(&stream{class: sourceClass, label: c.Name, at: c.FromName()})
}

func (a *API) textSource(c *host.Call) (host.Value, error) {
	s := a.newSource(c)
	s.typ, s.external = typeinfo.String, &external{boundedness: boundednessOf[c.Name]}
	c.PassOverAt(c.FromName(), "setup.source")
	return s, nil
}

// connectorSource is addSource, fromSource, readFile and createInput.
func (a *API) connectorSource(c *host.Call) (host.Value, error) {
	if err := checkSerializable(c); err != nil {
		return nil, err
	}
	s := a.newSource(c)
	s.external = &external{timed: true, class: typeinfo.SimpleName(host.ClassOf(c.Arg(0))), boundedness: boundednessOf[c.Name]}
	s.external.generator, _ = c.Arg(0).(host.Instance)
	if made, ok := c.Arg(0).(*host.Unknown); ok && s.external.class == "DataGeneratorSource" {
		for made.Step == "as" {
			made, _ = made.Operands[0].(*host.Unknown)
		}
		if made.Step == "new" && len(made.Operands) > 2 {
			s.external.mapper = made.Operands[1]
			s.external.count, _ = host.Integer(made.Operands[2])
		}
	}
	visitOrigins(c.Arg(0), func(v host.Value) { // as in setRowTypeInfo(..)
		if info, ok := v.(host.TypeInformation); ok && info.Type.Kind == typeinfo.Row {
			s.typ = info.Type
		}
	})
	for _, arg := range c.Args {
		if info, ok := arg.Value.(host.TypeInformation); ok {
			s.typ = info.Type
		}
	}
	if s.typ == nil {
		s.typ = a.queriedType(c.Arg(0))
	}
	if len(c.TypeArgs) > 0 {
		s.expect(c.TypeArgs[0])
	}
	s.expect(a.producedType(c.Arg(0)))
	c.PassOverAt(c.FromName(), "setup.source")
	strategy := host.Arg{}
	if c.Name == "fromSource" && len(c.Args) > 1 {
		strategy = c.Args[1]
	}
	visitOrigins(c.Arg(0), func(v host.Value) {
		if connector, ok := v.(*host.Unknown); ok && a.connectorStrategies[connector].Value != nil {
			strategy = a.connectorStrategies[connector]
		}
	})
	if own, ok := strategy.Value.(*watermarkStrategy); strategy.Value == nil || ok && own.isEmpty() {
		return s, nil
	}
	timed, err := a.assignTimestamps(s, c, strategy)
	if timed != nil {
		timed.class, timed.label = sourceClass, "watermarks"
	}
	return timed, err
}

// queriedType returns the type that a function, a source or its deserializer states through getProducedType, or nil.
func (a *API) queriedType(v host.Value) *typeinfo.Type {
	var stated *typeinfo.Type
	visitOrigins(v, func(part host.Value) {
		if object, ok := part.(host.Instance); ok && stated == nil && object.Has("getProducedType") {
			produced, _ := object.Invoke("getProducedType") // its failure is already in the job
			stated = a.TypeOf(produced)
		}
	})
	return stated
}

// textSchemas are the formats and deserializers that give strings.
var textSchemas = []string{"SimpleStringSchema", "TextLineInputFormat", "TextLineFormat", "TextInputFormat", "StringDeserializer",
	"StringDebeziumDeserializationSchema", "JsonDebeziumDeserializationSchema"}

// producedType looks through all that went into a source for the type of its records.
func (a *API) producedType(source host.Value) typeinfo.Ref {
	var found typeinfo.Ref
	visitOrigins(source, func(v host.Value) {
		var clue typeinfo.Ref
		literal, isLiteral := v.(host.ClassLiteral)
		stated := !isLiteral || !literal.Qualifier
		switch v := v.(type) {
		case host.Instance:
			for _, super := range v.Supertypes() {
				if super.Class == nil && len(super.Args) > 0 {
					clue = super.Args[0]
				}
			}
		case host.ClassLiteral:
			if clue = v.Type; slices.Contains(textSchemas, typeinfo.SimpleName(clue.Name)) {
				clue = typeinfo.Ref{Name: host.StringClass}
			}
		case *host.List:
			if clue = host.ElementType(host.RefOf(v)); clue.Name == host.StringClass { // topics, most likely
				clue = typeinfo.Ref{}
			}
		case host.TypeInformation:
			clue = host.RefOfType(v.Type)
		case *host.Unknown:
			if len(v.Type.Args) > 0 {
				clue = v.Type.Args[0]
			}
		}
		isRecord := clue.Class != nil || clue.Name == host.StringClass || isTuple(clue) || host.Unbox(clue.Name) != ""
		if found.Name == "" && (isRecord && a.isKnown(clue) || stated && len(a.undeclaredIn(clue)) > 0) {
			found = clue
		}
	})
	return found
}

// withRecordTimestamps gives sample records the timestamps that a connector would, if the program has any use for them.
func (a *API) withRecordTimestamps(node *logical.Stream) *logical.Stream {
	if !a.Job.Facts.ReadsRecordTime {
		return node
	}
	a.Job.Note(diag.Inform(node.Range, "sample-timestamps", "stream", node.Name))
	a.Job.Assume(session.Assumption{
		Kind: api.AssumedStandIn, Text: diag.Say("assumed.timestamps", "stream", node.Name), Range: node.Range, Stream: node.Name,
	})
	const first, apart = 1_735_725_600_000, 1000 // 2025-01-01 10:00 UTC
	return &logical.Stream{
		Name: node.Name, Label: "record timestamps", Range: node.Range, Type: node.Type, Inputs: []*logical.Stream{node},
		Op: &logical.Watermarks{AssignsTimestamps: true, StandsIn: true, Open: func() (logical.Assigner, error) {
			next := int64(first - apart)
			return func(logical.Element) (int64, int64, error) {
				next += apart
				return next, next - 1, nil
			}, nil
		}},
	}
}
