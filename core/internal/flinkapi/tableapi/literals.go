package tableapi

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// nodesOf returns the expression that each of the program's values stands for.
func nodesOf(c *host.Call, args []host.Arg) ([]*expr.Node, error) {
	nodes := make([]*expr.Node, len(args))
	for i, arg := range args {
		var err error
		if nodes[i], err = nodeOf(c, arg.Value, arg.Range, 0); err != nil {
			return nil, diag.AsFailure(err).At(arg.Range)
		}
	}
	return nodes, nil
}

func nodeOf(c *host.Call, v host.Value, at source.Range, depth int) (*expr.Node, error) {
	node := &expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Range: at}
	switch v := v.(type) {
	case nil:
	case expression:
		return v.node, nil
	case host.Symbol:
		node.Kind, node.Name, node.Range = expr.Ref, v.Name, v.Range
		node.NameRange = source.Range{Start: v.Range.End - len(v.Name), End: v.Range.End}
	case *table:
		node.Kind, node.Name, node.Object = expr.Table, v.String(), v.node
	case host.Enum:
		node.Kind, node.Name, node.Enum = expr.Symbol, v.Name, typeinfo.SimpleName(v.Class)
	case dataType, host.TypeInformation:
		t, err := typeOf(c, v)
		node.Kind, node.Type = expr.TypeLiteral, t
		return node, err
	case *host.Unknown:
		return nil, blockedOrNull(v)
	case *host.Row, *host.List, *host.Map, *host.Array:
		if _, _, isBytes := host.Atom(v); !isBytes {
			return containerNode(c, v, at, depth)
		}
		return literalOf(c, v, at)
	default:
		return literalOf(c, v, at)
	}
	return node, nil
}

// containerNode returns the call of row, array or map that builds a Java or Scala container.
func containerNode(c *host.Call, v host.Value, at source.Range, depth int) (*expr.Node, error) {
	node := &expr.Node{Kind: expr.Call, Syntax: syntaxOf(c), Name: "array", Range: at}
	items, _ := host.Items(v)
	switch v := v.(type) {
	case *host.Row:
		if v.Kind != value.Insert {
			return nil, diag.Validation("Unsupported kind '%s' of a row [%s]. Only rows with 'INSERT' kind are supported when "+
				"converting to an expression.", host.RowKindNames[v.Kind], host.ToString(v)).
				Explain("literal-value.kind", "row", host.ToString(v))
		}
		node.Name, items = "row", v.Items
	case *host.List:
		// Scala's 1 to 3 is a range of columns.
		if c.Scala() && len(items) > 0 && operatorAt(c, at).Op.Name == "to" {
			node.Name, items = "rangeTo", []host.Value{items[0], items[len(items)-1]}
		}
	case *host.Map:
		if v.IsSet {
			return nil, underivable(c, v, at)
		}
		node.Name, items = "map", nil
		for _, entry := range v.Entries() {
			items = append(items, entry.Key, entry.Value)
		}
	}
	if depth > source.MaxDepth {
		return nil, limit.TooDeep(source.MaxDepth)
	}
	if !c.Job.Budget.Spend(len(items)) {
		return nil, limit.Exhausted()
	}
	for _, item := range items {
		arg, err := nodeOf(c, item, at, depth+1)
		if err != nil {
			return nil, err
		}
		node.Args = append(node.Args, arg)
	}
	return node, nil
}

// literalOf returns a value with the type that Flink derives from it.
func literalOf(c *host.Call, v host.Value, at source.Range) (*expr.Node, error) {
	if array, ok := v.(*host.Array); ok && array.Elem.Name != "byte" {
		return arrayLiteral(c, array, at)
	}
	atom, class, ok := host.Atom(v)
	if !ok || v == nil {
		return nil, underivable(c, v, at)
	}
	t, err := derivedType(c, v, atom, class)
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, underivable(c, v, at)
	}
	if typeinfo.DefaultClass(t) != class {
		t = t.WithConversion(class)
	}
	node := &expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Value: atom, Type: t.WithNotNull(true), Range: at}
	if t.Is(types.CharacterStrings) {
		_, node.BareString = c.Program.SyntaxAt(at).(*jvm.String)
	}
	return node, nil
}

func derivedType(c *host.Call, v host.Value, atom value.Value, class string) (*types.Type, error) {
	switch v := v.(type) {
	case string, *source.Mapped:
		return types.Sized(types.Char, len(utf16.Encode([]rune(atom.Str())))), nil
	case *host.Array:
		return types.Sized(types.Binary, len(v.Items)), nil
	case *apd.Decimal:
		precision, scale := javanum.Precision(v), javanum.Scale(v)
		if scale < 0 && c.Job.Has(release.NegativeScaleLiterals) {
			precision, scale = precision-scale, 0
		} else if scale >= precision && c.Job.Has(release.DecimalLiteralHasUnits) {
			precision = scale + 1
		}
		return decimalType(precision, scale)
	case time.Duration:
		days := strconv.FormatInt(int64(v/(24*time.Hour)), 10)
		nanos := int((v%time.Second + time.Second) % time.Second)
		return &types.Type{Root: types.IntervalDayTime, Resolution: "DAY TO SECOND", Precision: len(days),
			Scale: fractionDigits(nanos)}, nil
	case host.Period:
		return &types.Type{Root: types.IntervalYearMonth, Resolution: "YEAR TO MONTH",
			Precision: len(strconv.Itoa(int(v.Years)))}, nil
	case host.Temporal:
		if strings.HasSuffix(class, "dDateTime") || strings.HasSuffix(class, "OffsetDateTime") {
			return nil, diag.Unsupported("TIMESTAMP WITH TIME ZONE")
		}
	}
	info := typeinfo.AtomicOf(class)
	if info == nil || info.Root() == types.Raw {
		return nil, nil // The caller words Flink's refusal.
	}
	if temporal, ok := v.(host.Temporal); ok && info.Root() != types.Date {
		return types.Sized(info.Root(), fractionDigits(temporal.Time.Nanosecond())), nil
	}
	return types.Of(info.Root()), nil
}

