package connector

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/core/types"
)

const (
	rowCount  = "number-of-rows"
	rowRate   = "rows-per-second"
	usualRate = 10_000
	mathError = "org.apache.commons.math3.exception."
)

func datagen() Connector {
	return Connector{
		SourceOnly: true, Summary: "DataGenTableSource", check: (*checker).checkDatagen,
		// Flink's planner goes by the count alone, though a sequence ends too.
		ends:     func(o Options) bool { return o.has(rowCount) },
		modelled: "fields.#.kind fields.#.start fields.#.end fields.#.min fields.#.max fields.#.length fields.#.var-len fields.#.null-rate fields.#.max-past number-of-rows rows-per-second",
		inert:    "scan.parallelism",
	}
}

// datagenTable reads the options of a datagen table. Which keys exist depends on the columns' types.
type datagenTable struct {
	*checker
	rows generate.Rows
	full bool
	// known holds the keys that were asked for.
	known   []string
	refusal *diag.Failure
}

func (c *checker) checkDatagen() *diag.Failure {
	g := &datagenTable{checker: c, full: c.Has(release.FullDatagen), known: []string{"connector"}}
	g.rows.Count = generate.Endless
	for _, column := range c.physical() {
		g.rows.Fields = append(g.rows.Fields, g.column(column))
	}
	if g.refusal != nil {
		return g.refusal
	}
	g.rows.PerSecond = c.integer(g.option(rowRate, "Long"), usualRate)
	if g.full {
		g.rows.Count = max(0, min(g.rows.Count, c.integer(g.option(rowCount, "Long"), generate.Endless)))
		if c.integer(g.option("scan.parallelism", "Integer"), 1) > 1 {
			c.trust("connector.parallel", "table", c.Name)
		}
		g.refusal = cmp.Or(c.checkKeys(g.known), g.refusal)
	} else if unknown := c.checkKeys(g.known); unknown != nil {
		unknown.Severity, unknown.Text = diag.Warning, diag.Say("connector-option-ignored.datagen", "release", c.Release, "options", g.unknownKeys())
		c.Warnings = append(c.Warnings, &unknown.Note)
	}
	if g.rows.PerSecond <= 0 {
		g.rows.PerSecond, g.rows.Failure = 1, diag.Unsupported("'%s' = '%s'", rowRate, c.text(rowRate)).At(c.Options[rowRate].Range)
	}
	c.Rows = &g.rows
	return g.refusal
}

