package types

import (
	"fmt"
	"strings"

	"tableplay/core/release"
)

var keywords = [...]string{
	Null: "NULL", Char: "CHAR", Varchar: "VARCHAR", Boolean: "BOOLEAN", Binary: "BINARY", Varbinary: "VARBINARY",
	Decimal: "DECIMAL", TinyInt: "TINYINT", SmallInt: "SMALLINT", Integer: "INT", BigInt: "BIGINT", Float: "FLOAT",
	Double: "DOUBLE", Date: "DATE", Time: "TIME", Timestamp: "TIMESTAMP", TimestampLTZ: "TIMESTAMP_LTZ",
	IntervalYearMonth: "INTERVAL", IntervalDayTime: "INTERVAL", Array: "ARRAY", Multiset: "MULTISET", Map: "MAP",
	Row: "ROW", Structured: "STRUCTURED", Raw: "RAW", Symbol: "SYMBOL", Variant: "VARIANT", Bitmap: "BITMAP",
}

// String returns the type as Flink summarises it. Where users see it as Flink's word, use [Type.Summary].
func (t *Type) String() string { return t.Summary(release.V1_20) }

// Summary returns the type as a release summarises it.
func (t *Type) Summary(r release.Release) string {
	if t.Legacy != "" {
		return t.Legacy
	}
	summary := t.bare(r)
	if t.NotNull {
		summary += " NOT NULL"
	}
	return summary + [...]string{Rowtime: " *ROWTIME*", Proctime: " *PROCTIME*"}[t.Attribute]
}

func (t *Type) bare(r release.Release) string {
	keyword := keywords[t.Root]
	switch t.Root {
	case Char, Varchar, Binary, Varbinary, Time, Timestamp, TimestampLTZ:
		switch {
		case t.Root == Varchar && t.Precision == MaxLength:
			return "STRING"
		case t.Root == Varbinary && t.Precision == MaxLength:
			return "BYTES"
		case t.Root == TimestampLTZ && !r.Has(release.ShortZonedTimestamp):
			return fmt.Sprintf("TIMESTAMP(%d) WITH LOCAL TIME ZONE", t.Precision)
		}
		return fmt.Sprintf("%s(%d)", keyword, t.Precision)
	case Decimal:
		return fmt.Sprintf("DECIMAL(%d, %d)", t.Precision, t.Scale)
	case IntervalYearMonth, IntervalDayTime:
		return "INTERVAL " + strings.NewReplacer("YEAR", fmt.Sprintf("YEAR(%d)", t.Precision),
			"DAY", fmt.Sprintf("DAY(%d)", t.Precision), "SECOND", fmt.Sprintf("SECOND(%d)", t.Scale)).Replace(t.Resolution)
	case Array, Multiset:
		return fmt.Sprintf("%s<%s>", keyword, t.Elem.Summary(r))
	case Map:
		return fmt.Sprintf("MAP<%s, %s>", t.Key.Summary(r), t.Elem.Summary(r))
	case Row:
		return "ROW<" + summariseFields(t.Fields, r) + ">"
	case Structured:
		if t.Inline || r.Has(release.InlineStructuredTypes) {
			return "STRUCTURED<'" + t.Class + "', " + summariseFields(t.Fields, r) + ">"
		}
		return "*" + t.Class + "<" + summariseFields(t.Fields, r) + ">*"
	case Raw:
		return "RAW('" + t.Class + "', '...')"
	}
	return keyword
}

func summariseFields(fields []Field, r release.Release) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = Quote(field.Name) + " " + field.Type.Summary(r)
	}
	return strings.Join(parts, ", ")
}

// Quote puts an identifier in backticks.
func Quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

// Serializable returns the type as Flink writes it to be parsed again, where no length or time zone is abbreviated.
func (t *Type) Serializable(r release.Release) string {
	if t.Root == TimestampLTZ || t.Root != Structured && strings.Contains(t.Summary(r), "TIMESTAMP_LTZ(") {
		r = release.V1_11
	}
	spell := strings.NewReplacer("STRING", "VARCHAR(2147483647)", "BYTES", "VARBINARY(2147483647)")
	parts := strings.Split(t.WithAttribute(Regular).Summary(r), "`")
	for i := 0; i < len(parts); i += 2 { // the others are field names
		parts[i] = spell.Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
