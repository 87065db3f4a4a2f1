package format

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

var nullWords = []string{"", "null", "NULL", `\N`, "NA", "N/A", "n/a", "None", "-"}

// explainValue explains a value that its type cannot take.
func (r *Report) explainValue(f Finding, say sayer) []diag.Fix {
	text := strings.TrimSpace(f.Text)
	_, tooLong := strconv.ParseInt(text, 10, 64)
	_, noNumber := javanum.ParseDecimal(text)
	switch root := f.Type.Root; {
	case r.use.IsCSV() && slices.Contains(nullWords, f.Text) && isPlain(f.Type):
		say(map[bool]string{true: "payload.empty-cell", false: "payload.null-word"}[f.Text == ""], "option", r.use.Prefix()+nullLiteral)
		if !r.use.isSet(nullLiteral) {
			return []diag.Fix{r.use.setOption(nullLiteral, f.Text)}
		}
	case r.use.IsCSV() && text != f.Text && (root == types.Decimal && noNumber == nil || root == types.Date || root == types.Time):
		say("payload.padded", "value", excerpt(text))
	case r.use.IsCSV() && root == types.Row:
		say("payload.few-parts", "delimiter", r.use.text(elementDelimiter))
	case r.use.IsJSON() && !f.Quoted && (text == "" || text == "{" || text == "["):
		say("payload.other-shape")
	case f.Quoted && !isPlain(f.Type) && strings.IndexAny(text, "{[") == 0:
		say("payload.json-in-string")
	case f.Type.Is(types.Timestamps):
		return r.explainTimestamp(f, say)
	case root == types.Date && tooLong == nil && len(text) <= 6:
		say("payload.days")
		return r.computeFromRaw(f, types.Of(types.Integer), "CAST(TIMESTAMPADD(DAY, %s, DATE '1970-01-01') AS DATE)")
	case root == types.Date:
		say("payload.spelling", "example", "2024-01-31")
	case root == types.Time:
		say("payload.spelling", "example", "09:15:30")
	case f.Type.Is(types.BinaryStrings):
		say("payload.base64")
	case root >= types.TinyInt && root < types.BigInt && tooLong == nil:
		say("payload.range")
		return r.retype(f, types.Of(types.BigInt))
	case root >= types.TinyInt && root <= types.BigInt && noNumber == nil && strings.Contains(text, "."):
		say("payload.fraction")
		return r.retype(f, types.Of(types.Double))
	case root == types.Decimal && r.use.Name == "debezium-json" && f.Quoted && len(text)%4 == 0 && text != "":
		say("payload.packed-decimal")
	default:
		say("payload.not-a")
	}
	return nil
}

// computeFromRaw proposes to store a column as the message has it. JSON finds a column by its name, so there the
// computed one needs a new name.
func (r *Report) computeFromRaw(f Finding, stored *types.Type, expression string) []diag.Fix {
	name := f.Field
	if r.use.IsCSV() {
		name = r.freeName(name + "_raw")
	}
	return r.compute(f, name, fix.Type(stored), fix.Format(expression, fix.Column(name)))
}

func (r *Report) explainTimestamp(f Finding, say sayer) []diag.Fix {
	iso := r.use.text(timestampStandard) == isoStandard
	wanted := timestampLayout(f.Type.Root, iso)
	example := "2024-01-31" + wanted.between[:1] + "09:15:30"
	if wanted.zulu {
		example += "Z"
	}
	if count, err := strconv.ParseInt(f.Text, 10, 64); err == nil {
		say("payload.epoch", "example", example)
		return r.computeFromEpoch(f, count)
	}
	for _, root := range []types.Root{f.Type.Root, types.Timestamp, types.TimestampLTZ} {
		for _, withT := range []bool{iso, !iso} {
			if _, fault := timestampLayout(root, withT).parse(f.Text); fault == nil {
				return r.explainOtherLayout(f, say, root, withT, example)
			}
		}
	}
	if _, err := time.Parse(time.RFC3339, strings.Replace(f.Text, " ", "T", 1)); err != nil || strings.HasSuffix(f.Text, "Z") {
		say("payload.spelling", "example", example)
		return nil
	}
	say("payload.offset", "example", example)
	if strings.Contains(f.Text, ".") {
		return nil // UNIX_TIMESTAMP, which alone heeds an offset, would drop the fraction.
	}
	return r.computeFromRaw(f, types.String(), "TO_TIMESTAMP_LTZ(UNIX_TIMESTAMP(REPLACE(%s, 'T', ' '), 'yyyy-MM-dd HH:mm:ssXXX'), 0)")
}

// computeFromEpoch tells the unit of a count since 1970 by its size, for times between 1973 and 2100.
func (r *Report) computeFromEpoch(f Finding, count int64) []diag.Fix {
	expressions := []string{"TO_TIMESTAMP_LTZ(%s, 0)", "TO_TIMESTAMP_LTZ(%s, 3)"}
	if f.Type.Precision <= 3 { // The column has no room for microseconds anyway.
		expressions = append(expressions, "TO_TIMESTAMP_LTZ(%s / 1000, 3)")
	}
	for _, expression := range expressions {
		if count >= 1e8 && count < 41e8 {
			return r.computeFromRaw(f, types.Of(types.BigInt), expression)
		}
		count /= 1000
	}
	return nil
}

// explainOtherLayout explains a timestamp that would be read as another type, or under the other standard.
func (r *Report) explainOtherLayout(f Finding, say sayer, root types.Root, withT bool, example string) []diag.Fix {
	option, standard := r.use.Prefix()+timestampStandard, map[bool]string{true: isoStandard, false: "SQL"}[withT]
	otherStandard := withT != (r.use.text(timestampStandard) == isoStandard)
	other := types.Sized(root, f.Type.Precision)
	retyped := r.retype(f, other)
	switch {
	case r.use.IsCSV() && withT:
		say("payload.csv-iso", "example", example)
		if f.Type.Root == types.TimestampLTZ {
			return nil // A cast would take the text for the session's time, and not for UTC.
		}
		return r.computeFromRaw(f, types.String(), "CAST(REPLACE(REPLACE(%s, 'T', ' '), 'Z', '') AS "+typeName(f.Type)+")")
	case !otherStandard:
		say("payload.zone", "other", other)
		return retyped
	case root == f.Type.Root:
		say("payload.standard", "example", example, "option", option, "standard", standard)
		return []diag.Fix{r.use.setOption(timestampStandard, standard)}
	}
	say("payload.standard-and-zone", "example", example, "option", option, "standard", standard, "other", other)
	if retyped == nil {
		return nil
	}
	set := r.use.setOption(timestampStandard, standard)
	title := diag.Say("fix.both", "first", set.Title, "second", retyped[0].Title)
	return []diag.Fix{{Title: title, Intents: append(set.Intents, retyped[0].Intents...)}}
}