func (g *datagenTable) unknownKeys() (keys []string) {
	for key := range g.Options {
		if !slices.Contains(g.known, key) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (g *datagenTable) refuse(failure *diag.Failure) { g.refusal = cmp.Or(g.refusal, failure) }

// option makes a key known, checks its value, and returns it.
func (g *datagenTable) option(key, kind string) string {
	g.known = append(g.known, key)
	g.refuse(g.checkValue(key, kind))
	return key
}

func (g *datagenTable) column(column types.Field) generate.Field {
	path, t := "fields."+column.Name, column.Type
	if g.full {
		g.checkLengths(column)
	}
	switch kind := g.option(path+".kind", "String"); {
	case !g.full && (t.Root == types.Decimal || t.Root == types.Binary || t.Root == types.Varbinary || t.Root > types.Double):
		return g.unsupported(column)
	case g.text(kind) == "sequence":
		return g.sequence(column)
	case g.Options.has(kind) && g.text(kind) != "random" && !g.Options.isUnseen(kind):
		word := "type"
		if g.full {
			word = "kind"
		}
		g.refuse(g.choose(diag.Validation("Unsupported generator %s: %s", word, g.text(kind)), kind, "random", "sequence"))
	}
	return g.random(path, t, column)
}

func (g *datagenTable) unsupported(column types.Field) generate.Field {
	failure := diag.Validation("Unsupported type: %s", column.Type)
	if kind := "fields." + column.Name + ".kind"; g.text(kind) == "sequence" && g.full {
		path := "fields." + column.Name
		failure.At(g.Options[kind].Range).Explain("connector-column-type.sequence", "column", column.Name, "type", column.Type).
			Propose(diag.Say("connector-column-type.random"), g.remove(kind, path+".start", path+".end"))
	} else {
		failure = g.badColumn(failure, "datagen", column)
	}
	g.refuse(failure)
	return generate.Field{}
}

func (g *datagenTable) checkLengths(column types.Field) {
	t, length, varying := column.Type, "fields."+column.Name+".length", "fields."+column.Name+".var-len"
	isVariable := t.Root == types.Varchar || t.Root == types.Varbinary
	switch n := g.integer(length, 0); {
	case g.Options.isTrue(varying) && !isVariable:
		g.refuse(g.offerRemoval(diag.Validation("Only supports specifying 'fields.#.var-len' option for variable-length types (VARCHAR/STRING/VARBINARY/BYTES). "+
			"The type of field '%s' is not within this range.", column.Name).Explain("connector-option-value.fixed", "column", column.Name, "type", t), varying))
	case g.Options.has(length) && (t.Root == types.Char || t.Root == types.Binary):
		g.refuse(g.offerRemoval(diag.Validation("Custom length for fixed-length type (CHAR/BINARY) field '%s' is not supported.", column.Name).
			Explain("connector-option-value.fixed", "column", column.Name, "type", t), length))
	case isVariable && n > int64(t.Precision):
		failure := diag.Validation("Custom length '%d' for variable-length type (VARCHAR/STRING/VARBINARY/BYTES) field '%s' should be shorter than '%d' "+
			"defined in the schema.", n, column.Name, t.Precision)
		g.refuse(g.offerValue(g.badValue(failure, length, diag.Say("connector-option-value.most", "most", t.Precision)), length, strconv.Itoa(t.Precision)))
	}
}

// sequence counts from start to end. Flink narrows the two to the column's type, or a smaller one, without a word.
func (g *datagenTable) sequence(column types.Field) generate.Field {
	path, t := "fields."+column.Name, column.Type
	startKey, endKey := path+".start", path+".end"
	if absent := slices.DeleteFunc([]string{startKey, endKey}, g.Options.has); len(absent) > 0 {
		g.refuse(g.needs(diag.Validation("Could not find required property '%s' for sequence generator.", absent[0]), path+".kind", absent...))
	}
	kind, width := "Integer", types.Integer
	switch t.Root {
	case types.Boolean:
		return generate.Booleans()
	case types.Date, types.Time:
		return generate.Moments(t, 0)
	case types.TinyInt, types.SmallInt:
		width = t.Root
	case types.Float:
		width = types.SmallInt
	case types.BigInt, types.Char, types.Varchar, types.Binary, types.Varbinary:
		kind, width = "Long", types.BigInt
	case types.Integer, types.Double, types.Decimal:
	default:
		return g.unsupported(column)
	}
	start, end := cast.Wrap(g.integer(g.option(startKey, kind), 1), width), cast.Wrap(g.integer(g.option(endKey, kind), generate.SampleRows), width)
	count := max(end-start+1, start-end-1)
	if count > math.MaxInt32 || count < 0 {
		failure := diag.Reject(illegalArgument, "").During(diag.Run).At(g.Options[endKey].Range).Explain("datagen-values.long", "column", column.Name)
		g.rows.Failure = g.offerValue(failure, endKey, strconv.FormatInt(start+999, 10))
	}
	g.rows.Count = min(g.rows.Count, count)
	if t.Root == types.Decimal {
		const class = "org.apache.flink.table.data.DecimalData"
		failure := diag.Reject("java.lang.ClassCastException", "class java.math.BigDecimal cannot be cast to class %[1]s (java.math.BigDecimal is in module "+
			"java.base of loader 'bootstrap'; %[1]s is in unnamed module of loader 'app')", class).During(diag.Run).At(g.Options[path+".kind"].Range)
		return generate.Failing(failure.Explain("datagen-values.decimal", "column", column.Name).
			Propose(diag.Say("fix.write", "code", "BIGINT"), fix.Rename(g.Table.column(column.Name).TypeRange, "BIGINT")))
	}
	return generate.Sequence(t, start)
}

// random makes the values of a column, or of the part of it that has the path and the type.
func (g *datagenTable) random(path string, t *types.Type, column types.Field) generate.Field {
	const usualLength = 3
	length := usualLength
	if t.Elem != nil && g.Has(release.DatagenCollectionLengths) {
		length = int(max(g.integer(g.option(path+".length", "Integer"), usualLength), 0))
	}
	var made generate.Field
	switch t.Root {
	case types.Date, types.Time:
		return generate.Moments(t, 0)
	case types.Binary, types.Varbinary:
		return g.strings(path, t)
	case types.Char, types.Varchar:
		made = g.strings(path, t)
	case types.Boolean:
		made = generate.Booleans()
	case types.TinyInt, types.SmallInt, types.Integer, types.BigInt, types.IntervalYearMonth, types.IntervalDayTime:
		made = g.integers(path, t)
	case types.Float, types.Double, types.Decimal:
		made = g.fractions(path, t)
	case types.Timestamp, types.TimestampLTZ:
		made = generate.Moments(t, g.millis(g.option(path+".max-past", "Duration"), 0))
	case types.Array:
		made = generate.Array(g.random(path+".element", t.Elem, column), length)
	case types.Multiset:
		made = generate.Map(g.random(path+".element", t.Elem, column), generate.Integers(0, 10), length)
	case types.Map:
		made = generate.Map(g.random(path+".key", t.Key, column), g.random(path+".value", t.Elem, column), length)
	case types.Row:
		made = generate.Row(lists.Map(t.Fields, func(f types.Field) generate.Field { return g.random(path+"."+f.Name, f.Type, column) }))
	default:
		return g.unsupported(types.Field{Name: column.Name, Type: t})
	}
	if !g.full {
		return made
	}
	return made.OrNull(g.float(g.option(path+".null-rate", "Float"), 0))
}

func (g *datagenTable) strings(path string, t *types.Type) generate.Field {
	const usualLength = 100
	length, varying, key := int64(t.Precision), false, path+".length"
	if !g.full {
		length = g.integer(g.option(key, "Integer"), usualLength)
	} else if t.Root == types.Varchar || t.Root == types.Varbinary {
		length, varying = g.integer(g.option(key, "Integer"), length), g.Options.isTrue(g.option(path+".var-len", "Boolean"))
	}
	isBinary := !t.Is(types.CharacterStrings)
	switch {
	case length == types.MaxLength:
		length = usualLength
	case varying && length <= 1:
		return g.failing(diag.Reject(illegalArgument, "bound must be greater than origin"), key, diag.Say("datagen-values.length", "option", key, "least", 2))
	case length < 0, length == 0 && !isBinary:
		return g.failing(diag.Reject(mathError+"NotStrictlyPositiveException", "length (%d)", length), key, diag.Say("datagen-values.length", "option", key, "least", 1))
	}
	return generate.Strings(int(length), varying, isBinary)
}

// failing is a field whose options fail the job, and not the statement.
func (g *datagenTable) failing(failure *diag.Failure, key string, why diag.Text) generate.Field {
	failure.Text = why
	return generate.Failing(g.offerRemoval(failure.During(diag.Run), key))
}

func (g *datagenTable) integers(path string, t *types.Type) generate.Field {
	kind, width := "Integer", t.Root
	var least, most int64
	switch t.Root {
	case types.TinyInt:
		most = math.MaxInt8
	case types.SmallInt:
		most = math.MaxInt16
	case types.Integer:
		most = math.MaxInt32
	case types.IntervalYearMonth:
		most, width = 120_000, types.Integer
	default:
		most, kind, width = math.MaxInt64, "Long", types.BigInt
	}
	if t.Root != types.IntervalYearMonth {
		least = -most - 1
	}
	least, most = cast.Wrap(g.integer(g.option(path+".min", kind), least), width), cast.Wrap(g.integer(g.option(path+".max", kind), most), width)
	if least > most {
		return g.emptyRange(path, t, float64(least), float64(most))
	}
	return generate.Integers(least, most)
}

func (g *datagenTable) fractions(path string, t *types.Type) generate.Field {
	// Java's MIN_VALUE is the least number above zero, so without 'min' no value is negative.
	least, most := math.SmallestNonzeroFloat64, math.MaxFloat64
	if t.Root == types.Float {
		least, most = math.SmallestNonzeroFloat32, math.MaxFloat32
	}
	least, most = g.float(g.option(path+".min", "Double"), least), g.float(g.option(path+".max", "Double"), most)
	switch {
	case math.IsNaN(least+most) || math.IsInf(least, 0) || math.IsInf(most, 0):
		return generate.Failing(diag.Unsupported("a range of %s that is not finite", path))
	case least >= most && t.Root == types.Decimal:
		g.refuse(g.explainRange(diag.Reject(illegalState, "min bound must be less than max [%f, %f]", least, most), path, t, least, most))
	case least >= most:
		return g.emptyRange(path, t, least, most)
	case t.Root == types.Decimal:
		greatest := math.Pow10(t.Precision-t.Scale) - math.Pow10(-t.Scale)
		greatest = math.Nextafter(greatest, 0)
		least, most = max(least, -greatest), min(most, greatest)
		if least >= most {
			return generate.Failing(g.explainRange(diag.Reject(illegalArgument, "bound must be greater than origin").During(diag.Run), path, t, least, most))
		}
	}
	return generate.Fractions(t, least, most)
}

func (g *datagenTable) emptyRange(path string, t *types.Type, least, most float64) generate.Field {
	failure := diag.Reject(mathError+"NumberIsTooLargeException", "lower bound (%s) must be strictly less than upper bound (%s)", grouped(least), grouped(most))
	return generate.Failing(g.explainRange(failure.During(diag.Run), path, t, least, most))
}

func (g *datagenTable) explainRange(failure *diag.Failure, path string, t *types.Type, least, most float64) *diag.Failure {
	from, to := g.Options[path+".min"].Range, g.Options[path+".max"].Range
	failure.At(to).At(from).Explain("datagen-values", "field", strings.TrimPrefix(path, "fields."), "type", t, "least", grouped(least), "most", grouped(most))
	return g.offerRemoval(failure.Propose(diag.Say("connector-option-value.swap"), fix.Together(fix.Swap(from, to))), path+".max")
}

// grouped writes a number as Java's MessageFormat does: with commas, and at most three decimals.
func grouped(f float64) string {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', 3, 64), ".")
	for at := len(whole) - 3; at > 0 && whole[at-1] != '-'; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
}

// whyUnknownField explains a key of datagen's that names no column, or an option that the column's type or kind lacks.
func (c *checker) whyUnknownField(key string) (why diag.Text, found bool) {
	rest, isField := strings.CutPrefix(key, "fields.")
	name, option, _ := strings.Cut(rest, ".")
	column := c.column(name)
	switch {
	case !isField || c.text("connector") != "datagen":
	case column.Type == nil:
		return diag.Say("connector-option-unknown.column", "option", key, "column", name, "columns", types.Names(c.physical())), true
	case (option == "start" || option == "end") && c.text("fields."+name+".kind") != "sequence":
		return diag.Say("connector-option-unknown.not-sequence", "option", key, "column", name), true
	case c.classifies("fields.#." + option):
		kind := cmp.Or(c.text("fields."+name+".kind"), "random")
		return diag.Say("connector-option-unknown.type", "option", key, "column", name, "type", column.Type, "kind", kind), true
	}
	return why, false
}

// offerSequence proposes to make a column with a start and an end count.
func (c *checker) offerSequence(failure *diag.Failure, key string) *diag.Failure {
	if path, isEnd := strings.CutSuffix(key, ".end"); isEnd && c.Options.has(path+".start") {
		return c.offerValue(failure, path+".kind", "sequence")
	}
	return failure
}