func fractionDigits(nanos int) int { return len(strings.TrimRight(fmt.Sprintf("%09d", nanos), "0")) }

// arrayLiteral is a whole Java array as one literal, which Flink's API accepts and its planner does not.
func arrayLiteral(c *host.Call, array *host.Array, at source.Range) (*expr.Node, error) {
	info := c.Extract(host.RefOf(array))
	if info.Elem == nil || info.Elem.Kind != typeinfo.Atomic {
		return nil, diag.Unsupported("lit(%s[])", typeinfo.SimpleName(array.Elem.Name))
	}
	items, err := c.ToValue(array, info)
	if err != nil {
		return nil, err
	}
	t := info.ColumnType()
	if first, err := literalOf(c, slices.Concat(array.Items, []host.Value{nil})[0], at); err == nil && !info.IsPrimitiveArray() {
		t = types.ArrayOf(first.Type.WithNotNull(false))
	}
	return &expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Value: items, Type: t.WithNotNull(true).WithConversion(info.Class),
		Range: at}, nil
}

func underivable(c *host.Call, v host.Value, at source.Range) *diag.Failure {
	failure := diag.Validation("Cannot derive a data type for value '%s'. The data type must be specified explicitly.",
		host.ToString(v)).
		At(at).Explain("literal-value", "class", typeinfo.SimpleName(host.ClassOf(v)))
	switch v.(type) {
	case nil:
		const typed = "nullOf(DataTypes.STRING())"
		failure.Explain("literal-value.untyped").Propose(diag.Say("literal-value.use", "code", typed),
			fix.Rename(c.Range, typed))
	case host.Char:
		text := exprtext.Quote(host.ToString(v))
		failure.Propose(diag.Say("literal-value.use", "code", text), fix.Rename(at, text))
	case *host.Tuple:
		var edits []diag.Intent
		for _, arg := range c.Args {
			var class string
			var parens source.Range
			switch made := c.Program.SyntaxAt(arg.Range).(type) {
			case *jvm.Call:
				class, parens = jvm.RootName(made), made.Parens
			case *jvm.New:
				class, parens = made.Type.Name, made.Parens
			}
			if strings.HasPrefix(class, "Tuple") {
				edits = append(edits, fix.Rename(source.Range{Start: arg.Range.Start, End: parens.Start}, "row"))
			}
		}
		failure.Explain("literal-value.tuple").Propose(diag.Say("literal-value.use", "code", "row(..)"), edits...)
	case expression:
		failure.Propose(diag.Say("literal-value.use", "code", fix.Written(at)), fix.Replace(c.Range, fix.Written(at)))
	}
	return failure
}

// lit is lit(value), lit(value, type) and rowInterval(count).
func lit(c *host.Call) (host.Value, error) {
	if len(c.Args) == 2 {
		return typedLit(c)
	}
	convert := literalOf
	if _, isSymbol := c.Arg(0).(host.Enum); isSymbol {
		convert = func(c *host.Call, v host.Value, at source.Range) (*expr.Node, error) { return nodeOf(c, v, at, 0) }
	}
	node, err := convert(c, c.Arg(0), c.Args[0].Range)
	if err != nil {
		return nil, diag.AsFailure(err).At(c.Args[0].Range)
	}
	node.Range, node.BareString = c.Range, false
	return expression{node}, nil
}

func typedLit(c *host.Call) (host.Value, error) {
	t, err := typeOf(c, c.Arg(1))
	if err != nil {
		return nil, err
	}
	if c.Arg(0) == nil {
		return typedNull(c, t)
	}
	atom, class, ok := host.Atom(c.Arg(0))
	typeAt := c.Args[1].Range
	switch wanted := typeinfo.ClassOf(t); {
	case !t.NotNull:
		return nil, diag.Validation("Literals that have a non-null value must not have a nullable data type.").At(typeAt).
			Explain("literal-value.nullable", "type", t).
			Propose(diag.Say("literal-value.use", "code", "notNull()"), fix.Insert(typeAt.End, fix.Plain(".notNull()")))
	case !ok:
		return nil, diag.Unsupported("a literal of type %s", t)
	case class != wanted || typeinfo.IsPrimitive(t.Conversion):
		cast := fix.Format("lit(%s).cast(%s)", fix.Written(c.Args[0].Range), fix.Written(typeAt))
		if t.Conversion != "" {
			wanted = t.Conversion
		}
		return nil, diag.Validation("Data type '%s' with conversion class '%s' does not support a value literal of class '%s'.",
			t.Summary(c.Job.Release), wanted, class).At(c.Args[0].Range).
			Explain("literal-value.class", "type", t, "wanted", wanted, "class", class).
			Propose(diag.Say("literal-value.use", "code", cast), fix.Replace(c.Range, cast))
	}
	return expression{&expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Value: atom, Type: t, Range: c.Range}}, nil
}

func nullOf(c *host.Call) (host.Value, error) {
	t, err := typeOf(c, c.Arg(0))
	if err != nil {
		return nil, err
	}
	return typedNull(c, t)
}

func typedNull(c *host.Call, t *types.Type) (host.Value, error) {
	if t.NotNull {
		return nil, diag.Validation("Data type '%s' does not support null values.", t.Summary(c.Job.Release)).At(c.Range).
			Explain("literal-value.null", "type", t)
	}
	return expression{&expr.Node{Kind: expr.Literal, Syntax: syntaxOf(c), Type: t, Range: c.Range}}, nil
}
